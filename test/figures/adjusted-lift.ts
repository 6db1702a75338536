// The estimators' mean ρ with fame in docs/results.md.
import { DEFAULT_INSTRUMENT } from "../../src/records/instrument.js";
import { average, ESTIMATORS, runTrials, shareOf } from "../../src/study/simulation/estimator-trials.js";
import { WORLDS } from "../../src/study/simulation/worlds.js";
import { fixed, percent, textTable } from "../../src/util/text.js";

function rowOf(world, options, cohorts) {
  const trials = runTrials({ seed: 2026, world: WORLDS[world], instrument: DEFAULT_INSTRUMENT, ...options }, cohorts);
  const mean = (estimator, field) => fixed(average(trials.map((trial) => trial[estimator][field])).mean, 3);
  return [
    world,
    ...ESTIMATORS.map((estimator) => mean(estimator, "rho")),
    mean("adjustedLift", "ideal"),
    mean("guarded", "accuracy"),
    mean("adjustedLift", "accuracy"),
    percent(
      shareOf(trials, ({ adjustedLift }) => adjustedLift.low > 0),
      0,
    ),
  ];
}

const HEADER = ["World", ...ESTIMATORS, "true quality", "guarded accuracy", "adjusted accuracy", "adjusted above 0"];
for (const [options, cohorts] of [
  [{}, 200],
  [{ dependence: 0.4 }, 100],
  [{ replicates: 1 }, 100],
  [{ apis: 40 }, 400],
  [{ meanQuality: 2.5 }, 100],
  [{ hideTemplates: true }, 100],
]) {
  console.log(`\n${cohorts} cohorts of 196 APIs, 24 tasks and 3 replicates, but for ${JSON.stringify(options)}`);
  console.log(
    textTable(
      HEADER,
      Object.keys(WORLDS).map((world) => rowOf(world, options, cohorts)),
    ),
  );
}
