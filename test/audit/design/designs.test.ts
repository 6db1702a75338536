import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { concludeAudit } from "../../../src/audit/conclusion/conclude.js";
import { verifyAudit } from "../../../src/audit/conclusion/verify.js";
import { fixedSizeForLimit, sizeForMargin, sizeForOverturned } from "../../../src/audit/design/sizes.js";
import { suspicions } from "../../../src/audit/design/suspicion.js";
import { extendAudit } from "../../../src/audit/rounds/extend.js";
import { sampleAudit } from "../../../src/audit/rounds/sample.js";
import { recordRulings } from "../../../src/audit/rulings/rulings.js";
import { kornGraubard } from "../../../src/stats/korn-graubard.js";
import { doclift, docliftJson } from "../../support/cli.js";
import { tempWorkspace } from "../../support/workspace.js";
import { failed, passes, storeScan, storeUnreachable } from "../scan.js";
import { apiCells, INDEX, ruleAll, workspaceWith } from "../support.js";

describe("suspicion", () => {
  const plain = {
    model: "a",
    question: "Which header carries the key?",
    expected: "X-Api-Key token",
    answer: "Cookie",
    models: 2,
  };
  const of = (fields, ...peers) =>
    suspicions([{ ...plain, ...fields }, ...peers.map((peer) => ({ ...plain, ...peer }))])[0];

  it.each([
    ["the answer nearly holds the reference", { answer: "Send x_api_key" }],
    ["the answer holds one of several references", { expected: '["Bearer", "Cookies"]' }],
    ["the cited passage was not shown", { citedNotShown: true }],
    ["the answer was unreadable", { unreadable: true }],
  ])("rises where %s", (_, fields) => {
    expect(of(fields)).toBeGreaterThan(2 * of({}));
  });

  it("rises where another model agrees, but not a replicate", () => {
    expect(of({}, { model: "b" })).toBeGreaterThan(2 * of({}, { model: "b", answer: "Basic" }));
    expect(of({}, { model: "a" })).toBe(of({}));
  });

  it("reads a scan's traces, and never an attribute", async () => {
    const workspace = tempWorkspace();
    storeScan(workspace, "acme", [failed("7"), failed("7"), failed("seven or so"), ...Array(30).fill(failed("8"))]);
    const { sample } = await sampleAudit(workspace, "a", { design: "cell", size: 99, seed: 1 });
    const band = (task) => sample.find(({ id }) => id.includes(`|${task}|`)).stratum;
    expect([band("t0") > band("t1"), band("t2") > band("t1")]).toEqual([true, true]);
    const options = { design: "cell", size: 99, seed: 1 };
    const labelled = INDEX.map((cell) => ({ ...cell, attributes: { correct: cell.expected } }));
    const [a, b] = [
      await sampleAudit(workspaceWith(INDEX), "a", options),
      await sampleAudit(workspaceWith(labelled), "a", options),
    ];
    expect(b.plan.frame.hash).toBe(a.plan.frame.hash);
  });
});

describe("the sequential design", () => {
  async function drawn(size) {
    const workspace = workspaceWith(apiCells("acme", "f".repeat(1000)));
    const audit = await sampleAudit(workspace, "a", { design: "sequential", size, seed: 1 });
    const rule = (from, to, ruling) =>
      recordRulings(
        workspace,
        "a",
        { name: "first" },
        audit.evidence.slice(from, to).map(({ id }) => ({ cell: id, ruling })),
      );
    return { workspace, rule, conclude: () => concludeAudit(workspace, "a") };
  }

  it("stops at the first certifying ruling in ticket order, and discloses what lies beyond", async () => {
    const { rule, conclude } = await drawn(200);
    await rule(1, 100, "doc-failure");
    await expect(conclude()).rejects.toThrow("not certified so far");
    await rule(0, 1, "doc-failure");
    await rule(100, 102, "unsure");
    const { ruled, sequential, errorRate, paragraph } = await conclude();
    expect({ ruled, ...sequential }).toEqual({
      ruled: 80,
      limit: 0.05,
      certified: true,
      beyond: { ruled: 22, errors: 2 },
    });
    expect(errorRate).toMatchObject({ estimate: 0, low: 0, high: 0.043, method: "stagewise" });
    expect(paragraph).toContain("is certified to be below 5%");
  });

  it("says so where the budget ends first", async () => {
    const { rule, conclude } = await drawn(40);
    await rule(0, 40, "doc-failure");
    expect((await conclude()).paragraph).toContain("is not certified to be below 5%");
  });
});

describe("extending", () => {
  it("keeps the sample and its rulings, and says so in the conclusion", async () => {
    const workspace = workspaceWith(INDEX);
    const first = await sampleAudit(workspace, "a", { design: "api", size: 8, seed: 1, passes: 2 });
    const decide = ({ subject }) => (subject === "pass" ? "upheld" : "doc-failure");
    await ruleAll(workspace, first, decide);
    const before = await concludeAudit(workspace, "a");
    await expect(extendAudit(workspace, "a", 8)).rejects.toThrow("larger total");
    const larger = await extendAudit(workspace, "a", 14);
    expect(larger.evidence.slice(0, first.evidence.length)).toEqual(first.evidence);
    expect([larger.sample.length, larger.plan.strata]).toEqual([14, first.plan.strata]);
    await expect(concludeAudit(workspace, "a")).rejects.toThrow("unruled");
    expect((await ruleAll(workspace, larger, decide)).added).toBe(larger.evidence.length - first.evidence.length);
    const after = await concludeAudit(workspace, "a");
    expect(after.errorRate.high).toBeLessThan(before.errorRate.high);
    expect(after.paragraph).toContain("extended once after ruling had begun");
    expect(verifyAudit({ workspace }, "a")).toEqual([]);
  });

  it("leaves the audit as it was if it is cut short before the plan is written", async () => {
    const workspace = workspaceWith(INDEX);
    const { folder } = await sampleAudit(workspace, "a", { design: "cell", size: 5, seed: 1 });
    const plan = readFileSync(join(folder, "plan.json"));
    await extendAudit(workspace, "a", 9);
    writeFileSync(join(folder, "plan.json"), plan);
    expect(verifyAudit({ workspace }, "a")).toEqual([]);
    expect(await docliftJson(workspace.root, ["audit", "extend", "a", "--size", "7"])).toMatchObject({ added: 2 });
  });
});

