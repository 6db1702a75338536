import { describeAgreement } from "../../audit/conclusion/paragraph.js";
import type { AuditStatus } from "../../audit/conclusion/status.js";
import { count, textTable } from "../../util/text.js";

export function nextStep({ id, standing, noun, cells, ruled, disputed }: AuditStatus): string {
  if (standing === "signed-off") return "The audit is signed off.";
  if (standing === "concluded") return `The audit is concluded. Next: doclift audit sign ${id} --by NAME`;
  const unruled = cells - ruled - disputed;
  if (unruled > 0) return `${count(unruled, noun)} of ${cells} still unruled.`;
  if (disputed > 0) return `${count(disputed, noun)} in dispute. Next: doclift audit serve ${id} --adjudicate`;
  return `Every ${noun} that counts is ruled. Next: doclift audit conclude ${id}`;
}

export function statusText(status: AuditStatus): string {
  const rows = status.auditors.map((a) => [a.name, a.kind, String(a.rulings), String(a.adjudications)]);
  if (rows.length === 0) return nextStep(status);
  const table = textTable(["Auditor", "Kind", "Rulings", "Adjudications"], rows);
  return [table, "", describeAgreement(status.agreement, status.noun), ...status.notices, nextStep(status)].join("\n");
}
