// The coverage of the fame interval, and how often `decorrelated` is declared at the margin, in docs/results.md.
import { DEFAULT_INSTRUMENT } from "../../src/records/instrument.js";
import { average, runTrials, shareOf } from "../../src/study/simulation/estimator-trials.js";
import { WORLDS } from "../../src/study/simulation/worlds.js";
import { fixed, percent, textTable } from "../../src/util/text.js";

const COHORTS = 2000;
const { fameMargin } = DEFAULT_INSTRUMENT;
const trialsOf = (seed, apis, dependence, cohorts) =>
  runTrials({ seed, world: WORLDS.crisp, instrument: DEFAULT_INSTRUMENT, apis, dependence }, cohorts);

/** The true ρ, from other cohorts that are large enough to have next to no sampling error in all. */
function truthAt(dependence) {
  const trials = trialsOf("truth", 2000, dependence, 60);
  return (estimator) => average(trials.map((trial) => trial[estimator].rho)).mean;
}

function rowsAt(dependence, truth, estimators) {
  return [50, 196].flatMap((apis) => {
    const trials = trialsOf(2026, apis, dependence, COHORTS);
    return estimators.map((estimator) => {
      const own = trials.map((trial) => trial[estimator]);
      const rho = truth(estimator);
      const covered = shareOf(own, ({ low, high }) => low <= rho && rho <= high);
      const declared = shareOf(own, ({ verdict }) => verdict === "decorrelated");
      return [estimator, `${apis}`, fixed(rho, 3), percent(covered), percent(declared)];
    });
  });
}

const ESTIMATORS = ["guarded", "adjustedLift"];
const [unrelated, related] = [0, 0.25].map(truthAt);
const rows = rowsAt(0, unrelated, ESTIMATORS);
for (const estimator of ESTIMATORS) {
  // The dependence that puts this estimator's true ρ at the margin.
  const dependence = (0.25 * (fameMargin - unrelated(estimator))) / (related(estimator) - unrelated(estimator));
  rows.push(...rowsAt(dependence, truthAt(dependence), [estimator]));
}
console.log(`The crisp world, ${COHORTS} cohorts for each row: a share near 5% or 95% is good to ±1 point.`);
console.log(textTable(["Estimator", "APIs", "True ρ", "Covered", "Declared decorrelated"], rows));
