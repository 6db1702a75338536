import { DEFAULT_INSTRUMENT } from "../records/instrument.js";
import { type TaskRates, taskRates } from "../score/lift.js";
import type { ApiResults } from "../score/results.js";
import { guardFor, type ScoreOptions } from "../score/score.js";

/** The reference model's closed-book and open-book rates on the tasks that have both. */
export function ratesOf(results: ApiResults, options: ScoreOptions): TaskRates[] {
  return taskRates(results, options.model, guardFor(results, options), options.instrument ?? DEFAULT_INSTRUMENT);
}
