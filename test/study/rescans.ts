import { mean } from "simple-statistics";
import { scoreApi } from "../../src/score/score.js";
import { logistic } from "../../src/stats/logistic.js";
import { liftStudy } from "../../src/study/lift.js";
import { ratesOf } from "../../src/study/rates.js";
import { reliabilityStudy } from "../../src/study/reliability/reliability.js";
import { simulateCohort, WORLDS } from "../../src/study/simulation/worlds.js";
import { sumBy } from "../../src/util/collections.js";
import { cohortOf, OPTIONS } from "./cohorts.js";

export const NO_HISTORY = { query: async () => [] };

/** What the studies predict from three replicates, beside the truth and what three further replicates give. */
export async function predictions(world, apis, seed) {
  const simulated = simulateCohort({ seed, world: WORLDS[world], apis, replicates: 6 });
  const scanOf = ({ results }, second) => ({
    ...results,
    runs: results.runs.filter(({ condition, replicate }) => replicate > 3 === (second && condition === "open")),
  });
  const cohort = cohortOf(simulated.map((api) => scanOf(api, false)));
  const study = await reliabilityStudy(NO_HISTORY, cohort, { seed });
  const byName = new Map(simulated.map((api) => [api.results.api, api]));
  const share = (rows, holds) => mean(rows.map((row) => Number(holds(row))));
  const truth = (name) => logistic(byName.get(name).quality);
  const trueLift = (name) => {
    const rates = ratesOf(scanOf(byName.get(name), false), OPTIONS);
    const known = sumBy(rates, ({ weight, closed }) => weight * closed);
    return truth(name) - ((1 - WORLDS[world].retention) * known) / (sumBy(rates, ({ weight }) => weight) - known);
  };
  return {
    predictedChange: study.changeChance,
    actualChange: share(
      study.apis,
      ({ api, grade }) => scoreApi(scanOf(byName.get(api), true), OPTIONS).grade !== grade,
    ),
    // These hold where knowledge is crisp and templates are alike, so that σ(q) is the true score.
    scoreCoverage: share(study.apis, ({ api, low, high }) => low <= 100 * truth(api) && 100 * truth(api) <= high),
    liftCoverage: share(
      liftStudy(cohort).byApi,
      ({ name, low, high }) => low <= trueLift(name) && trueLift(name) <= high,
    ),
  };
}
