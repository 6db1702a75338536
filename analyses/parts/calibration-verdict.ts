import { type CalibrationStudy, count, type NotebookCell, verdict } from "doclift";
import { listed, MEASURE_NAMES, signed } from "./wording.js";

type Biases = CalibrationStudy["worstBias"];

/** A bias below this is small beside the margin of a fame study. */
export const TOLERATED_BIAS = 0.1;
/** A default simulation has 30 APIs or more, of which about this many have a lift. It says little of fewer. */
const LEAST_LIFTS = 20;
/** With fewer cohorts, the simulation error is itself too rough to go by. */
const LEAST_COHORTS = 8;

const nameOf = ({ estimator }: Biases[number]): string => MEASURE_NAMES[estimator].toLowerCase();
const describe = (rows: Biases): string => listed(rows.map((row) => `${nameOf(row)} (${signed(row.bias)})`));

/** An estimator is trusted only where simulation error cannot put its bias beyond the bar. */
function sorted(biases: Biases, cohorts: number): Record<"safe" | "close" | "unsafe", Biases> {
  const close = biases.filter(
    ({ bias, error }) =>
      error === null || cohorts < LEAST_COHORTS || Math.abs(Math.abs(bias) - TOLERATED_BIAS) < 2 * error,
  );
  const clear = biases.filter((row) => !close.includes(row));
  const safe = clear.filter(({ bias }) => Math.abs(bias) <= TOLERATED_BIAS);
  return { safe, close, unsafe: clear.filter((row) => !safe.includes(row)) };
}

/** `lifts` is how many of the cohort's own APIs have a lift. */
export function calibrationVerdict({ resemblance, worstBias, design }: CalibrationStudy, lifts: number): NotebookCell {
  if (lifts < LEAST_LIFTS) {
    const explanation = `It takes ${LEAST_LIFTS} APIs with a lift for the simulated cohorts to stand for this one, which has ${count(lifts, "API")} with a lift.`;
    return verdict("Too few APIs to choose an estimator", explanation, "unsure");
  }
  const { worlds, judgedIn, hasTemplates } = resemblance;
  const { safe, close, unsafe } = sorted(worstBias, design.cohorts);
  const sentences = [
    `Of the five worlds, these data ${worlds.length > 1 ? "could come from" : "are closest to"} the ${listed(worlds, "or")} one.`,
    judgedIn.length > worlds.length &&
      `In the combined world biases can cancel by luck, so each estimator is judged by its worst in ${listed(judgedIn)}.`,
    safe.length > 0 && `The bias stays within ±${TOLERATED_BIAS} for ${describe(safe)}.`,
    unsafe.length > 0 && `The bias goes beyond ±${TOLERATED_BIAS} for ${describe(unsafe)}.`,
    close.length > 0 &&
      `Simulation error could put ${describe(close)} on either side of ±${TOLERATED_BIAS}; more cohorts may tell.`,
    worstBias.length === 0 && "The simulated cohorts are too small to give a bias.",
    safe.length === 0 && design.replicates < 2 && "Closed-book replicates may help.",
    safe.length === 0 && !hasTemplates && "Templates that APIs share would let adjusted lift allow for difficulty.",
  ];
  const explanation = sentences.filter(Boolean).join(" ");
  // Among those that will do, the order of their small biases is mostly noise.
  if (safe.length > 0) return verdict(`Trust the ${listed(safe.map(nameOf).sort(), "or")}`, explanation, "good");
  if (close.length > 0 || unsafe.length === 0)
    return verdict("No estimator is shown to be safe", explanation, "unsure");
  return verdict("No estimator is safe here", explanation, "bad");
}
