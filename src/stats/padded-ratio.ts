// A ratio's linearised interval (Cochran, "Sampling Techniques", 1977, section 6.3), after adding a few made-up
// observations (Agresti and Coull, 1998). Without them, units that all agree would give no width at all.
import { remembered, sumBy } from "../util/collections.js";
import { tQuantile } from "./distributions.js";
import type { Interval } from "./interval.js";

export interface RatioUnit {
  top: number;
  bottom: number;
}

const quantiles = new Map<number, number>();

const quantile = (degrees: number): number => remembered(quantiles, degrees, () => tQuantile(0.975, degrees));

/**
 * The 95% interval of Σ top ÷ Σ bottom, for a ratio that is at most 1. `padding` holds the ratios of the
 * added observations, and `size` the bottom of one. A unit may hold many observations.
 */
export function paddedRatioInterval(units: readonly RatioUnit[], size: number, padding: readonly number[]): Interval {
  const padded = [...units, ...padding.map((ratio) => ({ top: ratio * size, bottom: size }))];
  const bottomOf = (own: readonly RatioUnit[]): number => sumBy(own, ({ bottom }) => bottom);
  const ratioOf = (own: readonly RatioUnit[]): number => sumBy(own, ({ top }) => top) / bottomOf(own);
  const centre = ratioOf(padded);
  const squares = sumBy(padded, ({ top, bottom }) => (top - centre * bottom) ** 2);
  const degrees = padded.length - 1;
  const half = (quantile(degrees) * Math.sqrt((squares * padded.length) / degrees)) / bottomOf(padded);
  const ratio = ratioOf(units);
  return { low: Math.min(centre - half, ratio), high: Math.max(Math.min(centre + half, 1), ratio) };
}
