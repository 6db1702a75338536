import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { deltaScans } from "../../../src/delta/scans/scans.js";
import { withSnapshot } from "../../../src/snapshot/snapshot.js";
import { sumBy } from "../../../src/util/collections.js";
import { doclift, docliftJson } from "../../support/cli.js";
import { storeCells, tempWorkspace } from "../../support/workspace.js";

const OUTCOMES = { p: "pass", f: "fail", k: "pass", i: "invalid" };

/** A letter for each task: p passes with the docs, f fails, i is invalid, and k is known without them. */
function cellsOf(letters, fields = {}) {
  return [...letters].flatMap((letter, at) => {
    const task = { task: `t${at}`, kind: at === 0 ? "request" : "fact", ...fields };
    return [
      { ...task, condition: "closed", outcome: letter === "k" ? "pass" : "fail" },
      { ...task, outcome: OUTCOMES[letter] },
    ];
  });
}

function workspaceOf(before, after) {
  const workspace = tempWorkspace();
  storeCells(workspace, before, { id: "one" });
  storeCells(workspace, after, { id: "two", createdAt: "2026-02-01T00:00:00Z" });
  return workspace;
}

const compare = (before, after) =>
  withSnapshot(workspaceOf(before, after), (snapshot) => deltaScans(snapshot, "one", "two"));

describe("causes", () => {
  it.each([
    ["docs", { doc: "Intro.\nSee below." }, { doc: "Intro.\nThe limit is 100." }],
    ["noise", { doc: "Same." }, { doc: "Same." }],
    ["unexplained", {}, {}],
    ["model", { doc: "Same." }, { doc: "Same.", model: "other" }],
    ["mixed", { doc: "Old." }, { doc: "New.", model: "other" }],
    ["instrument", { doc: "Old.", answer: "100" }, { doc: "New.", answer: "100" }],
  ])("puts the change down to %s", async (cause, was, is) => {
    const [delta] = (await compare(cellsOf("ffppp", was), cellsOf("pfppp", is))).apis;
    expect(delta.tasks).toMatchObject([{ task: "t0", change: "fixed", cause }]);
    expect(delta.split[cause]).toBeCloseTo(100 / 3);
    if (cause === "docs")
      expect(delta.tasks[0].edit).toMatchObject({ line: 2, removed: "See below.", added: "The limit is 100." });
  });

  it("gives the docs no credit when a failed task merely becomes known", async () => {
    const [delta] = (await compare(cellsOf("pppppf"), cellsOf("pppppk"))).apis;
    expect(delta).toMatchObject({ fixed: 0, compared: 5, eligibleSet: { left: ["t5"] }, split: { docs: 0 } });
    expect(delta.split.eligibleSet).toBeCloseTo(100 / 7);
  });

  it("splits any change into parts that sum to it", async () => {
    const letters = fc.string({ unit: fc.constantFrom(..."pppfffk"), minLength: 9, maxLength: 12 });
    const pairs = fc.sample(fc.tuple(letters, letters), 60);
    const side = (at) =>
      pairs.flatMap((pair, api) => cellsOf(pair[at], { api: `api-${api}`, doc: `v${at * (api % 2)}` }));
    const scored = (await compare(side(0), side(1))).apis.filter(({ change }) => change !== null);
    expect(scored.length).toBeGreaterThan(50);
    for (const { change, split } of scored) {
      expect(sumBy(Object.values(split), Number)).toBeCloseTo(change, 9);
      expect([split.instrument, split.model, split.discovery]).toEqual([0, 0, 0]);
    }
  });
});

describe("--fail-on-regression", () => {
  const gate = (before, after) => doclift(workspaceOf(before, after).root, ["delta", "acme", "--fail-on-regression"]);

  it.each([
    ["six broken tasks", "pppppp", "ffffff", {}, 1, /Regression.*6 tasks broke/],
    ["a fall within noise", "pppppp", "fffffp", {}, 0, /does not exceed noise .*p = 0.063/],
    ["six fixed tasks", "ffffff", "pppppp", {}, 0, /That exceeds noise .*p = 0.031/],
    [
      "a fall under another model",
      "pppppp",
      "ffffff",
      { model: "other" },
      1,
      /Undecided.*model or the instrument changed/,
    ],
    ["an invalid run, which is no fail", "pppppp", "ipppppp", {}, 1, /Undecided: No task can be compared/],
  ])("judges %s", async (_, before, after, fields, code, text) => {
    expect(await gate(cellsOf(before), cellsOf(after, fields))).toMatchObject({
      code,
      stdout: expect.stringMatching(text),
    });
  });

  it("asks more of one API among many", async () => {
    const others = ["b", "c"].map((api) => [cellsOf("ffppp", { api }), cellsOf("ppppp", { api })]);
    const side = (at, letters) => [...cellsOf(letters), ...others.flatMap((pair) => pair[at])];
    expect(await compare(side(0, "pppppp"), side(1, "ffffff"))).toMatchObject({ fixed: 4, broken: 6, regressions: [] });
  });
});

describe("choosing what to compare", () => {
  const before = [...cellsOf("fffff"), ...cellsOf("ppppp", { api: "gone" })];
  const after = [
    ...cellsOf("ppppp"),
    ...cellsOf("fffff", { model: "new" }),
    ...cellsOf("fffff", { model: "new", replicate: 2 }),
  ];
  const { root } = workspaceOf(before, after);

  it("prefers a model that both scans asked, and lists the APIs of only one", async () => {
    expect(await docliftJson(root, ["delta", "one", "two"])).toMatchObject({
      removed: ["gone"],
      apis: [{ change: 100, after: { model: "m" } }],
    });
  });

  it.each([
    [["acm"], /Did you mean "acme"/],
    [["gone"], /only the scan "one"/],
    [["one"], /That is a scan: name two/],
    [["one", "tow"], /no file or scan "tow"/],
    [["one", "two", "--api", "gone"], /do not both measure gone/],
    [["acme", "--to", "3"], /acme has 2 scans/],
  ])("explains %j", async (args, message) => {
    expect(await doclift(root, ["delta", ...args])).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  });
});
