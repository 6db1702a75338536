import { count, type FameStudy, type Inline, type Measure, md, type NotebookCell, verdict } from "doclift";
import { describeRho, GET_RESULTS, MEASURE_NAMES, publishedMeasure, pValue, range, VERDICT_TONES } from "./wording.js";

function publishedFinding(study: FameStudy): [string, Inline] {
  const { correlations, margin, points } = study;
  const name = publishedMeasure(study);
  const published = correlations[name];
  const { rho, n, low90, high90, needed, p } = published;
  if (n < 4) {
    const next = points.every(({ status }) => status === "unguarded") ? "There are no closed-book answers. " : "";
    return ["Inconclusive", md`An interval needs 4 scored APIs, and this cohort has ${n}. ${next}Run: ${GET_RESULTS}.`];
  }
  if (rho === null) {
    return ["Inconclusive", md`All ${n} scored APIs have the same fame or the same ${name} score, so ρ is undefined.`];
  }
  const narrow = range({ low: low90, high: high90 });
  const found = md`The ${name} score has ${describeRho(published)} with fame.`;
  if (published.verdict === "decorrelated") {
    return ["Decorrelated", md`${found} Its 90% interval, ${narrow}, lies within the margin of ±${margin}.`];
  }
  if (published.verdict === "inconclusive") {
    const why = md`That does not rule out 0, and the 90% interval, ${narrow}, reaches beyond the margin of ±${margin}.`;
    return ["Inconclusive", md`${found} ${why} At this ρ it would take ${count(needed ?? 0, "API")} to settle.`];
  }
  const direction = rho > 0 ? "higher" : "lower";
  const doubt = p !== null && p > 0.05 ? ` The permutation test is less sure (p = ${pValue(p)}).` : "";
  const perfect =
    Math.abs(rho) > 1 - 1e-9 ? " At ρ = ±1 the interval's formula has no width, which overstates the certainty." : "";
  const headline = correlations.raw.verdict === "correlated" ? "Still correlated" : "Correlated";
  return [headline, md`${found} With the guard on, APIs of more fame score ${direction}.${perfect}${doubt}`];
}

/** The verdict is that of the score which the index publishes. The other measures are stated beside it. */
export function fameVerdict(study: FameStudy): NotebookCell {
  const [headline, finding] = publishedFinding(study);
  const others = (["guarded", "lift", "adjustedLift"] satisfies Measure[])
    .filter((measure) => measure !== publishedMeasure(study) && study.correlations[measure].low !== null)
    .map((measure) => ` ${MEASURE_NAMES[measure]} is ${study.correlations[measure].verdict}.`);
  return verdict(headline, [finding, others], VERDICT_TONES[study.correlations.masked.verdict]);
}
