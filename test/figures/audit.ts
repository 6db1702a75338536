// The figures in docs/results.md.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median } from "simple-statistics";
import { cautiousInterval } from "../../src/audit/conclusion/cautious.js";
import { tally } from "../../src/audit/conclusion/estimate.js";
import { drawSample } from "../../src/audit/design/draw.js";
import { countStrata } from "../../src/audit/design/strata.js";
import { initWorkspace } from "../../src/records/workspace.js";
import { kornGraubard } from "../../src/stats/korn-graubard.js";
import { course } from "../../src/stats/sequential-test.js";
import { percent } from "../../src/util/text.js";
import { coverage, labelledSet, saving } from "../audit/labelled.js";
import { sequentialTrials } from "../audit/sequential-trials.js";

const data = join(process.env.DOCLIFT_SHARED ?? join(import.meta.dirname, "../../../shared"), "data");
const scratch = mkdtempSync(join(tmpdir(), "doclift-"));
try {
  const evouna = await labelledSet(initWorkspace(join(scratch, "evouna")), data, "evouna");
  const nq301 = await labelledSet(initWorkspace(join(scratch, "nq301")), data, "nq301");
  const [suspected, other] = [await evouna("default"), await nq301("default")];
  for (const api of ["", "nq", "tq"]) {
    const units = suspected.frame.filter(({ id }) => id.startsWith(api));
    console.log(`EVOUNA ${api || "all"}: suspicion saves ${percent(saving(units, suspected.isError))} of rulings`);
  }
  console.log(`NQ301: suspicion saves ${percent(saving(other.labelled, other.isError))} of rulings`);
  const designs = {
    "200 by model": await evouna("model", { strata: ["model"] }),
    "200 by suspicion": suspected,
    "50 by suspicion": await evouna("small", { size: 50 }),
  };
  for (const [name, drawn] of Object.entries(designs)) {
    const { covered, width } = coverage(drawn, 1000);
    console.log(`EVOUNA, ${name}: ${percent(covered)} of 1,000 intervals cover the rate; mean width ${percent(width)}`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

// Rare errors spread over a large stratum, beside a small one that is half errors.
const frame = Array.from({ length: 2000 }, (_, at) => ({ id: `${at}`, stratum: at < 10 ? "high" : "low" }));
const isError = (id) => Number(id) < 5 || Number(id) >= 1980;
const strata = countStrata(frame);
const covers = ({ low, high }) => Number(low <= 25 / 2000 && 25 / 2000 <= high);
const covered = { plain: 0, cautious: 0 };
for (let seed = 1; seed <= 1000; seed++) {
  const sample = tally(strata, drawSample(frame, strata, `${seed}`, [100]), isError);
  const rate = kornGraubard(sample);
  covered.plain += covers(rate);
  covered.cautious += covers(cautiousInterval(sample, [10, 1990], rate) ?? rate);
}
console.log(
  `Rare errors: of 1,000 intervals ${covered.plain} cover the rate, and ${covered.cautious} with the cautious one`,
);

const test = { population: 1000, limit: 0.05 };
for (const marked of [50, 10]) {
  const trials = sequentialTrials(test, marked, 1000, 10_000);
  const exact = course(test, marked, 1000, marked).stopped;
  console.log(
    `Sequential, ${marked} errors in 1,000: ${percent(trials.filter((trial) => trial.certified).length / trials.length, 2)} of 10,000 audits certify 5%`,
    `(exactly ${percent(exact.at(-1), 2)}); median ${median(trials.map(({ drawn }) => drawn))} rulings`,
  );
}
