// The exact interval after a sequential test, by the stagewise ordering: Jennison and Turnbull (1983), "Confidence
// intervals for a binomial parameter following a multistage test". An earlier stop counts as fewer errors.
import { sumBy } from "../util/collections.js";
import { leastPassing } from "./bisect.js";
import type { Interval } from "./interval.js";
import { course, type SequentialTest } from "./sequential-test.js";

/** The two-sided interval for the rate, where the test ended with `errors` among `drawn`. */
export function stagewiseInterval(test: SequentialTest, drawn: number, errors: number, level = 0.95): Interval {
  const tail = (1 - level) / 2;
  function chanceOfFewer(marked: number, than: number): number {
    const { stopped, last } = course(test, marked, drawn, errors);
    return (stopped[drawn - 1] ?? 0) + sumBy(last.subarray(0, than), (chance) => chance);
  }
  const most = test.population - drawn + errors;
  const low = leastPassing(errors, most - 1, (marked) => 1 - chanceOfFewer(marked, errors) > tail);
  const high = leastPassing(errors + 1, most, (marked) => chanceOfFewer(marked, errors + 1) <= tail) - 1;
  // The limits are whole counts, and in a small population the sample's share can fall between two.
  const share = errors / drawn;
  return { low: Math.min(share, low / test.population), high: Math.max(share, high / test.population) };
}
