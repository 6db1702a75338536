import type { Command } from "commander";
import { describeAgreement } from "../../../src/audit/conclusion/paragraph.js";
import { type AuditStatus, auditStatus } from "../../../src/audit/conclusion/status.js";
import { openAudit } from "../../../src/audit/store.js";
import { count, textTable } from "../../../src/util/text.js";
import type { Context } from "../../cli/context.js";
import { examples } from "../../cli/options.js";

export function nextStep({ id, standing, noun, cells, ruled, disputed }: AuditStatus): string {
  if (standing === "signed-off") return "The audit is signed off.";
  if (standing === "concluded") return `The audit is concluded. Next: doclift audit sign ${id} --by NAME`;
  const unruled = cells - ruled - disputed;
  if (unruled > 0) return `${count(unruled, noun)} of ${cells} still unruled.`;
  if (disputed > 0) return `${count(disputed, noun)} in dispute. Next: doclift audit serve ${id} --adjudicate`;
  return `Every ${noun} that counts is ruled. Next: doclift audit conclude ${id}`;
}

function statusText(status: AuditStatus): string {
  const rows = status.auditors.map((a) => [a.name, a.kind, String(a.rulings), String(a.adjudications)]);
  if (rows.length === 0) return nextStep(status);
  const table = textTable(["Auditor", "Kind", "Rulings", "Adjudications"], rows);
  return [table, "", describeAgreement(status.agreement, status.noun), ...status.notices, nextStep(status)].join("\n");
}

export function defineStatus(audit: Command, context: Context): void {
  audit
    .command("status")
    .description("Show who has ruled, how far they agree and what is left")
    .argument("<id>", "the audit")
    .addHelpText("after", examples("doclift audit status first"))
    .action((id: string) => {
      const status = auditStatus(openAudit(context.workspace(), id));
      context.print(status, () => statusText(status));
    });
}
