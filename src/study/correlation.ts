import { type CorrelationVerdict, correlationVerdict, pairsToSettle } from "../stats/equivalence.js";
import { spearman, spearmanInterval } from "../stats/spearman.js";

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
  /** Where inconclusive: the pairs in all at which the same ρ would get a verdict. */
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

/** Correlates the pairs that have both values. `margin` is the largest |ρ| that counts as none. */
export function correlate(x: Column, y: Column, margin: number): Correlation {
  const pairs = completePairs(x, y);
  const n = pairs[0].length;
  const rho = spearman(...pairs);
  const wide = rho === null ? null : spearmanInterval(rho, n, 0.95);
  const narrow = rho === null ? null : spearmanInterval(rho, n, 0.9);
  const verdict = correlationVerdict(rho, n, margin);
  return {
    n,
    rho,
    low: wide?.low ?? null,
    high: wide?.high ?? null,
    low90: narrow?.low ?? null,
    high90: narrow?.high ?? null,
    verdict,
    needed: rho !== null && wide && verdict === "inconclusive" ? pairsToSettle(rho, margin) : null,
  };
}
