// The coverage of the fame interval, and how often `decorrelated` is declared at the margin, in docs/studies.md.
import { DEFAULT_INSTRUMENT } from "../../src/records/instrument.js";
import { fixed, percent, textTable } from "../../src/records/text.js";
import { average, runTrials, shareOf } from "../../src/study/estimator-trials.js";
import { WORLDS } from "../../src/study/worlds.js";

const COHORTS = 2000;
const { fameMargin } = DEFAULT_INSTRUMENT;
const trialsOf = (seed, apis, dependence, cohorts) =>
  runTrials({ seed, world: WORLDS.crisp, instrument: DEFAULT_INSTRUMENT, apis, dependence }, cohorts);

/** The true ρ, from other cohorts that are large enough to have next to no sampling error in all. */
function truthAt(dependence) {
  const trials = trialsOf("truth", 2000, dependence, 60);
  return (estimator) => average(trials.map((trial) => trial[estimator].rho)).mean;
}

const [unrelated, related] = [0, 0.25].map(truthAt);
const atMargin = (0.25 * (fameMargin - unrelated("guarded"))) / (related("guarded") - unrelated("guarded"));
const rows = [0, atMargin].flatMap((dependence) => {
  const truth = dependence === 0 ? unrelated : truthAt(dependence);
  return [50, 196].flatMap((apis) => {
    const trials = trialsOf(2026, apis, dependence, COHORTS);
    return ["guarded", "adjustedLift"].map((estimator) => {
      const own = trials.map((trial) => trial[estimator]);
      const rho = truth(estimator);
      const covered = shareOf(own, ({ low, high }) => low <= rho && rho <= high);
      const declared = shareOf(own, ({ verdict }) => verdict === "decorrelated");
      return [estimator, `${apis}`, fixed(rho, 3), percent(covered), percent(declared)];
    });
  });
});
console.log(`The crisp world, ${COHORTS} cohorts for each row: a share near 5% or 95% is good to ±1 point.`);
console.log(textTable(["Estimator", "APIs", "True ρ", "Covered", "Declared decorrelated"], rows));
