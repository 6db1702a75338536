import type { Conclusion } from "../../../audit/conclusion/conclusion.js";
import { describeLimit } from "../../../audit/conclusion/paragraph.js";
import type { Rate } from "../../../audit/records.js";
import { DEFAULT_LIMIT } from "../../../audit/rulings/sequential.js";
import { count } from "../../../util/text.js";

/** What a reader must know before any score, or null where the audit found the instrument no worse than its limit. */
export function failureOf({
  needs,
  overturned,
  sequential,
  controls,
  withoutSlips,
  ...cells
}: Conclusion): string | null {
  const limit = sequential?.limit ?? DEFAULT_LIMIT;
  const exceeds = ({ errorRate }: { errorRate: Rate }): boolean => (errorRate.estimate ?? 0) > limit;
  const grades = needs?.grades ?? overturned?.apis ?? [];
  const changed = grades.filter((grade) => grade.overturned).length;
  const fewer = withoutSlips.overturned?.count ?? changed;
  const slips = fewer < changed ? `, or ${fewer || "none"} without the model's slips on clear docs` : "";
  if (changed > 0) return `An audit overturned ${changed} of ${count(grades.length, "sampled grade")}${slips}.`;
  const above = `above the limit of ${describeLimit(limit)}`;
  if (exceeds(needs ?? cells)) return `An audit puts the instrument's own errors ${above}.`;
  return controls.some(exceeds) ? `An audit's control sample puts wrong passes ${above}.` : null;
}
