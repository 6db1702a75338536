import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { docliftJson } from "../support/cli.js";
import { scannedExample } from "../support/scanned.js";

test("regrade adds the verdicts that changed, keeps the old ones, and moves the score", async () => {
  const workspace = (await scannedExample("kilnworks"))();
  const run = (...args) => docliftJson(workspace.root, args);
  const comprehension = async () => (await run("scores")).apis[0].comprehension;
  // As an older grader would have left it: a right answer, failed.
  workspace.editScan((scan) => Object.assign(scan.stamp, { grader: "0" }));
  workspace.editCell("request", "open", (_, call, task) => Object.assign(call, { reply: `ANSWER: ${task.reference}` }));
  const stored = readFileSync(workspace.cells, "utf8");

  expect((await run("regrade", "--dry-run")).changed).toBe(1);
  expect(await comprehension()).toBe(0);

  expect(await run("regrade")).toMatchObject({ changed: 1, changes: [{ before: "fail", outcome: "pass" }] });
  expect(await comprehension()).toBeGreaterThan(0);
  expect((await run("sql", "SELECT first_outcome FROM cells WHERE outcome = 'pass'")).rows).toEqual([
    { first_outcome: "fail" },
  ]);
  expect(readFileSync(workspace.cells, "utf8")).toBe(stored);
  expect((await run("regrade")).changed).toBe(0);
  expect((await run("check")).checks.find(({ name }) => name === "older-grader").findings).toEqual([]);
});
