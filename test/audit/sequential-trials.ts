import { seededRandom } from "../../src/stats/random.js";
import { stoppingPoint } from "../../src/stats/sequential-test.js";

/** Simulated sequential audits of a population with `marked` errors: where each ended, and with how many errors. */
export function sequentialTrials(test, marked, budget, trials) {
  const random = seededRandom(2026);
  return Array.from({ length: trials }, () => {
    let left = marked;
    const draws = Array.from({ length: budget }, (_, drawn) => {
      const error = random() < left / (test.population - drawn);
      if (error) left--;
      return error;
    });
    const stop = stoppingPoint(test, draws);
    return {
      certified: stop !== null,
      drawn: stop ?? budget,
      errors: draws.slice(0, stop ?? budget).filter(Boolean).length,
    };
  });
}
