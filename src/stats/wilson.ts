// The score interval for a share (Wilson, 1927, JASA 22, 209–212).
import { normalQuantile } from "./distributions.js";
import type { Interval } from "./interval.js";

const Z = normalQuantile(0.975);

/** The 95% interval of a share of `n`, which need not be whole. */
export function wilsonInterval(share: number, n: number): Interval {
  const centre = (share + Z ** 2 / (2 * n)) / (1 + Z ** 2 / n);
  const half = (Z * Math.sqrt((share * (1 - share)) / n + Z ** 2 / (4 * n ** 2))) / (1 + Z ** 2 / n);
  return { low: share <= 0 ? 0 : centre - half, high: share >= 1 ? 1 : centre + half };
}

/** How many equal observations the weighted ones are worth (Kish, "Survey Sampling", 1965). */
export function effectiveSize(weights: readonly number[]): number {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return total ** 2 / weights.reduce((sum, weight) => sum + weight ** 2, 0);
}
