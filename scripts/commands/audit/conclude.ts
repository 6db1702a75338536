import type { Command } from "commander";
import { concludeAudit } from "../../../src/audit/conclude.js";
import type { Conclusion } from "../../../src/audit/conclusion.js";
import { count, fixed, textTable } from "../../../src/util/text.js";
import type { Context } from "../../cli/context.js";
import { examples } from "../../cli/options.js";

function conclusionText({ strata, lowGrades, needs, paragraph }: Conclusion): string {
  const rows = strata.map(({ name, frame, sampled, ruled, errors }) =>
    [name, frame, sampled, ruled, errors].map(String),
  );
  const low = lowGrades.flatMap(({ api, grade, provisional, score, errors, docFailures, properties }) => [
    `${api}: ${provisional ? "provisional" : grade} (${fixed(score)}), with ${count(docFailures, "doc failure")} and ${count(errors, "instrument error")}`,
    ...properties.map((property) => `  ${property}`),
  ]);
  const table = textTable(["Stratum", "Frame", "Sampled", needs ? "Needs ruled" : "Cells ruled", "Errors"], rows);
  return [table, low.join("\n"), paragraph].filter(Boolean).join("\n\n");
}

export function defineConclude(audit: Command, context: Context): void {
  audit
    .command("conclude")
    .description("Estimate the instrument-error rate and write the conclusion")
    .argument("<id>", "the audit")
    .addHelpText("after", examples("doclift audit conclude first"))
    .action(async (id: string) => {
      const conclusion = await concludeAudit(context.workspace(), id, context.progress);
      context.print(conclusion, () => conclusionText(conclusion));
    });
}
