import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { isPlainlyRight } from "../../src/checks/request-grading.js";
import { rightAnswers } from "../../src/graders/specimens.js";
import { truthSchema } from "../../src/records/truth.js";
import * as runs from "../../src/score/runs.js";
import { CASES } from "../graders/cases.js";
import { doclift, docliftJson } from "../support/cli.js";
import { scannedExample } from "../support/scanned.js";
import { describeShared, sharedPath } from "../support/shared.js";
import { storeCells, tempWorkspace } from "../support/workspace.js";

async function check(root) {
  const { code, stdout } = await doclift(root, ["check", "--json"]);
  const { checks } = JSON.parse(stdout);
  const found = Object.fromEntries(checks.map(({ name, findings }) => [name, findings]));
  return { code, found, failed: checks.filter(({ passed }) => !passed).map(({ name }) => name) };
}

describe("on a scan", () => {
  let copy;
  beforeAll(async () => {
    copy = await scannedExample("kilnworks");
  });

  test("a sound workspace passes, and a warning is no failure", async () => {
    const { root, tasks } = copy();
    const { code, failed, found } = await check(root);
    expect([code, failed]).toEqual([0, []]);
    expect(found["unpassed-tasks"]).toHaveLength(tasks.length);
  });

  const page = ({ root, tasks }) => join(root, "corpus", "pages", `${tasks[0].citation.page}.md`);
  const set = Object.assign;
  test.each([
    [
      "invalid-runs",
      "a truncated reply that counts",
      (w) => w.editCell("fact", "open", (_, call) => set(call, { stop: "length" })),
    ],
    [
      "invalid-runs",
      "an error that counts",
      (w) => w.editCell("fact", "open", (cell) => set(cell, { error: "HTTP 500" })),
    ],
    [
      "request-grading",
      "a right request that failed",
      (w) => w.editCell("request", "open", (_, call, task) => set(call, { reply: `ANSWER: ${task.reference}` })),
    ],
    ["citations", "a moved span", (w) => w.editTasks(([task]) => task.citation.start++)],
    ["citations", "a missing page", (w) => rmSync(page(w))],
    [
      "references",
      "a wrong reference",
      (w) => w.editTasks(([task]) => set(task, { reference: "nothing of the kind" })),
    ],
    [
      "closed-book",
      "docs shown closed-book",
      (w) => w.editCell("fact", "closed", (_, call, task) => set(call, { passages: [task.citation] })),
    ],
    [
      "closed-book",
      "a quote in the question",
      (w) => w.editCell("fact", "closed", (_, call, task) => set(call, { question: task.citation.quote })),
    ],
    ["stamps", "another instrument", (w) => w.editScan((scan) => set(scan.stamp, { instrument: "0.0.1" }))],
    ["stamps", "another bank", (w) => w.editScan((scan) => set(scan.stamp.banks, { facts: "0" }))],
    ["stamps", "a raised discovery score", (w) => w.editScan((scan) => set(scan, { discovery: 100 }))],
    ["stamps", "cells stored twice", (w) => appendFileSync(w.cells, readFileSync(w.cells))],
    ["stamps", "a cell without a task", (w) => w.editTasks((tasks) => tasks.pop())],
    ["verdicts", "a flipped verdict", (w) => w.editCell("fact", "open", (cell) => set(cell, { outcome: "pass" }))],
    ["hashes", "an edited page", (w) => appendFileSync(page(w), "More.")],
    ["hashes", "other docs in a prompt", (w) => w.editCell("fact", "open", (_, call) => call.passages[0].end--)],
  ])("%s finds %s", async (name, _, plant) => {
    const workspace = copy();
    plant(workspace);
    const { code, failed } = await check(workspace.root);
    expect([code, failed]).toEqual([1, expect.arrayContaining([name])]);
  });

  test("verdicts of an older grader are a warning", async () => {
    const workspace = copy();
    workspace.editScan((scan) => set(scan.stamp, { grader: "0" }));
    workspace.editCell("fact", "open", (cell) => set(cell, { outcome: "pass" }));
    const { code, found } = await check(workspace.root);
    expect([code, found["older-grader"].length]).toEqual([0, 1]);
  });
});

