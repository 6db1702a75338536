import type { Instrument } from "../records/instrument.js";
import type { Guard } from "./guard.js";
import { isValid, type Run, type TaskInfo } from "./results.js";

export function taskWeight(task: TaskInfo, instrument: Instrument): number {
  return task.kind === "request" ? instrument.requestWeight : 1;
}

/** An open-book run is valid if it has a valid cell for every eligible task, and any valid cell at all. */
export function isValidRun(run: Run, guard: Guard): boolean {
  const covers = guard.standings.every((standing, at) => standing !== "eligible" || isValid(run.outcomes[at]));
  return covers && run.outcomes.some((outcome, at) => isValid(outcome) && guard.standings[at] !== "spare");
}

/** The weighted share of a run's valid cells that pass. A task of weight 0 is left out. */
export function passShare(run: Run, weights: readonly number[]): number {
  let passed = 0;
  let total = 0;
  for (const [at, weight] of weights.entries()) {
    if (isValid(run.outcomes[at])) total += weight;
    if (run.outcomes[at] === "pass") passed += weight;
  }
  return passed / total;
}

/** The median, as the lower of two middle values, so that some run really gave it. */
export function lowerMedian(values: readonly number[]): number | null {
  return values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] ?? null;
}
