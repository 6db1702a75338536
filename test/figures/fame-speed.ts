// The time of a fame study, in docs/studies.md.
import { fameStudy } from "../../src/study/fame.js";
import { simulated } from "../study/cohorts.js";

const seconds = [200, 2000].map((apis) => {
  const cohort = simulated("combined", { apis });
  const start = process.cpuUsage();
  fameStudy(cohort, { seed: 1, resamples: 10_000 });
  const { user, system } = process.cpuUsage(start);
  console.log(`${apis} APIs, 10,000 resamples: ${((user + system) / 1e6).toFixed(2)} s of CPU`);
  return user + system;
});
console.log(`Ten times the APIs take ${(seconds[1] / seconds[0]).toFixed(1)} times as long.`);
