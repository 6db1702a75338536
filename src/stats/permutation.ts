// The permutation test of Spearman's ρ (Pitman, 1937). A sampled p-value counts the observed order too,
// so that it is never 0 (Phipson and Smyth, 2010).
import { type Random, randomIndex } from "./random.js";
import { centredRanks, tieGroups } from "./ranks.js";

/** 8! is 40,320 orders. */
const MOST_FOR_EXACT = 8;

function swap(values: Float64Array, a: number, b: number): void {
  const kept = values[a] as number;
  values[a] = values[b] as number;
  values[b] = kept;
}

function exactShare(x: Float64Array, y: Float64Array, observed: number, from = 0, sum = 0): number {
  if (from === x.length) return Math.abs(sum) >= observed ? 1 : 0;
  let share = 0;
  for (let at = from; at < y.length; at++) {
    swap(y, from, at);
    share += exactShare(x, y, observed, from + 1, sum + (x[from] as number) * (y[from] as number));
    swap(y, from, at);
  }
  return share / (y.length - from);
}

function sampledShare(x: Float64Array, y: Float64Array, observed: number, resamples: number, random: Random): number {
  let extreme = 1;
  for (let resample = 0; resample < resamples; resample++) {
    let sum = 0;
    for (let last = y.length - 1; last >= 0; last--) {
      swap(y, last, randomIndex(random, last + 1));
      sum += (x[last] as number) * (y[last] as number);
    }
    if (Math.abs(sum) >= observed) extreme++;
  }
  return extreme / (resamples + 1);
}

function ranked(x: readonly number[], y: readonly number[]): [Float64Array, Float64Array, observed: number] {
  const xRanks = centredRanks(tieGroups(x));
  const yRanks = centredRanks(tieGroups(y));
  // Ranks are multiples of ½, so these sums are exact and can be compared without a tolerance.
  return [xRanks, yRanks, Math.abs(xRanks.reduce((sum, rank, at) => sum + rank * (yRanks[at] as number), 0))];
}

/** The share of orders of `y` with a |ρ| at least as large: exact up to eight pairs, sampled above that. */
export function permutationP(x: readonly number[], y: readonly number[], resamples: number, random: Random): number {
  return x.length <= MOST_FOR_EXACT ? exactShare(...ranked(x, y)) : sampledShare(...ranked(x, y), resamples, random);
}

/** The logarithm of the number of ways to reorder items within their groups. */
function logOrders(groups: Iterable<number>): number {
  const sizes = new Map<number, number>();
  let sum = 0;
  for (const group of groups) {
    const size = (sizes.get(group) ?? 0) + 1;
    sizes.set(group, size);
    sum += Math.log(size);
  }
  return sum;
}

/**
 * The least that the p-value can be, without sampling: itself up to eight pairs, and above that the share of orders
 * that give these very pairs (Fisher's hypergeometric probability), which many ties make large.
 */
export function leastPermutationP(x: readonly number[], y: readonly number[]): number {
  if (x.length <= MOST_FOR_EXACT) return exactShare(...ranked(x, y));
  const [rows, columns] = [tieGroups(x), tieGroups(y)];
  const cells = Array.from(rows, (row, at) => row * x.length + (columns[at] as number));
  return Math.exp(logOrders(rows) + logOrders(columns) - logOrders(cells) - logOrders(x.map(() => 0)));
}
