import { mkdirSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readCells, scanPath } from "../../src/records/artifacts.js";
import { cellId } from "../../src/records/ids.js";
import { makeStamp } from "../../src/records/scan.js";
import { withSnapshot } from "../../src/snapshot/snapshot.js";
import { tempWorkspace } from "../support/workspace.js";

const keyOf = (task) => ({ api: "a|%", task, model: "m", condition: "open", replicate: 1 });

function store(workspace, scan, files, regrades) {
  mkdirSync(scanPath(workspace, scan), { recursive: true });
  for (const [at, cells] of files.entries()) {
    const lines = cells.map(({ task, round, ...cell }) => {
      return `${JSON.stringify({ format: 1, scan, ...keyOf(task), ...(round > 1 && { round }), ...cell })}\n`;
    });
    writeFileSync(scanPath(workspace, scan, `cells-${at}.jsonl`), lines.join(""));
  }
  for (const [at, own] of regrades.entries()) {
    const verdicts = own.map(({ task, ...verdict }) => ({ cell: cellId(keyOf(task)), before: "fail", ...verdict }));
    // From 9 on, since the order of file names is not that of numbers.
    const record = { format: 1, scan, number: at + 9, createdAt: "2026-01-01T00:00:00Z", stamp: makeStamp("docs") };
    writeFileSync(scanPath(workspace, scan, `regrade-${at + 9}.json`), JSON.stringify({ ...record, verdicts }));
  }
}

test("the highest round stands, under its last regrade, and copies that disagree are invalid", () => {
  const workspace = tempWorkspace();
  const verdict = (task, round, outcome) => ({ task, round, outcome, extracted: null, reason: "again" });
  const cells = [
    { task: "asked again", round: 2, outcome: "pass" },
    { task: "asked again", round: 1, outcome: "invalid" },
    { task: "regraded", round: 1, outcome: "fail", unreadable: true },
    { task: "disputed", round: 1, outcome: "fail" },
    { task: "copied", round: 1, outcome: "fail" },
  ];
  const copies = [{ ...cells[3], outcome: "pass" }, cells[4]];
  const regrades = [
    [verdict("asked again", 1, "fail"), verdict("regraded", 1, "invalid")],
    [verdict("regraded", 1, "pass")],
  ];
  store(workspace, "s", [cells, copies], regrades);
  expect(
    [...readCells(workspace, "s").values()].map(({ task, outcome, unreadable }) => [task, outcome, unreadable]),
  ).toEqual([
    ["asked again", "pass", undefined],
    ["regraded", "pass", undefined],
    ["disputed", "invalid", undefined],
    ["copied", "fail", undefined],
  ]);
});

test("the cells view and readCells agree on which cell and verdict stand", async () => {
  const shared = {
    task: fc.constantFrom("t", "u|", "v%7C"),
    round: fc.integer({ min: 1, max: 3 }),
    outcome: fc.constantFrom("pass", "fail", "invalid"),
  };
  const said = (answer) => ({
    reason: `of ${answer}`,
    ...(answer === "?" ? { unreadable: true } : { extracted: answer }),
  });
  const answer = fc.constantFrom("x", "y", "?");
  const cell = fc.tuple(fc.record(shared), answer).map(([own, text]) => ({ ...own, answer: text, ...said(text) }));
  const verdict = fc
    .tuple(fc.record(shared), answer)
    .map(([own, text]) => ({ ...own, extracted: null, ...said(text) }));
  const scan = fc.tuple(
    fc.array(fc.array(cell, { minLength: 1, maxLength: 6 }), { minLength: 1, maxLength: 3 }),
    fc.array(fc.array(verdict, { maxLength: 4 }), { maxLength: 3 }),
  );
  // One snapshot holds every case, each as a scan of its own.
  const workspace = tempWorkspace();
  const scans = fc.sample(scan, { seed: 1, numRuns: 200 });
  for (const [at, [files, regrades]] of scans.entries()) store(workspace, `s${at}`, files, regrades);
  const rows = await withSnapshot(workspace, (snapshot) => snapshot.query("FROM cells"));
  const shown = ({ task, round, outcome, answer, extracted, reason, error, unreadable }) =>
    JSON.stringify([task, round ?? 1, outcome, answer, extracted, reason, error, unreadable ?? false]);
  for (const at of scans.keys()) {
    const own = rows.filter((row) => row.scan === `s${at}`);
    expect(own.map(shown).sort()).toEqual([...readCells(workspace, `s${at}`).values()].map(shown).sort());
  }
  expect(rows.filter(({ error }) => error).length).toBeGreaterThan(20);
  expect(rows.filter((row) => row.outcome !== row.first_outcome).length).toBeGreaterThan(20);
});
