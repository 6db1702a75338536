import { count, type FameStudy, type Inline, type Measure, md, type NotebookCell, verdict } from "doclift";
import { describeRho, GET_RESULTS, MEASURE_NAMES, publishedMeasure, pValue, range, VERDICT_TONES } from "./wording.js";

const pText = (p: number): string => pValue(p).replace(/^(?!<)/, "= ");

function publishedFinding(study: FameStudy): [string, Inline] {
  const { correlations, margin, points } = study;
  const name = publishedMeasure(study);
  const published = correlations[name];
  const { rho, n, low90, high90, needed, p } = published;
  if (n < 4) {
    const next = points.every(({ status }) => status === "unguarded") ? "There are no closed-book answers. " : "";
    return [
      "Inconclusive",
      md`An interval needs 4 scored APIs with a fame, and this cohort has ${n}. ${next}Run: ${GET_RESULTS}.`,
    ];
  }
  if (rho === null) {
    return ["Inconclusive", md`All ${n} APIs tested have the same fame or the same ${name} score, so ρ is undefined.`];
  }
  const narrow = range({ low: low90, high: high90 });
  const found = md`The ${name} score has ${describeRho(published)} with fame.`;
  if (published.verdict === "decorrelated") {
    return ["Decorrelated", md`${found} Its 90% interval, ${narrow}, lies within the margin of ±${margin}.`];
  }
  if (published.verdict === "inconclusive") {
    const why = md`That does not rule out 0, and the 90% interval, ${narrow}, reaches beyond the margin of ±${margin}.`;
    const size = needed !== null && ` At this ρ it would take ${count(needed, "API")} to settle.`;
    const surer = p !== null && p <= 0.05 && ` The permutation test alone would rule 0 out (p ${pText(p)}).`;
    return ["Inconclusive", md`${found} ${why}${surer}${size}`];
  }
  const direction = rho > 0 ? "higher" : "lower";
  const doubt = p !== null && p > 0.05 && ` The permutation test is less sure (p ${pText(p)}).`;
  const still = correlations.raw.verdict === "correlated" && (correlations.raw.rho ?? 0) * rho > 0;
  return [
    still ? "Still correlated" : "Correlated",
    md`${found} With the guard on, APIs of more fame tend to score ${direction}.${doubt}`,
  ];
}

/** The verdict is that of the score which the index publishes. The other measures are stated beside it. */
export function fameVerdict(study: FameStudy): NotebookCell {
  const [headline, finding] = publishedFinding(study);
  // One split says too little of the other measures, so each is given by its own median split.
  const heldOut = study.fameSource === "held-out" ? study.heldOut : null;
  const correlations = heldOut ?? study.correlations;
  const splits = heldOut && ` This is the verdict in ${heldOut.masked.agreeing} of ${heldOut.masked.splits} splits.`;
  const others = (["guarded", "lift", "adjustedLift"] satisfies Measure[])
    .filter((measure) => measure !== publishedMeasure(study) && correlations[measure].low !== null)
    .map((measure) => ` ${MEASURE_NAMES[measure]} is ${correlations[measure].verdict}.`);
  return verdict(headline, [finding, splits ?? "", others], VERDICT_TONES[study.correlations.masked.verdict]);
}
