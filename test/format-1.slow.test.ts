// test/fixtures/format-1 is a workspace as the first release wrote it, with made-up results and simulated rulings.
// Every later release must open it whole. Never edit it, nor the values here: add a migration.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { doclift, docliftJson } from "./support/cli.js";
import { tempFolder } from "./support/workspace.js";

const FROZEN = join(import.meta.dirname, "fixtures", "format-1");

function copy() {
  const folder = tempFolder();
  cpSync(FROZEN, folder, { recursive: true });
  return folder;
}

test("every record opens, and gives the same scores and conclusion", async () => {
  const folder = copy();
  const run = (...args) => docliftJson(folder, args);
  const counts = {
    cells: 72,
    scans: 5,
    corpora: 2,
    pages: 1,
    receipts: 60,
    signals: 12,
    tasks: 31,
    gaps: 6,
    rulings: 4,
    scorecards: 2,
  };
  const select = Object.keys(counts).map((view) => `(SELECT count(*) FROM ${view}) AS ${view}`);
  expect((await run("sql", `SELECT ${select}`)).rows).toEqual([counts]);
  expect((await run("scores")).apis).toMatchObject([
    { api: "made|up", score: expect.closeTo(200 / 3), eligible: 6 },
    { api: "Kilnworks", score: 56, grade: "C", eligible: 15 },
    { api: "Glasshopper", status: "docs-unreachable", grade: "F" },
  ]);
  expect(await run("audit", "conclude", "first")).toMatchObject({ ruled: 4, errors: 3, errorRate: { estimate: 0.75 } });
  expect((await run("tasks", "Kilnworks")).tasks.map(({ id }) => id)).toContain("optional-field");
  expect((await run("study", "count")).cells).toBe(72);
});

test("it can be published and verified, with its audit still signed off", async () => {
  const folder = copy();
  expect((await docliftJson(folder, ["report"])).audits).toMatchObject([{ id: "first", standing: "signed-off" }]);
  expect((await doclift(folder, ["verify"])).code).toBe(0);
});

const RECORDS = readdirSync(FROZEN, { recursive: true }).filter((file) => /\.jsonl?$/.test(file));
const kindOf = (file) => file.replace(/^(corpus|artifacts\/_tasks|scorecards).*|^artifacts\/[^/]+/, "$1");

test.each([...new Map(RECORDS.map((file) => [kindOf(file), file])).values()])("a newer %s is refused", async (file) => {
  const folder = copy();
  const text = readFileSync(join(folder, file), "utf8");
  writeFileSync(join(folder, file), text.replace(/("format": ?)1/, "$12"));
  const { code, stdout, stderr } = await doclift(folder, ["report"]);
  expect([code > 0, stdout + stderr]).toEqual([true, expect.stringMatching(/format version 2|no longer has the hash/)]);
});
