// What the studies show on the three Gorilla tables, in docs/results.md.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { importResults } from "../../src/import/import.js";
import { initWorkspace } from "../../src/records/workspace.js";
import { scoreCohort } from "../../src/score/cohort.js";
import { withSnapshot } from "../../src/snapshot/snapshot.js";
import { fameStudy } from "../../src/study/fame.js";
import { liftStudy } from "../../src/study/lift.js";
import { reliabilityStudy } from "../../src/study/reliability/reliability.js";
import { sensitivityStudy } from "../../src/study/sensitivity.js";
import { withoutTasks } from "../../src/study/without-tasks.js";
import { fixed, percent, textTable } from "../../src/util/text.js";

const shared = process.env.DOCLIFT_SHARED ?? join(import.meta.dirname, "../../../shared");
const gorilla = (name) => join(shared, "data/gorilla-apibench", name);
const BROKEN = "SELECT DISTINCT task FROM cells WHERE attributes['expected_passes_grader'] = 'false' ORDER BY task";
const withInterval = (value, { low, high }) => `${fixed(value, 2)} (${fixed(low, 2)} to ${fixed(high, 2)})`;

function fameRow(cohort) {
  const { correlations, drop, heldOut } = fameStudy(cohort, { seed: 1 });
  const { raw, guarded, lift } = correlations;
  const rhos = [fixed(raw.rho, 2), withInterval(guarded.rho, guarded), guarded.verdict];
  return [
    `${guarded.n}`,
    ...rhos,
    withInterval(drop.estimate, drop),
    fixed(lift.rho, 2),
    fixed(heldOut.guarded.rho, 2),
  ];
}

async function otherRow(snapshot, cohort) {
  const { overall } = liftStudy(cohort);
  const { splitHalf } = await reliabilityStudy(snapshot, cohort, { seed: 1 });
  const { variants } = sensitivityStudy(cohort);
  const rhos = variants.flatMap(({ rho }) => rho ?? []);
  return [
    withInterval(overall.lift, overall),
    percent(overall.broken, 0),
    withInterval(splitHalf.rho, splitHalf),
    `${fixed(Math.min(...rhos), 2)} to ${fixed(Math.max(...rhos), 2)}`,
  ];
}

const [all, gradable, other] = [[], [], []];
const scratch = mkdtempSync(join(tmpdir(), "doclift-"));
try {
  for (const table of ["oracle", "gpt-index", "bm25"]) {
    const workspace = initWorkspace(join(scratch, table));
    await importResults(workspace, [gorilla(`results-${table}.csv.gz`)], { join: [gorilla("tasks.csv")] });
    await withSnapshot(workspace, async (snapshot) => {
      const broken = join(scratch, "broken.json");
      writeFileSync(broken, JSON.stringify(await snapshot.query(BROKEN)));
      for (const model of ["gorilla-ft", "gorilla-rt"]) {
        const cohort = await scoreCohort(snapshot, { model });
        all.push([table, model, ...fameRow(cohort)]);
        gradable.push([table, model, ...fameRow((await withoutTasks(cohort, broken)).cohort)]);
        other.push([table, model, ...(await otherRow(snapshot, cohort))]);
      }
    });
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
const FAME = ["Docs", "Model", "Subjects", "Raw", "Guarded", "Verdict", "Drop", "Lift", "Guarded, held out"];
console.log(`All tasks\n${textTable(FAME, all)}\n\nWithout the broken tasks\n${textTable(FAME, gradable)}\n`);
console.log(textTable(["Docs", "Model", "Lift", "Known lost", "Split-half", "Guarded ρ over variants"], other));
