import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { importResults } from "../../src/import/import.js";
import { scoreCohort } from "../../src/score/cohort.js";
import { withSnapshot } from "../../src/snapshot/snapshot.js";
import { tempWorkspace } from "../support/workspace.js";
import { saved } from "../tables/files.js";

/** Five tasks of one API, all with the same outcome. */
function table(condition, passed) {
  const rows = [1, 2, 3, 4, 5].map((task) => `acme,t${task},m,${condition},${passed}`);
  return saved(["api,task,model,condition,passed", ...rows].join("\n"));
}

async function imported(...files) {
  const workspace = tempWorkspace();
  for (const file of files) await importResults(workspace, [file]);
  return { workspace, folder: join(workspace.root, "artifacts", "imported") };
}

const cohortOf = (workspace) => withSnapshot(workspace, (snapshot) => scoreCohort(snapshot, { scan: "imported" }));

test("a copied scan folder does not count its APIs twice", async () => {
  const { workspace, folder } = await imported(table("closed", false), table("open", true));
  expect((await cohortOf(workspace)).notices).toEqual([]);
  cpSync(folder, `${folder} copy`, { recursive: true });
  expect(await cohortOf(workspace)).toMatchObject({
    apis: [{ score: { score: 100 } }],
    notices: [expect.stringContaining("holds 10 cells more than once")],
  });
});

test("merged copies of a cell that disagree give no score", async () => {
  const { workspace, folder } = await imported(table("closed", false), table("open", true));
  cpSync((await imported(table("open", false))).folder, folder, { recursive: true });
  expect(await cohortOf(workspace)).toMatchObject({
    apis: [{ score: { status: "indeterminate", invalidRuns: 1 } }],
    notices: [expect.stringContaining("holds 5 cells more than once")],
  });
});

test("an import that was cut short carries a notice until it is restored", async () => {
  const { workspace, folder } = await imported(table("open", true));
  const name = readdirSync(folder).find((each) => each.startsWith("cells"));
  const whole = readFileSync(join(folder, name));
  writeFileSync(join(folder, name), whole.subarray(0, -20));
  expect((await cohortOf(workspace)).notices).toEqual([expect.stringContaining(`${name} has changed`)]);
  writeFileSync(join(folder, name), whole);
  expect((await cohortOf(workspace)).notices).toEqual([]);
});
