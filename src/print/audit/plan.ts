import { describeLimit } from "../../audit/conclusion/paragraph.js";
import { MOST_RULINGS } from "../../audit/design/sizes.js";
import { type FrameKind, isOfNeeds } from "../../audit/records.js";
import type { AuditSizes } from "../../audit/rounds/plan.js";
import { count, NONE, percent, textTable } from "../../util/text.js";

export function sizesText(sizes: AuditSizes, frame: FrameKind = "reference"): string {
  const all = count(sizes.failures, isOfNeeds(frame) ? "blamed need" : "failure");
  if ("overturned" in sizes) {
    return `To show that at most ${sizes.overturned} of ${count(sizes.frame, "grade")} would be overturned, audit ${count(sizes.apis, "API")} (--design api --strata grade) and overturn none: about ${count(sizes.rulings, "ruling")}.`;
  }
  if ("margin" in sizes) {
    const claim = `a rate near ${describeLimit(sizes.expected)} to within ${describeLimit(sizes.margin)}`;
    return `To know ${claim}, rule ${sizes.rulings} of ${all} (--design cell).${isOfNeeds(frame) ? "" : " Suspicion strata usually narrow it further."}`;
  }
  const { failures, limit, expected, power, sequential, cell } = sizes;
  const rows = [
    ["sequential", sequential.ifNoErrors, sequential.median, sequential.likely],
    ["cell", cell.ifNoErrors, cell.likely, cell.likely],
  ].map((row) => row.map((value) => String(value ?? NONE)));
  return [
    `Rulings to show that under ${describeLimit(limit)} of ${all} are errors, if ${describeLimit(expected)} are:`,
    textTable(["Design", "With no error", "Typically", `Size that succeeds ${percent(power, 0)} of the time`], rows),
    ...(rows.flat().includes(NONE) ? [`${NONE} is beyond ${count(Math.min(failures, MOST_RULINGS), "ruling")}.`] : []),
  ].join("\n");
}
