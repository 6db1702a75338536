import type { Command } from "commander";
import type { AuditStatus } from "../../../src/index.js";
import { auditStatus, listAudits, openAudit } from "../../../src/lazy.js";
import { textTable } from "../../../src/print/text.js";
import type { Context } from "../../cli/context.js";
import { examples } from "../../cli/options.js";

export function defineList(audit: Command, context: Context): void {
  audit
    .command("list")
    .description("Show how far each audit has come")
    .addHelpText("after", examples("doclift audit list"))
    .action(async () => {
      const workspace = context.workspace();
      const audits: AuditStatus[] = [];
      for (const id of await listAudits(workspace)) audits.push(await auditStatus(await openAudit(workspace, id)));
      const rows = audits.map((a) => [a.id, a.design, `${a.ruled}/${a.cells}`, String(a.disputed), a.standing]);
      context.print({ audits }, () =>
        rows.length > 0
          ? textTable(["Audit", "Design", "Ruled", "Disputed", "Standing"], rows)
          : 'There is no audit yet. Draw one with "doclift audit sample".',
      );
    });
}
