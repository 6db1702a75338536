import type { TaskRates } from "../score/lift.js";
import type { ApiResults } from "../score/results.js";
import { type ScoreOptions, scoreApi } from "../score/score.js";

/** The reference model's closed-book and open-book rates on the tasks that have both. */
export function ratesOf(results: ApiResults, options: ScoreOptions): TaskRates[] {
  return scoreApi(results, options).working.rates;
}
