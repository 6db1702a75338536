// Clopper and Pearson (1934), "The use of confidence or fiducial limits illustrated in the case of the binomial".
import { betaQuantile } from "./distributions.js";
import type { Interval } from "./interval.js";

/** The exact two-sided interval for a share. The counts need not be whole, so an effective sample size will do. */
export function clopperPearson(successes: number, trials: number, level = 0.95): Interval {
  const tail = (1 - level) / 2;
  const failures = trials - successes;
  return {
    low: successes <= 0 ? 0 : betaQuantile(tail, successes, failures + 1),
    high: failures <= 0 ? 1 : betaQuantile(1 - tail, successes + 1, failures),
  };
}
