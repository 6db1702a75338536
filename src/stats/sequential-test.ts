// Wald's (1945) sequential probability ratio test, one-sided and for sampling without replacement. By Ville's
// inequality the ratio ever reaches 20 with a chance of at most 5% where the rate is at or above the limit.
import { logHypergeometric } from "./hypergeometric.js";

const THRESHOLD = 20;
/** The rate that the test is quickest to certify, as a share of the limit. */
const ALTERNATIVE = 0.3;

/** A test of "fewer than `limit` of the `population` are errors". */
export interface SequentialTest {
  population: number;
  limit: number;
}

export function certifies({ population, limit }: SequentialTest, drawn: number, errors: number): boolean {
  const atLimit = Math.ceil(Number((limit * population).toPrecision(12)));
  // So many were sound that the rest could not reach the limit.
  if (drawn - errors > population - atLimit) return true;
  const likelihood = (marked: number): number => logHypergeometric(errors, population, marked, drawn);
  return likelihood(Math.round(ALTERNATIVE * limit * population)) - likelihood(atLimit) >= Math.log(THRESHOLD);
}

/** How many of the draws, in their order, certify the claim; null if they never do. */
export function stoppingPoint(test: SequentialTest, isError: readonly boolean[]): number | null {
  let errors = 0;
  const at = isError.findIndex((error, before) => {
    errors += Number(error);
    return certifies(test, before + 1, errors);
  });
  return at < 0 ? null : at + 1;
}

/**
 * The test's exact course where the population holds `marked` errors, followed up to `mostErrors`.
 * `stopped[n]` is the chance of a stop within n draws. `last[k]` is that of reaching the last draw with k errors.
 */
export function course(
  test: SequentialTest,
  marked: number,
  draws: number,
  mostErrors: number,
): { stopped: number[]; last: Float64Array } {
  const running = new Float64Array(mostErrors + 1);
  running[0] = 1;
  let last = running;
  const stopped = [0];
  let fewest = 0;
  for (let drawn = 1; drawn <= draws; drawn++) {
    const left = test.population - drawn + 1;
    for (let k = Math.min(drawn, mostErrors); k >= fewest; k--) {
      running[k] = (running[k] ?? 0) * (1 - (marked - k) / left) + ((running[k - 1] ?? 0) * (marked - k + 1)) / left;
    }
    if (drawn === draws) last = running.slice();
    let stops = stopped[drawn - 1] ?? 0;
    for (; fewest <= mostErrors && certifies(test, drawn, fewest); fewest++) {
      stops += running[fewest] ?? 0;
      running[fewest] = 0;
    }
    stopped.push(stops);
  }
  return { stopped, last };
}
