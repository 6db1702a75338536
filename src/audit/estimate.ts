import { groupBy, sumBy } from "../records/collections.js";
import { compareText } from "../records/hash.js";
import { AUDITOR_KINDS } from "../records/ruling.js";
import { kornGraubard } from "../stats/korn-graubard.js";
import type { SampledStratum } from "../stats/stratified-ratio.js";
import type { Conclusion, Rate } from "./conclusion.js";
import { overturnedGrades } from "./overturn.js";
import type { Drawn, Stratum } from "./records.js";
import { COUNTS_AS_ERROR, type Finding } from "./resolve.js";
import type { Audit } from "./store.js";

const NO_RATE: Rate = { estimate: null, low: null, high: null, standardError: null, method: null };

/** The sample as the estimators take it, with one entry for each stratum. */
export function tally(
  strata: readonly Stratum[],
  sample: readonly Drawn[],
  isError: (id: string) => boolean,
): SampledStratum[] {
  const drawn = groupBy(sample, (unit) => unit.stratum);
  return strata.map(({ name, units }) => ({
    unitsInFrame: units,
    sampled: (drawn.get(name) ?? []).map(({ id, cells = [id] }) => ({
      errors: cells.filter(isError).length,
      cells: cells.length,
    })),
  }));
}

function countCauses(findings: readonly Finding[]): Conclusion["causes"] {
  return [...groupBy(findings, ({ ruling, cause }) => `${ruling} ${cause}`)]
    .sort(([a, some], [b, others]) => others.length - some.length || compareText(a, b))
    .flatMap(([, own]) => own.slice(0, 1).map(({ ruling, cause }) => ({ ruling, cause, cells: own.length })));
}

export type Estimates = Omit<
  Conclusion,
  "format" | "id" | "design" | "model" | "notices" | "paragraph" | "auditors" | "basis"
>;

/** The numbers of a conclusion, from a finding for every sampled cell. */
export function estimate({ plan, sample, evidence }: Audit, findings: ReadonlyMap<string, Finding>): Estimates {
  const about = (subject: string): Finding[] =>
    evidence.flatMap((item) => (item.subject === subject && findings.get(item.id)) || []);
  const [failures, unreachable] = [about("failure"), about("unreachable")];
  const errorsBy =
    (counts: (finding: Finding) => boolean) =>
    (id: string): boolean => {
      const finding = findings.get(id);
      return finding !== undefined && counts(finding);
    };
  const rate = (counts: (finding: Finding) => boolean): Conclusion["withoutUnsure"] => ({
    errors: failures.filter(counts).length,
    errorRate: kornGraubard(tally(plan.strata, sample, errorsBy(counts))) ?? NO_RATE,
  });
  const grades = (counts: (finding: Finding) => boolean): Conclusion["overturned"] =>
    plan.design === "api" ? overturnedGrades(plan, sample, errorsBy(counts)) : null;
  const { headline, withoutUnsure, withoutSlips } = COUNTS_AS_ERROR;
  const decided = AUDITOR_KINDS.map((kind) => [
    kind,
    [...failures, ...unreachable].filter((f) => f.kind === kind).length,
  ]);
  return {
    ruled: failures.length,
    unsure: failures.filter(({ ruling }) => ruling === "unsure").length,
    ...rate(headline),
    overturned: grades(headline),
    withoutUnsure: rate(withoutUnsure),
    withoutSlips: { ...rate(withoutSlips), overturned: grades(withoutSlips) },
    unreachable: { ruled: unreachable.length, errors: unreachable.filter(headline).length },
    strata: tally(plan.strata, sample, errorsBy(headline)).map(({ unitsInFrame, sampled }, at) => ({
      name: plan.strata[at]?.name ?? "",
      frame: unitsInFrame,
      sampled: sampled.length,
      ruled: sumBy(sampled, (unit) => unit.cells),
      errors: sumBy(sampled, (unit) => unit.errors),
    })),
    causes: countCauses(failures),
    decidedBy: Object.fromEntries(decided),
  };
}
