import { type CrossedFit, improveFit, type Observation, predictor, startFit } from "../stats/crossed-logistic.js";
import { logistic } from "../stats/logistic.js";

/** What the closed-book cells say about the model's chance of knowing each task. */
export interface Knowledge {
  /** Each task's chance, as predicted from the API's other tasks and the template's other APIs. */
  predicted: number[];
  /** The correlation between replicates of a task, given `predicted`; null without replicates. */
  agreement: number | null;
  /** How easy each template is to know, centred on 0. */
  ease: Float64Array;
  /** Whether templates differ enough in difficulty to tell a task's chance from its API's. */
  templatesDiffer: boolean;
}

// Where knowledge is crisp the effects grow without end. A rough fit will do: `agreement` measures what it missed.
const SWEEPS = 10;
const LEAST_TEMPLATE_VARIANCE = 0.25;

/** The prediction with the observation itself left out, by one Newton step (Pregibon, 1981). */
function heldOutChance(fit: CrossedFit, observation: Observation): number {
  const { row, column, passes, trials } = observation;
  const fitted = predictor(fit, observation);
  const chance = logistic(fitted);
  const own = (fit.rows.variances[row] as number) + (fit.columns.variances[column] as number);
  const variance = own / Math.max(0.1, 1 - own * trials * chance * (1 - chance));
  const heldOut = fitted - variance * (passes - trials * chance);
  // The mean of σ over a normal spread (MacKay, 1992).
  return logistic(heldOut / Math.sqrt(1 + (Math.PI * variance) / 8));
}

function replicateAgreement(closed: readonly Observation[], predicted: readonly number[]): number | null {
  let within = 0;
  let total = 0;
  for (const [at, { passes, trials }] of closed.entries()) {
    if (trials < 2) continue;
    const rate = passes / trials;
    const chance = predicted[at] as number;
    within += (rate * (1 - rate) * trials) / (trials - 1);
    total += rate * (1 - chance) ** 2 + (1 - rate) * chance ** 2;
  }
  return total === 0 ? null : Math.max(0, 1 - within / total);
}

export function fitKnowledge(closed: readonly Observation[], apis: number, templates: number): Knowledge {
  const fit = startFit(apis, new Float64Array(templates));
  for (let sweep = 0; sweep < SWEEPS; sweep++) improveFit(fit, closed);
  const predicted = closed.map((observation) => heldOutChance(fit, observation));
  return {
    predicted,
    agreement: replicateAgreement(closed, predicted),
    ease: fit.columns.values,
    templatesDiffer: templates > 2 && fit.columns.variance > LEAST_TEMPLATE_VARIANCE,
  };
}

/** The chance that the model knows a task: its own pass rate, drawn towards the prediction as far as it is noisy. */
export function knownChance({ passes, trials }: Observation, predicted: number, agreement: number): number {
  const trust = (trials * agreement) / (1 + (trials - 1) * agreement);
  return (1 - trust) * predicted + (trust * passes) / trials;
}
