// The grades that APIs would have without the needs that were wrongly held against them.
import { completenessFrom, type Half } from "../../records/needs.js";
import { combineScore, gradeOf } from "../../score/score.js";
import { groupBy } from "../../util/collections.js";
import type { Evidence, Plan } from "../records.js";
import type { Audit } from "../store.js";
import type { RevisedGrade } from "./conclusion.js";

/** One half of the needs. Those wrongly blamed had no credit, and are either left out or given all of it. */
const revisedHalf = ({ counted, credit }: Half, wrong: number, asStated: boolean): Half =>
  asStated ? { counted, credit: credit + wrong } : { counted: counted - wrong, credit };

function reviseGrade(plan: Plan, entry: Plan["apis"][number], wrong: readonly Evidence[]): RevisedGrade {
  const { api, status, grade, score, parts } = entry;
  const before = { status, grade, score };
  const comprehension = parts?.comprehension ?? null;
  if (!parts || comprehension === null) return { api, before, asPasses: null, dropped: null, overturned: false };
  const general = wrong.filter(({ need }) => need?.operation === null).length;
  const revised = (asStated: boolean): RevisedGrade["before"] => {
    if (wrong.length === 0) return before;
    const completeness = completenessFrom({
      general: revisedHalf(parts.general, general, asStated),
      operations: revisedHalf(parts.operations, wrong.length - general, asStated),
    });
    const value = combineScore({ discovery: parts.discovery, completeness }, comprehension, plan.instrument);
    return { status, grade: gradeOf(value, plan.instrument), score: value };
  };
  const dropped = revised(false);
  return { api, before, asPasses: revised(true), dropped, overturned: dropped.grade !== grade };
}

/** For each API that the sample reached. Only in the `api` design were all of its blamed needs ruled. */
export function gradesWithoutErrors(
  { plan, sample, evidence }: Audit,
  isError: (id: string) => boolean,
): RevisedGrade[] {
  const byApi = groupBy(evidence, ({ api }) => api);
  const entries = new Map(plan.apis.map((entry) => [entry.api, entry]));
  const reached = plan.design === "api" ? sample.map(({ id }) => id) : [...byApi.keys()];
  return reached.flatMap((api) => {
    const entry = entries.get(api);
    return entry ? reviseGrade(plan, entry, byApi.get(api)?.filter(({ id }) => isError(id)) ?? []) : [];
  });
}
