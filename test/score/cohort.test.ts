import { expect, test } from "vitest";
import { makeStamp } from "../../src/records/scan.js";
import { doclift, docliftJson } from "../support/cli.js";
import { storeCells, tempWorkspace } from "../support/workspace.js";

/** Five eligible tasks, of which `passes` pass open-book. */
function results(passes, fields = {}) {
  return [0, 1, 2, 3, 4].flatMap((at) => [
    { task: `t${at}`, condition: "closed", outcome: "fail", ...fields },
    { task: `t${at}`, outcome: at < passes ? "pass" : "fail", ...fields },
  ]);
}

const on = (day) => `2026-01-0${day}T00:00:00Z`;
const scores = (workspace, ...args) => docliftJson(workspace.root, ["scores", ...args]);

test("each API's latest scan counts, but no experiment, and no simulation beside real results", async () => {
  const workspace = tempWorkspace();
  storeCells(workspace, [...results(1), ...results(5, { api: "beta" })], { id: "z-old", createdAt: on(1) });
  storeCells(workspace, results(2), { id: "a-new", createdAt: on(2) });
  storeCells(workspace, results(3), { id: "trial", createdAt: on(3), kind: "experiment" });
  storeCells(workspace, results(4, { api: "made-up" }), { id: "sim", createdAt: on(4), kind: "simulation" });
  expect(await scores(workspace)).toMatchObject({
    simulated: false,
    apis: [
      { api: "beta", scan: "z-old", score: 100 },
      { api: "acme", scan: "a-new", score: 40 },
    ],
  });
  expect((await doclift(workspace.root, ["scores", "--scan", "sim"])).stdout).toContain("Simulated data");
});

test("the reference model is the flag's, else the settings', else the one with most valid answers", async () => {
  const cells = [
    ...results(1, { model: "openai:b" }),
    ...results(2, { model: "openai:c" }),
    ...results(3, { model: "a" }).map((cell, at) => (at === 1 ? { ...cell, outcome: "invalid" } : cell)),
  ];
  const [plain, preferring] = [tempWorkspace(), tempWorkspace({ referenceModel: "c" })];
  storeCells(plain, cells);
  storeCells(preferring, cells);
  expect((await scores(plain)).model).toBe("openai:b");
  expect((await scores(preferring)).model).toBe("openai:c");
  expect((await scores(preferring, "--model", "openai:b@http://127.0.0.1:1/v1")).model).toBe("openai:b");
  const unknown = await doclift(plain.root, ["scores", "--model", "nobody"]);
  expect([unknown.code, unknown.stderr]).toEqual([2, expect.stringContaining("a, openai:b, openai:c")]);
});

test("scans whose digests differ are pooled only on request, and then with a notice", async () => {
  const workspace = tempWorkspace();
  for (const id of ["one", "two"]) {
    storeCells(workspace, results(3, { api: id }), { id, stamp: { ...makeStamp("docs"), digest: id } });
  }
  expect((await doclift(workspace.root, ["scores"])).stderr).toContain("--pool");
  expect((await scores(workspace, "--pool")).notices).toEqual([expect.stringContaining("pooled")]);
});
