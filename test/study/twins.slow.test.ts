import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { twinProse } from "../../analyses/parts/fame-sections.js";
import { resultsFromCells } from "../../src/score/results.js";
import { fameStudy } from "../../src/study/fame.js";
import { holdOut } from "../../src/study/held-out.js";
import { liftStudy } from "../../src/study/lift.js";
import { viewOf } from "../../src/study/measures.js";
import { scoreInterval } from "../../src/study/score-interval.js";
import { calibrationStudy } from "../../src/study/simulation/calibration.js";
import { taskStudy } from "../../src/study/tasks.js";
import { withoutTasks } from "../../src/study/without-tasks.js";
import { twinnedCells } from "../score/twinned.js";
import { doclift, docliftJson } from "../support/cli.js";
import { storeCells, tempFolder, tempWorkspace } from "../support/workspace.js";
import { cohortOf, OPTIONS } from "./cohorts.js";

const QUICK = { seed: 1, resamples: 200 };
const KNOWN = [1, 2, 3, 4, 5, 6, 8, 10, 11, 12];

/** Of 12 tasks, the more are known, the more of the others fail; every twin passes. */
function cellsOf(known, { twins = true } = {}) {
  const letters = (own, twin) => (twins ? `${own} ${twin.repeat(known)}` : own);
  return twinnedCells({
    [`${OPTIONS.model} closed`]: letters("p".repeat(known).padEnd(12, "f"), "f"),
    [`${OPTIONS.model} open`]: letters("f".repeat(known < 7 ? known : 0).padStart(12, "p"), "p"),
  }).map((cell) => ({ ...cell, api: `a${known}` }));
}
const cohort = (options) => cohortOf(KNOWN.map((known) => resultsFromCells(`a${known}`, "s", cellsOf(known, options))));

test("the masked score covers the APIs that the guard drops, and twins move no other measure", () => {
  const [masked, plain] = [fameStudy(cohort(), QUICK), fameStudy(cohort({ twins: false }), QUICK)];
  expect(masked.correlations).toMatchObject({ guarded: { n: 6, rho: -1 }, masked: { n: 10 } });
  expect(masked.correlations.masked.rho).toBeGreaterThan(0);
  expect(masked.influence).toHaveLength(10);
  for (const name of ["raw", "guarded", "lift", "adjustedLift"]) {
    expect(masked.correlations[name]).toEqual(plain.correlations[name]);
    expect(masked.heldOut[name]).toEqual(plain.heldOut[name]);
  }
  expect(plain.correlations.masked).toEqual(plain.correlations.guarded);
  expect(liftStudy(cohort())).toEqual(liftStudy(cohort({ twins: false })));
});

test("a twin stays in its original's half", () => {
  const { results } = holdOut(viewOf(cohort()), 1);
  const { tasks } = results.at(-1);
  expect(tasks.flatMap(({ twinOf }) => twinOf ?? []).sort()).toEqual(
    tasks.flatMap(({ id, twinOf }) => (twinOf ? [] : id)).sort(),
  );
  expect(tasks).toHaveLength(12);
});

test("a template is as well known as its originals, and as hard as its twins", () => {
  const first = ({ templates }) => templates.find(({ template }) => template === "t0");
  expect(first(taskStudy(cohort({ twins: false })))).toMatchObject({ tasks: 10, eligible: 0, flag: "always known" });
  expect(first(taskStudy(cohort()))).toMatchObject({ tasks: 10, known: 1, eligible: 10, flag: "everybody passes" });
});

test("a score's interval rests on twins too", () => {
  const interval = (options) => scoreInterval(cohort(options).apis.at(-1), OPTIONS);
  expect([interval({ twins: false }), interval()]).toEqual([null, { low: expect.closeTo(75.75, 1), high: 100 }]);
});

test.each([
  ["t0", { tasks: 11, twins: 11 }],
  ["t0~masked", { tasks: 12, twins: 11 }],
])("leaving out %s leaves out the twin", async (task, left) => {
  const path = join(tempFolder(), "without.csv");
  writeFileSync(path, `api,task\na12,${task}\n`);
  const { cohort: rest, dropped } = await withoutTasks(cohort(), path);
  expect([dropped, rest.apis.at(-1).score]).toMatchObject([1, left]);
});

test("the page shows the masked score only where there are twins", async () => {
  const page = async (twins) => {
    const workspace = tempWorkspace();
    storeCells(
      workspace,
      KNOWN.flatMap((known) => cellsOf(known, { twins })),
    );
    const args = ["study", "fame", "--param", "resamples=100"];
    expect((await docliftJson(workspace.root, args)).correlations.masked.n).toBe(twins ? 10 : 6);
    return (await doclift(workspace.root, args)).stdout;
  };
  expect(await page(true)).toMatch(/Guarded score.*\nMasked score.*The\s+masked\s+score\s+has/s);
  expect(await page(false)).not.toMatch(/masked/i);
});

test("studies take a cloned cohort, whose scores have no working", () => {
  const calibrate = (own) => calibrationStudy(own, { seed: 1, cohorts: 20 }).design;
  for (const study of [taskStudy, calibrate]) expect(study(structuredClone(cohort()))).toEqual(study(cohort()));
});

test("a workspace's own notebook can run the studies, and sees each score's working", async () => {
  const workspace = tempWorkspace();
  storeCells(workspace, [cellsOf(2), cellsOf(12)].flat());
  mkdirSync(join(workspace.root, "analyses"), { recursive: true });
  writeFileSync(
    join(workspace.root, "analyses/own.ts"),
    `import { harmfulPages, notebook, reliabilityStudy } from "doclift";
    export default notebook({ title: "Own", async run({ snapshot, cohort }) {
      const { results, score } = cohort.apis[0];
      const bare = structuredClone(cohort);
      await harmfulPages(snapshot, bare);
      const { apis } = await reliabilityStudy(snapshot, bare, { seed: 1 });
      return { result: { scored: apis.length, own: results.runs.includes(score.working.referenceRun) } };
    } });`,
  );
  expect(await docliftJson(workspace.root, ["study", "own"])).toMatchObject({ scored: 2, own: true });
});

test("a score that has been through JSON has the same interval", () => {
  const api = cohort().apis[2];
  expect(scoreInterval(JSON.parse(JSON.stringify(api)), OPTIONS)).toEqual(scoreInterval(api, OPTIONS));
});

test("the study counts no twin of an API without a score, and compares no ρ that is undefined", () => {
  const unread = cellsOf(11).filter(({ condition }) => condition === "closed");
  const study = fameStudy(
    cohortOf([resultsFromCells("a", "s", cellsOf(12)), resultsFromCells("b", "s", unread)]),
    QUICK,
  );
  expect(study.twins).toBe(12);
  const prose = (own) => JSON.stringify(twinProse(own));
  expect(prose(study)).not.toContain("different APIs");
  expect(prose(fameStudy(cohort(), QUICK))).toContain("different APIs, 6 and 10");
});
