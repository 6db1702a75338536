import type { Command } from "commander";
import { auditStatus, openAudit } from "../../../src/lazy.js";
import { statusText } from "../../../src/print/audit/status.js";
import type { Context } from "../../cli/context.js";
import { examples } from "../../cli/options.js";

export function defineStatus(audit: Command, context: Context): void {
  audit
    .command("status")
    .description("Show who has ruled, how far they agree and what is left")
    .argument("<id>", "the audit")
    .addHelpText("after", examples("doclift audit status first"))
    .action(async (id: string) => {
      const status = await auditStatus(await openAudit(context.workspace(), id));
      context.print(status, () => statusText(status));
    });
}
