import { expect, test } from "vitest";
import { concludeAudit } from "../../src/audit/conclusion/conclude.js";
import { sampleAudit } from "../../src/audit/rounds/sample.js";
import { twinnedCells } from "../score/twinned.js";
import { ruleAll, workspaceWith } from "./support.js";

// t0 to t4 are known. The last of them has a known twin, and t5 a spare one.
const workspace = workspaceWith(twinnedCells({ "m closed": "pppppff ffffpf", "m open": "fpppppp pfppff" }));
const tasksOf = ({ evidence }, subject) =>
  evidence.flatMap((item) => (item.subject === subject ? item.task : [])).sort();

test("the reference frame holds the failed twins that count, and exclusions include a known twin", async () => {
  const audit = await sampleAudit(workspace, "frame", { design: "cell", size: 9, seed: 1, excluded: 9 });
  expect(tasksOf(audit, "failure")).toEqual(["t1~masked"]);
  expect(tasksOf(audit, "excluded")).toEqual(["t0", "t1", "t2", "t3", "t4", "t4~masked"]);
});

test("twins can be a stratum", async () => {
  const { plan } = await sampleAudit(workspace, "strata", {
    design: "cell",
    frame: "failures",
    strata: ["masked"],
    size: 4,
    seed: 1,
  });
  expect(plan.strata.map(({ name, cells }) => [name, cells])).toEqual([
    ["masked twin", 3],
    ["original", 1],
  ]);
});

test.each([
  ["t1~masked", true, { asPasses: { score: 100 }, dropped: { score: 100 } }],
  ["t0", false, { asPasses: { score: expect.closeTo(500 / 6) }, dropped: { score: expect.closeTo(500 / 6) } }],
])("an error on %s overturns the grade: %s", async (task, overturned, revised) => {
  const audit = await sampleAudit(workspace, task, { design: "api", frame: "failures", size: 1, seed: 1 });
  await ruleAll(workspace, audit, (item) => (item.task === task ? "instrument-error" : "doc-failure"));
  const [grade] = (await concludeAudit(workspace, task)).overturned.apis;
  expect(grade).toMatchObject({ before: { score: expect.closeTo(500 / 6), grade: "B" }, overturned, ...revised });
});

test("an imported column named masked is the stratum of that name", async () => {
  const cells = twinnedCells({ "m open": "ffff" }).map((cell, at) => ({
    ...cell,
    attributes: { masked: at < 2 ? "no" : "yes" },
  }));
  const options = { design: "cell", frame: "failures", strata: ["masked"], size: 4, seed: 1 };
  const { plan } = await sampleAudit(workspaceWith(cells), "own", options);
  expect(plan.strata.map(({ name }) => name)).toEqual(["no", "yes"]);
});
