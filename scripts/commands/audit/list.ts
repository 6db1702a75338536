import type { Command } from "commander";
import { auditStatus } from "../../../src/audit/conclusion/status.js";
import { listAudits, openAudit } from "../../../src/audit/store.js";
import { textTable } from "../../../src/util/text.js";
import type { Context } from "../../cli/context.js";
import { examples } from "../../cli/options.js";

export function defineList(audit: Command, context: Context): void {
  audit
    .command("list")
    .description("Show how far each audit has come")
    .addHelpText("after", examples("doclift audit list"))
    .action(() => {
      const workspace = context.workspace();
      const audits = listAudits(workspace).map((id) => auditStatus(openAudit(workspace, id)));
      const rows = audits.map((a) => [a.id, a.design, `${a.ruled}/${a.cells}`, String(a.disputed), a.standing]);
      context.print({ audits }, () =>
        rows.length > 0
          ? textTable(["Audit", "Design", "Ruled", "Disputed", "Standing"], rows)
          : 'There is no audit yet. Draw one with "doclift audit sample".',
      );
    });
}
