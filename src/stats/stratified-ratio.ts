// The combined ratio estimator and its variance by Taylor linearisation: Cochran (1977), Sampling Techniques, 6.11.
import { sumBy } from "../util/collections.js";

/** One stratum of a sample drawn without replacement. A unit is a cell, or a cluster of cells such as an API. */
export interface SampledStratum {
  unitsInFrame: number;
  sampled: readonly { errors: number; cells: number }[];
}

/** Errors per cell over the whole frame, or null where the sample holds no cell. */
export function stratifiedRatio(strata: readonly SampledStratum[]): { estimate: number; variance: number } | null {
  const drawn = strata.filter(({ sampled }) => sampled.length > 0);
  const total = (field: "errors" | "cells"): number =>
    sumBy(drawn, ({ unitsInFrame, sampled }) => (unitsInFrame / sampled.length) * sumBy(sampled, (u) => u[field]));
  const cells = total("cells");
  if (cells === 0) return null;
  const estimate = total("errors") / cells;
  const spread = sumBy(drawn, ({ unitsInFrame, sampled }) => {
    const n = sampled.length;
    if (n < 2) return 0;
    const residuals = sampled.map((unit) => unit.errors - estimate * unit.cells);
    const mean = sumBy(residuals, (residual) => residual) / n;
    const variance = sumBy(residuals, (residual) => (residual - mean) ** 2) / (n - 1);
    return (unitsInFrame ** 2 * (1 - n / unitsInFrame) * variance) / n;
  });
  return { estimate, variance: spread / cells ** 2 };
}
