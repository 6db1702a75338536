import type { Command } from "commander";
import { concludeAudit, openAudit } from "../../../src/lazy.js";
import { conclusionText } from "../../../src/print/audit/conclusion.js";
import type { Context } from "../../cli/context.js";
import { examples } from "../../cli/options.js";

export function defineConclude(audit: Command, context: Context): void {
  audit
    .command("conclude")
    .description("Estimate the instrument-error rate and write the conclusion")
    .argument("<id>", "the audit")
    .addHelpText("after", examples("doclift audit conclude first"))
    .action(async (id: string) => {
      const conclusion = await concludeAudit(context.workspace(), id, context.progress);
      const { plan } = await openAudit(context.workspace(), id);
      context.print(conclusion, () => conclusionText(plan, conclusion));
    });
}
