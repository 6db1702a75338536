import type { Command } from "commander";
import { concludeAudit } from "../../../src/audit/conclusion/conclude.js";
import type { Conclusion } from "../../../src/audit/conclusion/conclusion.js";
import { particulars } from "../../../src/audit/conclusion/paragraph.js";
import type { Plan } from "../../../src/audit/records.js";
import { openAudit } from "../../../src/audit/store.js";
import { count, fixed, textTable } from "../../../src/util/text.js";
import type { Context } from "../../cli/context.js";
import { examples } from "../../cli/options.js";

function conclusionText(plan: Plan, conclusion: Conclusion): string {
  const { strata, lowGrades, needs, paragraph } = conclusion;
  const rows = strata.map(({ name, frame, sampled, ruled, errors }) =>
    [name, frame, sampled, ruled, errors].map(String),
  );
  const low = lowGrades.flatMap(({ api, grade, provisional, score, errors, docFailures, properties }) => [
    `${api}: ${provisional ? "provisional" : grade} (${fixed(score)}), with ${count(docFailures, "doc failure")} and ${count(errors, "instrument error")}`,
    ...properties.map((property) => `  ${property}`),
  ]);
  const table = textTable(["Stratum", "Frame", "Sampled", needs ? "Needs ruled" : "Cells ruled", "Errors"], rows);
  const rest = particulars(plan, conclusion).map(([subject, text]) => `${subject.padEnd(13)}${text}`);
  return [rows.length > 0 && table, low.join("\n"), rest.join("\n"), paragraph].filter(Boolean).join("\n\n");
}

export function defineConclude(audit: Command, context: Context): void {
  audit
    .command("conclude")
    .description("Estimate the instrument-error rate and write the conclusion")
    .argument("<id>", "the audit")
    .addHelpText("after", examples("doclift audit conclude first"))
    .action(async (id: string) => {
      const conclusion = await concludeAudit(context.workspace(), id, context.progress);
      context.print(conclusion, () => conclusionText(openAudit(context.workspace(), id).plan, conclusion));
    });
}
