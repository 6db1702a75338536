// Cohen (1960), "A coefficient of agreement for nominal scales".
import { sumBy } from "../util/collections.js";

/** Agreement beyond chance between two raters. Null without pairs, or where both always gave one and the same label. */
export function cohenKappa(pairs: readonly (readonly [string, string])[]): number | null {
  const share = (test: (pair: readonly [string, string]) => boolean): number =>
    pairs.filter(test).length / pairs.length;
  const labels = new Set(pairs.flat());
  if (labels.size < 2) return null;
  const chance = sumBy(labels, (label) => share(([a]) => a === label) * share(([, b]) => b === label));
  return (share(([a, b]) => a === b) - chance) / (1 - chance);
}
