// The checks on intervals and on the chance of another letter, in docs/results.md.
import { percent } from "../../src/util/text.js";
import { predictions } from "../study/rescans.js";

for (const world of ["crisp", "harm", "easy", "combined"]) {
  const { predictedChange, actualChange, scoreCoverage, liftCoverage } = await predictions(world, 5000, 2026);
  console.log(`${world}: a rescan changes ${percent(actualChange)} of letters; predicted ${percent(predictedChange)}`);
  if (world === "crisp" || world === "harm")
    console.log(`  intervals cover ${percent(scoreCoverage)} of scores and ${percent(liftCoverage)} of lifts`);
}
