// The percentile bootstrap (Efron and Tibshirani, "An Introduction to the Bootstrap", 1993, chapter 13).
import { quantileSorted } from "simple-statistics";
import type { Interval } from "./interval.js";
import { type Random, randomIndex } from "./random.js";
import { centredRanks, correlateRanks, tieGroups } from "./ranks.js";

/**
 * The 95% interval of a statistic over resamples of `n` units. The statistic is told how many copies of each unit
 * the resample holds. Null where it is undefined in more than a tenth of the resamples.
 */
function bootstrapInterval(
  n: number,
  statistic: (copies: Int32Array) => number | null,
  resamples: number,
  random: Random,
): Interval | null {
  const values: number[] = [];
  const copies = new Int32Array(n);
  for (let resample = 0; resample < resamples; resample++) {
    copies.fill(0);
    for (let draw = 0; draw < n; draw++) {
      const unit = randomIndex(random, n);
      copies[unit] = (copies[unit] as number) + 1;
    }
    const value = statistic(copies);
    if (value !== null) values.push(value);
  }
  if (values.length === 0 || values.length < 0.9 * resamples) return null;
  values.sort((a, b) => a - b);
  return { low: quantileSorted(values, 0.025), high: quantileSorted(values, 0.975) };
}

/** The interval of ρ(x, first) − ρ(x, second), with each unit's three values resampled together. */
export function spearmanDropInterval(
  x: readonly number[],
  first: readonly number[],
  second: readonly number[],
  resamples: number,
  random: Random,
): Interval | null {
  const ranker = (values: readonly number[]): ((copies: Int32Array) => Float64Array) => {
    const groups = tieGroups(values);
    const ranks = new Float64Array(values.length);
    return (copies) => centredRanks(groups, copies, ranks);
  };
  const [rankX, rankFirst, rankSecond] = [ranker(x), ranker(first), ranker(second)];
  const drop = (copies: Int32Array): number | null => {
    const ranks = rankX(copies);
    const before = correlateRanks(ranks, rankFirst(copies), copies);
    const after = correlateRanks(ranks, rankSecond(copies), copies);
    return before === null || after === null ? null : before - after;
  };
  return bootstrapInterval(x.length, drop, resamples, random);
}
