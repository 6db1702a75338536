import type { Conclusion } from "../../audit/conclusion/conclusion.js";
import { particulars } from "../../audit/conclusion/paragraph.js";
import type { Plan } from "../../audit/records.js";
import { shownScore } from "../../score/shown.js";
import { count, textTable } from "../../util/text.js";

export function conclusionText(plan: Plan, conclusion: Conclusion): string {
  const { strata, lowGrades, needs, paragraph } = conclusion;
  const rows = strata.map(({ name, frame, sampled, ruled, errors }) =>
    [name, frame, sampled, ruled, errors].map(String),
  );
  const low = lowGrades.flatMap(({ api, grade, provisional, score, errors, docFailures, properties }) => [
    `${api}: ${provisional ? "provisional" : grade} (${shownScore(score)}), with ${count(docFailures, "doc failure")} and ${count(errors, "instrument error")}`,
    ...properties.map((property) => `  ${property}`),
  ]);
  const table = textTable(["Stratum", "Frame", "Sampled", needs ? "Needs ruled" : "Cells ruled", "Errors"], rows);
  const rest = particulars(plan, conclusion).map(([subject, text]) => `${subject.padEnd(13)}${text}`);
  return [rows.length > 0 && table, low.join("\n"), rest.join("\n"), paragraph].filter(Boolean).join("\n\n");
}
