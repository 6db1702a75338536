import { DEFAULT_INSTRUMENT } from "../records/instrument.js";
import type { ApiResults } from "../score/results.js";
import { combineScore, type ScoreLine, type ScoreOptions } from "../score/score.js";
import type { Interval } from "../stats/interval.js";
import { effectiveSize, wilsonInterval } from "../stats/wilson.js";
import { eligibleTasks } from "./eligible.js";

/**
 * The 95% interval of an API's score, from 0 to 100, over other tasks of the same sort; null without a score.
 * Replicates earn no credit, since a model tends to repeat its answer. Discovery and completeness are taken as exact.
 */
export function scoreInterval(api: { results: ApiResults; score: ScoreLine }, options: ScoreOptions): Interval | null {
  const { comprehension } = api.score;
  if (comprehension === null) return null;
  const size = effectiveSize(eligibleTasks(api.results, options).map(({ weight }) => weight));
  const { low, high } = wilsonInterval(comprehension / 100, size);
  const asScore = (share: number): number =>
    combineScore(api.score, 100 * share, options.instrument ?? DEFAULT_INSTRUMENT);
  return { low: asScore(low), high: asScore(high) };
}
