import { surfaceOf, surfaceSlug } from "../../records/surface.js";
import { type Cohort, compareScores } from "../../score/cohort.js";
import { scoreInterval } from "../../study/score-interval.js";
import { entrySchema, type IndexEntry } from "../formats.js";
import type { AuditPage } from "./audit/page.js";
import { auditMark, auditsOf } from "./profile/audits.js";

/** Without what is left of a rounding error. */
const settled = (value: number): number => Number(value.toPrecision(12));

/** The lines of the index. Provisional scores rank after every firm one. */
export function entriesOf({ apis, options, model }: Cohort, audits: readonly AuditPage[]): IndexEntry[] {
  const sorted = apis.toSorted((a, b) => compareScores(a.score, b.score));
  let rank = 0;
  return sorted.map((api, at) => {
    const above = sorted[at - 1];
    if (!above || compareScores(above.score, api.score) !== 0) rank = at + 1;
    const interval = scoreInterval(api, options);
    return entrySchema.parse({
      ...api.score,
      rank: api.score.score === null ? null : rank,
      low: interval && settled(interval.low),
      high: interval && settled(interval.high),
      audited: auditMark(auditsOf(audits, api.score, model), api.score),
      id: surfaceSlug(api.score.api, surfaceOf(api.scan)),
    });
  });
}
