import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chart, MissingData, md, table, verdict } from "../../src/notebook/public.js";
import { pageMarkdown } from "../../src/notebook/render/markdown.js";
import { runStudy } from "../../src/notebook/run.js";
import { studyPage } from "../../src/notebook/study-page.js";
import { scoreCohort } from "../../src/score/cohort.js";
import { withSnapshot } from "../../src/snapshot/snapshot.js";
import { sha256 } from "../../src/util/hash.js";
import { storeCells, tempWorkspace } from "../support/workspace.js";

const workspace = tempWorkspace({ seed: 5, studies: { set: { margin: 0.3, exact: true, fame: "stars.csv" } } });
storeCells(workspace, [{ api: "a" }, { api: "b" }]);

async function run(definition, inputs = {}, name = "mine") {
  const analysis = { name, load: async () => ({ title: "Mine", ...definition }) };
  const study = await withSnapshot(workspace, async (snapshot) =>
    runStudy(analysis, { snapshot, cohort: await scoreCohort(snapshot), ...inputs }),
  );
  return { ...study, page: pageMarkdown(studyPage(study)) };
}

test("a page shows its SQL, opens with its verdict and records what it ran on", async () => {
  const study = await run(
    {
      parameters: { least: { description: "", default: 1 } },
      async run({ sql, show, parameters }) {
        const rows = await sql("SELECT api FROM scores WHERE tasks >= $1 ORDER BY api", { values: [parameters.least] });
        show(verdict("Two APIs"));
        return { result: { rows } };
      },
    },
    { seed: 7 },
  );
  expect(study.result).toEqual({ rows: [{ api: "a" }, { api: "b" }] });
  expect(study.page).toMatch(/^# Mine\n\n> \*\*Two APIs\*\*/);
  for (const text of ["FROM scores WHERE", "-- $1 = 1", study.snapshot, "Seed: 7", "least = 1"]) {
    expect(study.page).toContain(text);
  }
});

test("an error stands above the cells that came before it, and no verdict is drawn", async () => {
  const study = await run({
    async run({ show, sql }) {
      show(md`Before.`, verdict("Too early"));
      await sql("SELECT nothing FROM cells");
    },
  });
  expect(study).toMatchObject({ status: "failed", verdict: undefined });
  expect(study.page).toMatch(/stopped with an error.*nothing.*Before\..*stopped here/s);
});

test("a chart that cannot be drawn fails its study alone", async () => {
  const study = await run({ run: ({ show }) => show(md`Before.`, chart({}, { alt: "Empty" }), md`After.`) });
  expect(study.page).toMatch(/The chart "Empty" cannot be drawn.*Before\./s);
  expect(study.page).not.toContain("After.");
});

test("a query without await keeps its table in place, and its rows cannot be taken for none", async () => {
  const study = await run({
    run({ show, sql }) {
      sql("SELECT 'First' AS word");
      show(md`Second.`);
    },
  });
  expect(study.page).toMatch(/\| First \|.*Second\./s);
  const counted = await run({ run: ({ query }) => ({ result: { any: query("SELECT 1").length > 0 } }) });
  expect(counted.problem.message).toContain("Put await before");
});

const values = [{ score: 1, "a.b": 2, inner: { n: 1 } }];
const dots = (x, more = {}) => chart({ data: { values }, mark: "point", encoding: { x }, ...more }, { alt: "Dots" });

test.each([
  ['field "scroe". Did you mean "score"?', () => dots({ field: "scroe" })],
  ['field "grade". Give one of: score, a.b, inner.', () => dots({ field: "grade" })],
  ["needs a backslash", () => dots({ field: "a.b" })],
  ['mark "barr". Did you mean "bar"?', () => dots({ field: "score" }, { mark: { type: "barr" } })],
  ['Did you mean "quantitative"?', () => dots({ field: "score", type: "quantative" })],
  ['Did you mean "mean"?', () => dots({ field: "score", aggregate: "means" })],
  ['Did you mean "field"?', () => dots({ feild: "score" })],
  ['Did you mean "color"?', () => dots({}, { encoding: { colour: { field: "score" } } })],
  [
    'field "score"',
    () => dots({ field: "score" }, { mark: undefined, layer: [{ data: { values: [{ n: 1 }] }, mark: "bar" }] }),
  ],
  ['field "scroe"', () => dots({ field: "score", sort: { field: "scroe" } })],
  ...[
    { filter: "datum.scroe > 3" },
    { filter: { field: "scroe", gt: 3 } },
    { aggregate: [{ op: "mean", field: "scroe", as: "mean" }] },
    { fold: ["scroe"] },
    { filter: { and: [{ not: { field: "scroe", gt: 3 } }] } },
  ].map((step) => ['Did you mean "score"?', () => dots({ field: "score" }, { transform: [step] })]),
  ['field "scroe"', () => dots({ condition: { test: "true", field: "scroe" }, value: 0 })],
  ['scale type "logg". Did you mean "log"?', () => dots({ field: "score", scale: { type: "logg" } })],
  ['field "valeu". Did you mean "value"?', () => dots({ field: "valeu" }, { transform: [{ fold: ["score"] }] })],
  [
    'field "score". Give one of: best.',
    () => dots({ field: "score" }, { transform: [{ aggregate: [{ op: "max", field: "score", as: "best" }] }] }),
  ],
  ["Put await before it.", () => dots({ field: "score" }, { data: { values: Promise.resolve(values) } })],
  ['column "scor". Did you mean "score"?', () => table(values, { columns: ["scor"] })],
])("a misspelling is refused with %s", (message, make) => {
  expect(make).toThrow(message);
});

test.each([
  ["inner.n", []],
  ["a\\.b", []],
  ["twice", [{ calculate: "2 * datum.score", as: "twice" }]],
  ["score", [{ filter: "!isValid(datum.remark)" }]],
  ["value", [{ fold: ["score"] }]],
  ["value", [{ fold: ["score"], as: ["measure"] }]],
  ["density", [{ density: "score", as: ["at"] }]],
  ["year_end", [{ timeUnit: "year", field: "score", as: "year" }]],
  ["score", [{ aggregate: [{ op: "count", as: "n" }], groupby: ["score"] }]],
  ["inner.n", [{ aggregate: [{ op: "count", as: "n" }], groupby: ["inner.n"] }]],
  ["band_end", [{ bin: true, field: "score", as: "band" }]],
])("a chart may name the field %s", async (field, transform) => {
  const study = await run({ run: ({ show }) => show(dots({ field, type: "quantitative" }, { transform })) });
  expect([study.problem, study.cells.length]).toEqual([undefined, 1]);
});

test("a study that lacks data says what to run", async () => {
  const study = await run({
    run() {
      throw new MissingData("There is one replicate.", "doclift scan URL --replicates 3");
    },
  });
  expect(study.status).toBe("missing-data");
  expect(study.page).toMatch(/one replicate.*doclift scan URL --replicates 3/s);
});

const parameters = {
  margin: { description: "", default: 0.2, min: 0, max: 1 },
  exact: { description: "", default: false },
  fame: { description: "", file: true },
};

test("parameters take the type of their default, and a file is recorded by its hash", async () => {
  writeFileSync(join(workspace.root, "stars.csv"), "x");
  const given = { margin: "0.1", exact: "true", fame: join(workspace.root, "stars.csv") };
  const study = await run({ parameters, run: (context) => ({ result: context.parameters }) }, { parameters: given });
  expect(study.result).toEqual({ margin: 0.1, exact: true, fame: join(workspace.root, "stars.csv") });
  expect(study.parameters.fame).toBe(`stars.csv (SHA-256 ${sha256("x")})`);
});

test("the settings give the seed and parameters, with files in the workspace, unless the caller does", async () => {
  writeFileSync(join(workspace.root, "stars.csv"), "x");
  const study = await run(
    { parameters, run: (context) => ({ result: context.parameters }) },
    { parameters: { margin: "0.1" } },
    "set",
  );
  expect([study.seed, study.result]).toEqual([
    5,
    { margin: 0.1, exact: true, fame: join(workspace.root, "stars.csv") },
  ]);
});

test.each([
  [{ margn: "1" }, 'Did you mean "margin"?'],
  [{ margin: "2" }, "from 0 up to 1"],
  [{ margin: "" }, "Give a number"],
  [{ exact: "yes" }, "true, false"],
  [{ fame: "absent.csv" }, "does not exist"],
])("the parameters %j are refused", async (given, message) => {
  expect((await run({ parameters, run() {} }, { parameters: given })).error.message).toContain(message);
});
