// How many rulings a claim needs. Cell figures suppose a simple random sample; suspicion strata usually need fewer.

import { leastPassing } from "../../stats/bisect.js";
import { clopperPearson } from "../../stats/clopper-pearson.js";
import { hypergeometric } from "../../stats/hypergeometric.js";
import { course } from "../../stats/sequential-test.js";
import { stratifiedUpperBound } from "../../stats/stratified-bound.js";
import { sumBy } from "../../util/collections.js";
import type { Stratum } from "../records.js";
import { allocate } from "./draw.js";
import { mergeStrata } from "./strata.js";

/** The chance of success that a size is chosen for. */
export const POWER = 0.8;
/** Longer audits are not planned for. */
export const MOST_RULINGS = 5000;

/** The interval that an audit of `size` cells would report. It mirrors `kornGraubard` for one stratum. */
function intervalFor(errors: number, size: number, population: number): { low: number; high: number } {
  const share = errors / size;
  if (size === population) return { low: share, high: share };
  const effective = errors === 0 || errors === size ? size : (size - 1) / (1 - size / population);
  return clopperPearson(share * effective, effective);
}

/** The fewest cells whose interval reaches no further than `margin` from a rate of `expected`. */
export function sizeForMargin(population: number, margin: number, expected: number): number {
  return leastPassing(2, population - 1, (size) => {
    const { low, high } = intervalFor(expected * size, size, population);
    return Math.max(expected - low, high - expected) <= margin;
  });
}

export interface LimitSizes {
  /** Null where that is out of reach. */
  ifNoErrors: number | null;
  /** The size at which the claim holds with a chance of `POWER`, at the expected rate. */
  likely: number | null;
}

/** For a sample of fixed size whose interval is to end below `limit`. */
export function fixedSizeForLimit(population: number, limit: number, expected: number): LimitSizes {
  const marked = Math.round(expected * population);
  const most = Math.min(population, MOST_RULINGS);
  const ifNoErrors = leastPassing(1, population, (size) => intervalFor(0, size, population).high < limit);
  // The chance does not rise steadily with the size, so each size is tried.
  for (let size = ifNoErrors, allowed = 0; size <= most; size++) {
    while (allowed < size && intervalFor(allowed + 1, size, population).high < limit) allowed++;
    const chances = Array.from({ length: allowed + 1 }, (_, found) => hypergeometric(found, population, marked, size));
    if (sumBy(chances, (chance) => chance) >= POWER) return { ifNoErrors, likely: size };
  }
  return { ifNoErrors, likely: null };
}

export function sequentialSizeForLimit(
  population: number,
  limit: number,
  expected: number,
): LimitSizes & { median: number | null } {
  const most = Math.min(population, MOST_RULINGS);
  function reach(marked: number, chance: number): number | null {
    const { stopped } = course({ population, limit }, marked, most, Math.min(marked, most));
    const size = stopped.findIndex((each) => each >= chance);
    return size < 0 ? null : size;
  }
  const marked = Math.round(expected * population);
  return { ifNoErrors: reach(0, POWER), median: reach(marked, 0.5), likely: reach(marked, POWER) };
}

/** The fewest APIs that bound the overturned grades at `atMost` if none of theirs is, and their expected failed cells. */
export function sizeForOverturned(counted: readonly Stratum[], atMost: number): { apis: number; rulings: number } {
  function design(size: number): { unitsInFrame: number; sampled: number; found: number; cells: number }[] {
    const strata = mergeStrata(counted, size);
    const shares = allocate(strata, size);
    return strata.map(({ name, units, cells }) => ({
      unitsInFrame: units,
      sampled: shares.get(name) ?? 0,
      found: 0,
      cells,
    }));
  }
  const all = sumBy(counted, ({ units }) => units);
  const apis = leastPassing(1, all, (size) => stratifiedUpperBound(design(size)) <= atMost);
  return { apis, rulings: Math.round(sumBy(design(apis), (s) => (s.cells * s.sampled) / s.unitsInFrame)) };
}
