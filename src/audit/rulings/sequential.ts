import { type SequentialTest, stoppingPoint } from "../../stats/sequential-test.js";
import type { Plan } from "../records.js";
import type { Audit } from "../store.js";
import { COUNTS_AS_ERROR, type CountedRuling } from "./resolve.js";

export const DEFAULT_LIMIT = 0.05;

export function sequentialTest({ limit, frame }: Plan): SequentialTest | undefined {
  return limit === undefined ? undefined : { population: frame.units, limit };
}

/** After how many cells a sequential audit certified its limit, or null. It reads in ticket order, up to the first gap. */
export function certifiedAfter({ plan, sample }: Audit, findings: ReadonlyMap<string, CountedRuling>): number | null {
  const test = sequentialTest(plan);
  if (!test) return null;
  const gap = sample.findIndex(({ id }) => !findings.has(id));
  const ruled = sample.slice(0, gap < 0 ? undefined : gap).flatMap(({ id }) => findings.get(id) ?? []);
  return stoppingPoint(test, ruled.map(COUNTS_AS_ERROR.headline));
}

/** The part of an audit that its conclusion rests on: all of it, unless the sequential test stopped early. */
export function countedPart(audit: Audit, findings: ReadonlyMap<string, CountedRuling>): Audit {
  const stop = certifiedAfter(audit, findings);
  if (stop === null) return audit;
  const beyond = new Set(audit.sample.slice(stop).map(({ id }) => id));
  return {
    ...audit,
    sample: audit.sample.slice(0, stop),
    evidence: audit.evidence.filter(({ id }) => !beyond.has(id)),
  };
}
