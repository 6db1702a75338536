import { type CorrelationVerdict, intervalVerdict, pairsToSettle } from "../stats/equivalence.js";
import type { Interval } from "../stats/interval.js";
import { leastPermutationP } from "../stats/permutation.js";
import { correctedInterval, spearman } from "../stats/spearman.js";

/** Spearman's ρ with its verdict. ρ is null where a variable is constant, and the intervals also below four pairs. */
export interface Correlation {
  n: number;
  rho: number | null;
  /** The 95% interval. */
  low: number | null;
  high: number | null;
  /** The 90% interval, which `decorrelated` rests on. */
  low90: number | null;
  high90: number | null;
  verdict: CorrelationVerdict;
  /** Where inconclusive: the pairs in all at which the same ρ would get a verdict; null where ties or a perfect order hide that. */
  needed: number | null;
}

export type Column = readonly (number | null)[];

/** The pairs that have both values. */
export function completePairs(x: Column, y: Column): [number[], number[]] {
  if (x.length !== y.length)
    throw new RangeError(`A correlation needs pairs, but got ${x.length} and ${y.length} values.`);
  const both = (_: unknown, at: number): boolean => Number.isFinite(x[at]) && Number.isFinite(y[at]);
  return [x.filter(both) as number[], y.filter(both) as number[]];
}

const excludesZero = (interval: Interval | null): interval is Interval =>
  interval !== null && interval.low * interval.high > 0;

/** The 90% and 95% intervals. The formula is too sure of few or tied pairs, so each holds 0 where an exact test does. */
function intervalsOf(rho: number, [x, y]: [number[], number[]]): [Interval | null, Interval | null] {
  const [narrow, wide] = [correctedInterval(rho, x.length, 0.9), correctedInterval(rho, x.length, 0.95)];
  const p = excludesZero(narrow) ? leastPermutationP(x, y) : 0;
  const widened = (interval: Interval | null, alpha: number): Interval | null =>
    excludesZero(interval) && p > alpha + 1e-12
      ? { low: Math.min(interval.low, 0), high: Math.max(interval.high, 0) }
      : interval;
  return [widened(narrow, 0.1), widened(wide, 0.05)];
}

/** Correlates the pairs that have both values. `margin` is the largest |ρ| that counts as none. */
export function correlate(x: Column, y: Column, margin: number): Correlation {
  const pairs = completePairs(x, y);
  const n = pairs[0].length;
  const rho = spearman(...pairs);
  const [narrow, wide] = rho === null ? [null, null] : intervalsOf(rho, pairs);
  const verdict = intervalVerdict(narrow, wide, margin);
  const needed = rho !== null && wide && verdict === "inconclusive" ? pairsToSettle(rho, margin) : 0;
  return {
    n,
    rho,
    low: wide?.low ?? null,
    high: wide?.high ?? null,
    low90: narrow?.low ?? null,
    high90: narrow?.high ?? null,
    verdict,
    needed: needed > n ? needed : null,
  };
}
