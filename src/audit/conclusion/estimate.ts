import { kornGraubard } from "../../stats/korn-graubard.js";
import { stagewiseInterval } from "../../stats/stagewise-interval.js";
import type { SampledStratum } from "../../stats/stratified-ratio.js";
import { groupBy, sumBy } from "../../util/collections.js";
import { compareText } from "../../util/hash.js";
import { type Drawn, isOfNeeds, type Rate, type Stratum, type Subject } from "../records.js";
import { COUNTS_AS_ERROR, type CountedRuling } from "../rulings/resolve.js";
import { certifiedAfter, countedPart, sequentialTest } from "../rulings/sequential.js";
import type { Audit } from "../store.js";
import { cautiousInterval } from "./cautious.js";
import type { Conclusion } from "./conclusion.js";
import { decodeLowGrades } from "./low-grades.js";
import { gradesWithoutErrors } from "./need-grades.js";
import { boundOverturned, overturnedGrades } from "./overturn.js";

type Findings = ReadonlyMap<string, CountedRuling>;
type Counting = (finding: CountedRuling) => boolean;

const NO_RATE: Rate = { estimate: null, low: null, high: null, standardError: null, method: null };
const { headline, withoutUnsure, withoutSlips } = COUNTS_AS_ERROR;

/** The sample as the estimators take it, with one entry for each stratum. */
export function tally(
  strata: readonly Pick<Stratum, "name" | "units">[],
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

function errorsBy(findings: Findings, counts: Counting): (id: string) => boolean {
  return (id) => {
    const finding = findings.get(id);
    return finding !== undefined && counts(finding);
  };
}

function rateOf(audit: Audit, findings: Findings, counts: Counting): Rate {
  const { plan, sample } = audit;
  const fixed = kornGraubard(tally(plan.strata, sample, errorsBy(findings, counts))) ?? NO_RATE;
  const test = sequentialTest(plan);
  if (!test || fixed.method === "census") return fixed;
  const found = (by: Counting): number => sample.filter(({ id }) => errorsBy(findings, by)(id)).length;
  const narrower = found(counts) < found(headline);
  if (narrower && certifiedAfter(audit, findings) === null) return fixed;
  // The test stopped on the headline count, so a narrower count can only borrow its upper limit.
  const { low, high } = stagewiseInterval(test, sample.length, found(headline));
  const estimate = found(counts) / sample.length;
  return { estimate, low: narrower ? 0 : low, high, standardError: null, method: "stagewise" };
}

function countCauses(findings: readonly CountedRuling[]): Conclusion["causes"] {
  return [...groupBy(findings, ({ ruling, cause }) => `${ruling} ${cause}`)]
    .sort(([a, some], [b, others]) => others.length - some.length || compareText(a, b))
    .flatMap(([, own]) => own.slice(0, 1).map(({ ruling, cause }) => ({ ruling, cause, cells: own.length })));
}

function countStrata({ plan, sample }: Audit, findings: Findings): Conclusion["strata"] {
  return tally(plan.strata, sample, errorsBy(findings, headline)).map(({ unitsInFrame, sampled }, at) => ({
    name: plan.strata[at]?.name ?? "",
    frame: unitsInFrame,
    sampled: sampled.length,
    ruled: sumBy(sampled, (unit) => unit.cells),
    errors: sumBy(sampled, (unit) => unit.errors),
  }));
}

function estimateControls({ plan, controls }: Audit, findings: Findings): Conclusion["controls"] {
  const isError = errorsBy(findings, headline);
  return (plan.controls?.samples ?? []).map(({ name, units, size }) => ({
    name,
    frame: units,
    ruled: size,
    errors: controls.filter(({ id, stratum }) => stratum === name && isError(id)).length,
    errorRate: kornGraubard(tally([{ name, units }], controls, isError)) ?? NO_RATE,
  }));
}

function sequentialOutcome(audit: Audit, findings: Findings): Conclusion["sequential"] {
  if (audit.plan.limit === undefined) return null;
  const stop = certifiedAfter(audit, findings);
  const later = stop === null ? [] : audit.sample.slice(stop).flatMap(({ id }) => findings.get(id) ?? []);
  const beyond = { ruled: later.length, errors: later.filter(headline).length };
  return { limit: audit.plan.limit, certified: stop !== null, beyond };
}

export type Estimates = Omit<
  Conclusion,
  "format" | "id" | "design" | "model" | "notices" | "paragraph" | "agreement" | "checks" | "auditors" | "basis"
>;

/** Moves the rate to a place of its own, so that nobody can read it as the rate for failed cells. */
function asNeeds(estimates: Estimates, audit: Audit, findings: Findings): Estimates {
  const { ruled, errors, unsure, errorRate, cautious, withoutUnsure } = estimates;
  const grades = gradesWithoutErrors(audit, errorsBy(findings, headline));
  const overturned = audit.plan.design === "api" ? boundOverturned(audit.plan, audit.sample, grades) : null;
  const none = { errors: 0, errorRate: NO_RATE };
  return {
    ...estimates,
    ...none,
    ruled: 0,
    unsure: 0,
    cautious: null,
    overturned,
    withoutUnsure: none,
    withoutSlips: { ...none, overturned },
    needs: { ruled, errors, unsure, errorRate, cautious, withoutUnsure, grades },
  };
}

/** The numbers of a conclusion, from a finding for every cell that it needs. */
export function estimate(drawn: Audit, findings: Findings): Estimates {
  const audit = countedPart(drawn, findings);
  const about = (subject?: Subject): CountedRuling[] =>
    audit.evidence.flatMap((item) => ((subject ?? item.subject) === item.subject && findings.get(item.id)) || []);
  const ofNeeds = isOfNeeds(audit.plan.frame.kind);
  const [all, failures, unreachable] = [about(), about(ofNeeds ? "need" : "failure"), about("unreachable")];
  const unreadable = audit.evidence.flatMap((item) => (item.unreadable && findings.get(item.id)) || []);
  const rate = (counts: Counting): Conclusion["withoutUnsure"] => ({
    errors: failures.filter(counts).length,
    errorRate: rateOf(audit, findings, counts),
  });
  const grades = (counts: Counting): Conclusion["overturned"] =>
    audit.plan.design === "api" && !ofNeeds
      ? overturnedGrades(audit.plan, audit.sample, errorsBy(findings, counts))
      : null;
  const overturned = grades(headline);
  const main = rate(headline);
  const { strata } = audit.plan;
  const decided = (by: CountedRuling["kind"]): number => all.filter(({ kind }) => kind === by).length;
  const estimates: Estimates = {
    ruled: failures.length,
    unsure: failures.filter(({ ruling }) => ruling === "unsure").length,
    ...main,
    cautious: cautiousInterval(
      tally(strata, audit.sample, errorsBy(findings, headline)),
      strata.map(({ cells }) => cells),
      main.errorRate,
    ),
    overturned,
    withoutUnsure: rate(withoutUnsure),
    withoutSlips: { ...rate(withoutSlips), overturned: grades(withoutSlips) },
    sequential: sequentialOutcome(drawn, findings),
    controls: estimateControls(audit, findings),
    unreachable: { ruled: unreachable.length, errors: unreachable.filter(headline).length },
    ...(unreadable.length > 0 && {
      unreadable: { ruled: unreadable.length, errors: unreadable.filter(headline).length },
    }),
    strata: countStrata(audit, findings),
    causes: countCauses(failures),
    lowGrades: ofNeeds ? [] : decodeLowGrades(audit, findings, overturned?.apis ?? []),
    adjudicated: all.filter(({ adjudicated }) => adjudicated).length,
    decidedBy: { person: decided("person"), model: decided("model"), simulation: decided("simulation") },
  };
  return ofNeeds ? asNeeds(estimates, audit, findings) : estimates;
}
