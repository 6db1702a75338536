// Krippendorff (2011), "Computing Krippendorff's alpha-reliability", for nominal labels.
import { groupBy, sumBy } from "../util/collections.js";

/** The ordered pairs of unlike labels. */
function unlikePairs(labels: readonly string[]): number {
  return labels.length ** 2 - sumBy(groupBy(labels, String).values(), (same) => same.length ** 2);
}

/** Agreement among any number of raters, from each unit's labels. Null where the compared labels never vary. */
export function krippendorffAlpha(units: readonly (readonly string[])[]): number | null {
  const compared = units.filter((labels) => labels.length > 1);
  const all = compared.flat();
  if (unlikePairs(all) === 0) return null;
  const observed = sumBy(compared, (labels) => unlikePairs(labels) / (labels.length - 1));
  return 1 - (observed * (all.length - 1)) / unlikePairs(all);
}