describe("on imported results", () => {
  const results = (replicate, outcomes) =>
    outcomes.flatMap((outcome, at) => [
      { task: `t${at}`, replicate, condition: "closed", outcome: "fail" },
      { task: `t${at}`, replicate, outcome },
    ]);

  test("invalid-runs finds scoring code that lets an invalid run into the median", async () => {
    const workspace = tempWorkspace();
    storeCells(workspace, [...results(1, Array(5).fill("pass")), ...results(2, ["invalid", ...Array(4).fill("fail")])]);
    expect((await check(workspace.root)).failed).toEqual([]);
    const lax = vi.spyOn(runs, "isValidRun").mockReturnValue(true);
    const { failed } = await check(workspace.root).finally(() => lax.mockRestore());
    expect(failed).toEqual(["invalid-runs"]);
  });

  test("closed-book finds docs, and the warnings find empty answers and contained references", async () => {
    const workspace = tempWorkspace();
    storeCells(workspace, [
      { task: "leak", condition: "closed", doc: "The limit is 10.", answer: "10" },
      { task: "empty", outcome: "fail" },
      { task: "contains", outcome: "fail", expected: '["ten", "10"]', answer: "It is 10." },
      { task: "longer", outcome: "fail", expected: "10", answer: "It is 100." },
    ]);
    const { failed, found } = await check(workspace.root);
    expect(failed).toEqual(["closed-book"]);
    expect(found["empty-answers"].map(({ cell }) => cell)).toEqual(["acme|empty|m|open|1"]);
    expect(found["contains-reference"].map(({ cell }) => cell)).toEqual(["acme|contains|m|open|1"]);
  });

  test("a doc on every row is a warning", async () => {
    const workspace = tempWorkspace();
    storeCells(workspace, [{ condition: "closed", doc: "The page." }, { doc: "The page." }]);
    const { failed, found } = await check(workspace.root);
    expect([failed, found["doc-on-every-row"].length]).toEqual([[], 1]);
  });

  test("hashes finds an edited import and an edited audit frame", async () => {
    const { root } = tempWorkspace();
    writeFileSync(join(root, "r.csv"), "api,task,model,condition,passed\na,t,m,open,false\n");
    await docliftJson(root, ["import", join(root, "r.csv")]);
    await docliftJson(root, "audit sample a --design cell --frame failures --size 1 --seed 1".split(" "));
    const scan = join(root, "artifacts", "imported");
    const cells = join(
      scan,
      readdirSync(scan).find((name) => name.startsWith("cells")),
    );
    writeFileSync(cells, readFileSync(cells, "utf8").replace('"fail"', '"pass"'));
    appendFileSync(join(root, "audits", "a", "frame.jsonl"), "\n");
    expect((await check(root)).found.hashes).toHaveLength(2);
  });
});

test("the second comparison accepts reference requests and none of the wrong ones", () => {
  for (const { truth, fail } of CASES.filter((each) => each.truth.grader === "request")) {
    const parsed = truthSchema.parse(truth);
    expect(isPlainlyRight(rightAnswers(parsed)[0], parsed.expected)).toBe(true);
    expect(fail.filter((answer) => isPlainlyRight(answer, parsed.expected))).toEqual([]);
  }
});

test("the second comparison reads plain curl, and takes no path in a body for the URL", () => {
  const truth = { method: "GET", path: "/notices", required: { header: ["Key"], query: [], body: [] } };
  expect(isPlainlyRight('```sh\ncurl -H "Key: k" \\\n  "https://a.example/notices"\n```', truth)).toBe(true);
  expect(isPlainlyRight(`curl -X GET -H "Key: k" -d '{"url": "/notices"}'`, truth)).toBe(false);
});

describeShared("on Gorilla", () => {
  test("check lists the failed cells whose answer contains the reference call", async () => {
    const { root } = tempWorkspace();
    await docliftJson(root, ["import", sharedPath("data", "gorilla-apibench", "results-oracle.csv.gz")]);
    const marked = "outcome = 'fail' AND condition = 'open' AND attributes['answer_contains_expected'] = 'true'";
    const { rows } = await docliftJson(root, ["sql", `SELECT id FROM cells WHERE ${marked} ORDER BY id`]);
    const { code, found } = await check(root);
    expect([code, rows.length]).toEqual([0, 318]);
    expect(found["contains-reference"].map(({ cell }) => cell)).toEqual(rows.map(({ id }) => id));
  });
});
