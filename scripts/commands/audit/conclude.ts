import type { Command } from "commander";
import { concludeAudit } from "../../../src/audit/conclude.js";
import type { Conclusion } from "../../../src/audit/conclusion.js";
import { textTable } from "../../../src/records/text.js";
import type { Context } from "../../cli/context.js";
import { examples } from "../../cli/options.js";

function conclusionText({ strata, paragraph }: Conclusion): string {
  const rows = strata.map(({ name, frame, sampled, ruled, errors }) =>
    [name, frame, sampled, ruled, errors].map(String),
  );
  return `${textTable(["Stratum", "Frame", "Sampled", "Cells ruled", "Errors"], rows)}\n\n${paragraph}`;
}

export function defineConclude(audit: Command, context: Context): void {
  audit
    .command("conclude")
    .description("Estimate the instrument-error rate and write the conclusion")
    .argument("<id>", "the audit")
    .addHelpText("after", examples("doclift audit conclude first"))
    .action(async (id: string) => {
      const conclusion = await concludeAudit(context.workspace(), id);
      context.print(conclusion, () => conclusionText(conclusion));
    });
}
