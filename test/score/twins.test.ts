import fc from "fast-check";
import { expect, test } from "vitest";
import { keepTasks, resultsFromCells } from "../../src/score/results.js";
import { scoreApi } from "../../src/score/score.js";
import { docliftJson } from "../support/cli.js";
import { storeCells, tempWorkspace } from "../support/workspace.js";
import { twinnedCells } from "./twinned.js";

const scoreCells = (cells, options) => scoreApi(resultsFromCells("acme", "s", cells), { model: "m", ...options });
const score = (runs, kinds, options) => scoreCells(twinnedCells(runs, kinds), options);

test("a model that knows every original and never reads has fame 1 and comprehension 0", () => {
  expect(score({ "m closed": "pppppp ffffff", "m open": "pppppp ffffff" })).toMatchObject({
    ...{ status: "scored", fame: 1, tasks: 6, known: 6, eligible: 6, twins: 6 },
    ...{ raw: 100, comprehension: 0, guarded: null, lift: null, grade: "F" },
  });
});

test("a twin stands in with its original's weight, and a detail weighs 1", () => {
  const runs = { "m closed": "ppfffff ff", "m open": "ppppppp fp" };
  expect(score(runs, "rd")).toMatchObject({ eligible: 7, twins: 2, comprehension: 75, guarded: 100, fame: 2 / 7 });
});

test("a twin is guarded like any task, and one whose original is not known never counts", () => {
  const { working, ...line } = score({ "m closed": "pppfifffff pifff", "m open": "pppppppppp ffpff" });
  expect(working.tasks.filter(({ task }) => task.twinOf).map(({ standing }) => standing)).toEqual([
    "known",
    "unknown",
    "eligible",
    "spare",
    "spare",
  ]);
  expect(line).toMatchObject({ tasks: 10, known: 3, unknown: 2, eligible: 7, twins: 1, comprehension: 100 });
});

test("a run that lacks an eligible twin is invalid, but still gives the guarded score", () => {
  const line = score({ "m closed": "pfffff f", "m open": "pppppf i" });
  expect(line).toMatchObject({ status: "indeterminate", invalidRuns: 1, comprehension: null, guarded: 80 });
});

test("twins decide the floor", () => {
  const tiers = new Map([["m", "small"]]);
  const floor = (twins) => score({ "m closed": "ppppp fffff", "m open": `ppppp ${twins}` }, "rrrrr", { tiers }).floor;
  expect([floor("ppppf"), floor("pppff")]).toEqual(["haiku-ready", "indeterminate"]);
});

test("a twin leaves with its original", () => {
  const results = resultsFromCells("acme", "s", twinnedCells({ "m closed": "ppp fff" }));
  const { tasks } = keepTasks(results, ({ id }) => id !== "t0" && id !== "t1~masked");
  expect(tasks.map(({ id }) => id)).toEqual(["t1", "t2", "t2~masked"]);
});

test("no twin's cell moves fame, raw, lift or the guarded score", () => {
  const letters = (alphabet) => fc.string({ unit: fc.constantFrom(...alphabet), minLength: 12, maxLength: 12 });
  const run = (alphabet) => fc.tuple(letters(alphabet), letters("pffffi.")).map((parts) => parts.join(" "));
  const [closed, open] = [run("fffffffffpppi"), run("pppppppppppppffffffi")];
  fc.assert(
    fc.property(fc.record({ "m closed": closed, "m open 1": open, "m open 2": open }), (runs) => {
      const cells = twinnedCells(runs, "rrrd");
      const { fame, raw, lift, tasks, known, comprehension } = scoreCells(cells.filter(({ twinOf }) => !twinOf));
      expect(scoreCells(cells)).toMatchObject({ fame, raw, lift, tasks, known, guarded: comprehension });
    }),
  );
});

test("scores and SQL show twins, warn of unanswered ones, and hold no working", async () => {
  const workspace = tempWorkspace();
  storeCells(workspace, twinnedCells({ "m closed": "ppfffff fi", "m open": "ppppppp f" }));
  const { apis, notices } = await docliftJson(workspace.root, ["scores"]);
  expect(apis).toMatchObject([{ twins: 1, unknown: 1, guarded: 100, comprehension: expect.closeTo(500 / 6) }]);
  expect(apis[0]).not.toHaveProperty("working");
  expect(notices).toEqual([
    expect.stringContaining("masked twins of known tasks lack a valid closed-book answer in acme"),
  ]);
  const sql = `SELECT task, standing, twins, guarded FROM cells JOIN standings USING (scan, api, task, twin_of)
    JOIN scores USING (scan, api) WHERE condition = 'open' AND NOT unreadable`;
  expect((await docliftJson(workspace.root, ["sql", sql])).rows).toEqual([
    { task: "t0~masked", standing: "eligible", twins: 1, guarded: 100 },
  ]);
});
