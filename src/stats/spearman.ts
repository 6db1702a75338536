// Spearman's rank correlation, with the interval of Bonett and Wright (2000), Psychometrika 65, 23–28.
import { normalQuantile } from "./distributions.js";
import type { Interval } from "./interval.js";
import { centredRanks, correlateRanks, tieGroups } from "./ranks.js";

/** Spearman's ρ with average ranks for ties; null where either variable is constant. */
export function spearman(x: readonly number[], y: readonly number[]): number | null {
  if (x.length !== y.length) throw new RangeError(`spearman needs pairs, but got ${x.length} and ${y.length} values.`);
  if (![x, y].every((values) => values.every(Number.isFinite))) {
    throw new RangeError("spearman needs finite numbers. Leave out the pairs with a missing value.");
  }
  return correlateRanks(centredRanks(tieGroups(x)), centredRanks(tieGroups(y)), new Int32Array(x.length).fill(1));
}

/** The half-width of the interval on the atanh scale, times √(n − 3). */
export function spearmanSpread(rho: number, level: number): number {
  return normalQuantile((1 + level) / 2) * Math.sqrt(1 + rho ** 2 / 2);
}

/** Null below four pairs, where the formula has no value. */
export function spearmanInterval(rho: number, n: number, level = 0.95): Interval | null {
  if (n < 4) return null;
  const half = spearmanSpread(rho, level) / Math.sqrt(n - 3);
  return { low: Math.tanh(Math.atanh(rho) - half), high: Math.tanh(Math.atanh(rho) + half) };
}

/** As `spearmanInterval`, which has no width at ρ = ±1. There the inner end is that of the same order with one tie. */
export function correctedInterval(rho: number, n: number, level = 0.95): Interval | null {
  if (Math.abs(rho) < 1 - 1e-12) return spearmanInterval(rho, n, level);
  const inner = spearmanInterval(1 - 6 / (n ** 3 - n), n, level)?.low;
  if (inner === undefined) return null;
  return rho > 0 ? { low: inner, high: 1 } : { low: -1, high: -inner };
}
