import { clopperPearson } from "../../stats/clopper-pearson.js";
import type { SampledStratum } from "../../stats/stratified-ratio.js";
import { sumBy } from "../../util/collections.js";
import type { Rate } from "../records.js";

function isUniform({ unitsInFrame, sampled }: SampledStratum): boolean {
  const errors = sumBy(sampled, (unit) => unit.errors);
  return sampled.length < unitsInFrame && (errors === 0 || errors === sumBy(sampled, (unit) => unit.cells));
}

/** Failed cells were left undrawn, and no stratum that has some drew two units with a failed cell to compare. */
function showsNoSpread(strata: readonly SampledStratum[], cells: readonly number[]): boolean {
  const partial = strata.filter(({ sampled }, at) => sumBy(sampled, (unit) => unit.cells) < (cells[at] ?? 0));
  return partial.length > 0 && partial.every(({ sampled }) => sampled.filter((unit) => unit.cells > 0).length < 2);
}

/**
 * A stratum whose sampled cells were all ruled alike adds nothing to the variance, as if it were known. Where such
 * strata hold half the frame, or the sample shows no spread between units at all, Korn and Graubard's interval can be
 * far too narrow. This gives the wider one that takes no credit for the strata.
 * `cells` is each stratum's failed cells.
 */
export function cautiousInterval(
  strata: readonly SampledStratum[],
  cells: readonly number[],
  { method, estimate, low, high }: Rate,
): { low: number; high: number } | null {
  if (method !== "korn-graubard" || estimate === null || low === null || high === null) return null;
  const uniform = strata.map((stratum, at) => (isUniform(stratum) ? (cells[at] ?? 0) : 0));
  if (2 * sumBy(uniform, Number) < sumBy(cells, Number) && !showsNoSpread(strata, cells)) return null;
  const units = sumBy(strata, ({ sampled }) => sampled.filter((unit) => unit.cells > 0).length);
  const plain = clopperPearson(estimate * units, units);
  return plain.low < low || plain.high > high
    ? { low: Math.min(low, plain.low), high: Math.max(high, plain.high) }
    : null;
}
