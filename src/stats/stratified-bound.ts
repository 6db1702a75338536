// An upper bound on a population count, by inverting the exact test over every way in which the count could lie
// across the strata: Wendell and Schmee (1996), "Exact inference for proportions from a stratified finite population",
// with the plain sample count as the statistic.
import { sumBy } from "../util/collections.js";
import { hypergeometric } from "./hypergeometric.js";

export interface CountedStratum {
  unitsInFrame: number;
  sampled: number;
  found: number;
}

/** For each total in the strata so far, a ceiling on P(the sample finds at most k), for k from 0 to the count found. */
type Ceilings = Map<number, Float64Array>;

/** Roughly the multiplications allowed. Past it the counts go in steps, which can only raise the bound. */
const MOST_WORK = 2e8;

function addStratum(before: Ceilings, stratum: CountedStratum, found: number, step: number, alpha: number): Ceilings {
  const after: Ceilings = new Map();
  const most = stratum.unitsInFrame - stratum.sampled + stratum.found;
  for (let marked = stratum.found; marked <= most; marked += step) {
    const chances = Float64Array.from({ length: found + 1 }, (_, k) =>
      hypergeometric(k, stratum.unitsInFrame, marked, stratum.sampled),
    );
    if (sumBy(chances, (chance) => chance) <= alpha) break;
    for (const [total, cdf] of before) {
      const sum = cdf.map((_, k) => {
        let chance = 0;
        for (let here = 0; here <= k; here++) chance += (chances[here] ?? 0) * (cdf[k - here] ?? 0);
        return chance;
      });
      if ((sum[found] ?? 0) <= alpha) continue;
      const key = total + Math.min(most, marked + step - 1);
      after.set(key, after.get(key)?.map((chance, k) => Math.max(chance, sum[k] ?? 0)) ?? sum);
    }
  }
  return after;
}

/**
 * The most marked units that the frame can hold, one-sided. It is exact with up to two strata or nothing found.
 * Otherwise the best case is kept for each k apart, which spares an exponential search and errs upward.
 */
export function stratifiedUpperBound(strata: readonly CountedStratum[], level = 0.95): number {
  const open = strata.filter(({ unitsInFrame, sampled }) => sampled < unitsInFrame);
  const found = sumBy(open, (stratum) => stratum.found);
  const certain = sumBy(strata, (stratum) => stratum.found) - found;
  const unseen = sumBy(open, ({ unitsInFrame, sampled }) => unitsInFrame - sampled);
  const step = open.length > 1 ? Math.max(1, Math.ceil((unseen * (found + 4)) / Math.sqrt(MOST_WORK))) : 1;
  let ceilings: Ceilings = new Map([[0, new Float64Array(found + 1).fill(1)]]);
  for (const stratum of open) ceilings = addStratum(ceilings, stratum, found, step, 1 - level);
  return certain + [...ceilings.keys()].reduce((a, b) => Math.max(a, b), found);
}