it("control samples are ruled in their own words and kept out of the rate", async () => {
  const workspace = workspaceWith(INDEX);
  const audit = await sampleAudit(workspace, "a", { design: "cell", size: 10, seed: 1, passes: 4, excluded: 99 });
  expect(
    audit.evidence.filter(({ subject }) => subject === "excluded").every(({ id }) => id.includes("|closed|")),
  ).toBe(true);
  await expect(ruleAll(workspace, audit, () => "doc-failure")).rejects.toThrow("not a ruling for a control cell");
  await ruleAll(
    workspace,
    audit,
    ({ subject }) => ({ failure: "doc-failure", pass: "instrument-error", excluded: "upheld" })[subject],
  );
  expect(await concludeAudit(workspace, "a")).toMatchObject({
    ruled: 10,
    errors: 0,
    controls: [
      { name: "pass", frame: 110, ruled: 4, errors: 4 },
      { name: "excluded", frame: 19, ruled: 19, errors: 0 },
    ],
  });
});

it("unreachable docs are ruled apart, and low grades are decoded", async () => {
  const workspace = tempWorkspace();
  storeScan(workspace, "acme", [failed("7"), failed("7"), ...passes(2, 6)]);
  storeUnreachable(workspace, "walled");
  const audit = await sampleAudit(workspace, "a", { design: "api", size: 2, seed: 1 });
  expect(audit.evidence.find(({ id }) => id === "walled")).toMatchObject({
    subject: "unreachable",
    llmsTxt: { state: "broken" },
  });
  await ruleAll(workspace, audit, ({ api }) => (api === "walled" ? "instrument-error fetch" : "doc-failure buried"));
  expect(await concludeAudit(workspace, "a")).toMatchObject({
    ruled: 2,
    errors: 0,
    unreachable: { ruled: 1, errors: 1 },
    overturned: { count: 1 },
    lowGrades: [
      {
        api: "acme",
        decoded: true,
        properties: ["The answer is buried (2 cells: t0, t1)", expect.stringContaining("No usable llms.txt")],
      },
      { api: "walled", decoded: false },
    ],
  });
});

it("a provisional score's letter is given as no grade", async () => {
  const cells = apiCells("acme", "ffffpp").map((cell) => ({ ...cell, model: "baseline" }));
  const workspace = workspaceWith(cells);
  await ruleAll(workspace, await sampleAudit(workspace, "a", { design: "api", size: 1, seed: 1 }), () => "doc-failure");
  const { stdout } = await doclift(workspace.root, ["audit", "conclude", "a"]);
  expect(stdout).toMatch(/acme: provisional \(33\.3\).*The score is provisional for acme\./s);
  expect(verifyAudit({ workspace }, "a")).toEqual([]);
});

it("a low grade is put down to the docs only where they cost most of its points", async () => {
  const workspace = workspaceWith(apiCells("imported", "ffpppp"));
  storeScan(workspace, "scanned", [failed("7"), failed("7"), ...passes(2, 6)]);
  const audit = await sampleAudit(workspace, "a", { design: "api", size: 2, seed: 1 });
  await ruleAll(workspace, audit, () => "instrument-error");
  // The scan loses 30 points on discovery, and 23 to the instrument.
  expect((await concludeAudit(workspace, "a")).lowGrades.map(({ decoded }) => decoded)).toEqual([false, true]);
});

describe("planning", () => {
  const rate = (errors, size) =>
    kornGraubard([
      {
        unitsInFrame: 1000,
        sampled: Array.from({ length: size }, (_, at) => ({ errors: Number(at < errors), cells: 1 })),
      },
    ]);

  it("gives the least size at which the conclusion would bear the claim out", () => {
    const { ifNoErrors, likely } = fixedSizeForLimit(1000, 0.05, 0.01);
    expect([rate(0, ifNoErrors - 1).high < 0.05, rate(0, ifNoErrors).high < 0.05]).toEqual([false, true]);
    expect(likely).toBeGreaterThan(ifNoErrors);
    const size = 2 * Math.ceil(sizeForMargin(1000, 0.05, 0.5) / 2);
    expect([rate(size / 2 - 1, size - 2).high <= 0.55, rate(size / 2, size).high <= 0.55]).toEqual([false, true]);
    expect(sizeForOverturned([{ name: "all", units: 196, cells: 588 }], 60)).toEqual({ apis: 8, rulings: 24 });
  });

  it("works from the workspace, or from a number of failures", async () => {
    const { root } = workspaceWith(INDEX);
    expect(await docliftJson(root, ["audit", "plan", "--overturned", "0"])).toMatchObject({
      failures: 90,
      frame: 20,
      apis: 20,
    });
    const planned = await docliftJson(root, ["audit", "plan", "--limit", "5%", "--failures", "1000"]);
    expect(planned.sequential).toMatchObject({ ifNoErrors: 80, median: 111 });
    expect((await doclift(root, ["audit", "plan", "--limit", "5"])).stderr).toContain("such as 5% or 0.05");
  });
});
