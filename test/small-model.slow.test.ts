// test/fixtures/small-model is a real run of SmolLM2-360M-Instruct on the example sites, of instrument 1, as the first
// release stored it. Every later release must open it whole. Never edit it, nor the values here: add a migration.
import { expect, test } from "vitest";
import { doclift, docliftJson } from "./support/cli.js";
import { copyOfFixture } from "./support/workspace.js";

const folder = copyOfFixture("small-model");
const run = (...args) => docliftJson(folder, args);

test("every record opens", async () => {
  const counts = { cells: 976, scans: 31, tasks: 130, rulings: 33 };
  const select = Object.keys(counts).map((view) => `(SELECT count(*) FROM ${view}) AS ${view}`);
  expect((await run("sql", `SELECT ${select}`)).rows).toEqual([counts]);
});

test("it has the scores that it was published with", async () => {
  const { apis } = await run("scores");
  expect(apis.map(({ api, score }) => [api, score && Number(score.toFixed(2))])).toEqual([
    ["Lanternpost", 50],
    ["Tidewheel", 48.13],
    ["Nettlemail", 46.67],
    ["Kilnworks", 42.78],
    ["Orchardly", 38.21],
    ["Quillbase", 28.5],
    ["Ferrydock", 28],
    ["Brightfunnel", null],
    ["Cobaltvault", null],
    ["Glasshopper", null],
    ["Mossgraph", null],
    ["Plainrest", null],
  ]);
});

test("its rescan gives the same delta", async () => {
  expect(await run("delta", "Kilnworks")).toMatchObject({ compared: 13, fixed: 2, broken: 0, exceedsNoise: false });
});

test("its remove experiment gives the figures in the manual", async () => {
  const near = (value) => expect.closeTo(value, 1);
  expect((await run("study", "experiments")).effects).toMatchObject([
    { experiment: "remove", tasks: 94, control: near(37.9), treated: near(9.7), low: near(-39.1), high: near(-16.2) },
  ]);
});

test("it can be published and verified, and its audit concludes the same", async () => {
  expect((await run("report")).audits).toMatchObject([{ id: "example", standing: "signed-off" }]);
  expect((await doclift(folder, ["verify"])).code).toBe(0);
  expect(await run("audit", "conclude", "example")).toMatchObject({
    ruled: 31,
    errors: 25,
    errorRate: { estimate: expect.closeTo(0.7944, 4), low: expect.closeTo(0.716, 4), high: expect.closeTo(0.8593, 4) },
  });
});
