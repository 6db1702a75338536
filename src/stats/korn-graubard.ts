// Korn and Graubard (1998), "Confidence intervals for proportions with small expected number of positive counts
// estimated from survey data", as R's survey::svyciprop(method = "beta") computes it.
import { sumBy } from "../util/collections.js";
import { clopperPearson } from "./clopper-pearson.js";
import { tQuantile } from "./distributions.js";
import type { Interval } from "./interval.js";
import { type SampledStratum, stratifiedRatio } from "./stratified-ratio.js";

export interface RateInterval extends Interval {
  estimate: number;
  standardError: number;
  method: "korn-graubard" | "clopper-pearson" | "census";
}

/** Below this, a variance is what rounding left of 0. */
const NO_VARIANCE = 1e-24;

/** The design-weighted rate of errors per cell with its interval, or null where the sample holds no cell. */
export function kornGraubard(strata: readonly SampledStratum[], level = 0.95): RateInterval | null {
  const ratio = stratifiedRatio(strata);
  if (!ratio) return null;
  const { estimate, variance } = ratio;
  if (strata.every(({ unitsInFrame, sampled }) => sampled.length === unitsInFrame)) {
    return { estimate, standardError: 0, low: estimate, high: estimate, method: "census" };
  }
  // As in an R subset, units without a cell add to the variance but not to the degrees of freedom.
  const filled = strata.map(({ sampled }) => sampled.filter((unit) => unit.cells > 0)).filter((own) => own.length > 0);
  const units = filled.flat();
  if (variance < NO_VARIANCE) {
    const interval = clopperPearson(estimate * units.length, units.length, level);
    return { estimate, standardError: 0, ...interval, method: "clopper-pearson" };
  }
  const t = (degrees: number): number => tQuantile((1 + level) / 2, Math.max(1, degrees));
  const adjustment = (t(sumBy(units, (unit) => unit.cells) - 1) / t(units.length - filled.length)) ** 2;
  const size = (adjustment * estimate * (1 - estimate)) / variance;
  const interval = clopperPearson(estimate * size, size, level);
  return { estimate, standardError: Math.sqrt(variance), ...interval, method: "korn-graubard" };
}
