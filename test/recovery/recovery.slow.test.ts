import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readCells } from "../../src/records/artifacts.js";
import { openWorkspace } from "../../src/records/workspace.js";
import { toCsv } from "../../src/util/csv.js";
import { docliftJson } from "../support/cli.js";
import { modelServer } from "../support/model-server.js";
import { serveExample } from "../support/site.js";
import { tempFolder, tempWorkspace } from "../support/workspace.js";
import { copyOf, runWithFault, underFaults } from "./faults.js";

// `npm run slow-test` kills each of the five commands a few times; .ci/run makes it 20 times each.
const kills = Number(process.env.DOCLIFT_KILLS ?? 3);
const STRUCK = { killed: kills, full: 2 };
const TIMEOUT = 120_000 + kills * 30_000;
const STUDIES = ["lift", "calibration", "reliability", "sensitivity", "tasks", "experiments", "degrade"];

const files = tempFolder();
const rows = async (folder, sql) => (await docliftJson(folder, ["sql", sql])).rows;
const countOf = async (folder, from) => (await rows(folder, `SELECT count(*) AS n FROM ${from}`))[0].n;

/** Twenty cells of one API, of which three fail open-book. */
function resultsFile(api) {
  const cells = Array.from({ length: 20 }, (_, at) => {
    const condition = at < 10 ? "closed" : "open";
    return { api, task: `t${at % 10}`, model: "m", condition, passed: at > 12 };
  });
  writeFileSync(join(files, `${api}.csv`), toCsv(Object.keys(cells[0]), cells));
  return join(files, `${api}.csv`);
}

function sheetFile(tasks) {
  const sheet = tasks.map((task) => ({ cell: `first|${task}|m|open|1`, ruling: "doc-failure" }));
  writeFileSync(join(files, `${tasks}.csv`), toCsv(["cell", "ruling"], sheet));
  return join(files, `${tasks}.csv`);
}

let folder;
let site;
let model;
beforeAll(async () => {
  folder = tempWorkspace({ studies: Object.fromEntries(STUDIES.map((name) => [name, false])) }).root;
  await docliftJson(folder, ["import", resultsFile("first")]);
  // Each reply is numbered, so that an answer asked twice would show.
  [site, model] = await Promise.all([serveExample("kilnworks"), modelServer(() => `Reply ${model.calls.length}`)]);
});
afterAll(() => Promise.all([site.close(), model.close()]));

test("an import is stored whole or not at all", { timeout: TIMEOUT }, async () => {
  const args = ["import", resultsFile("second"), resultsFile("third")];
  const examine = async (copy) => {
    expect([20, 60]).toContain(await countOf(copy, "cells"));
    await docliftJson(copy, args);
    expect(await countOf(copy, "cells")).toBe(60);
  };
  expect(await underFaults({ folder, args, kills, examine })).toEqual(STRUCK);
});

test("a snapshot recovers", { timeout: TIMEOUT }, async () => {
  const prepare = async (copy) => {
    await docliftJson(copy, ["snapshot"]);
    await docliftJson(copy, ["import", resultsFile("second")]);
  };
  const examine = async (copy) => expect(await countOf(copy, "cells")).toBe(40);
  expect(await underFaults({ folder, args: ["snapshot"], kills, prepare, examine })).toEqual(STRUCK);
});

test("a scan resumes with every stored answer, and has each cell once", { timeout: TIMEOUT }, async () => {
  const args = ["scan", site.url, "--api", "kilnworks", "--model", model.spec, "--replicates", "2"];
  const answersIn = async (copy) => {
    const scans = await rows(copy, "SELECT scan FROM scans WHERE kind = 'scan'");
    return new Map(
      scans.flatMap(({ scan }) => [...readCells(openWorkspace(copy), scan)].map(([id, c]) => [id, c.answer])),
    );
  };
  const examine = async (copy, whole) => {
    const before = await answersIn(copy);
    await docliftJson(copy, args);
    const after = await answersIn(copy);
    expect([...before].filter(([id, answer]) => after.get(id) !== answer)).toEqual([]);
    expect(await countOf(copy, "stored_cells")).toBe(await countOf(whole, "stored_cells"));
    expect((await docliftJson(copy, ["check"])).passed).toBe(true);
  };
  expect(await underFaults({ folder, args, kills, examine })).toEqual(STRUCK);
});

test("a sheet is taken whole or not at all, and earlier rulings stay", { timeout: TIMEOUT }, async () => {
  const audited = copyOf(folder);
  await docliftJson(audited, "audit sample a --design cell --size 3 --seed 1".split(" "));
  await docliftJson(audited, ["audit", "rule", "a", sheetFile(["t0"]), "--auditor", "first"]);
  const args = ["audit", "rule", "a", sheetFile(["t1", "t2"]), "--auditor", "first"];
  const examine = async (copy) => {
    expect([1, 3]).toContain(await countOf(copy, "rulings"));
    await docliftJson(copy, args);
    expect(await docliftJson(copy, ["audit", "conclude", "a"])).toMatchObject({ ruled: 3, errors: 0 });
  };
  expect(await underFaults({ folder: audited, args, kills, examine })).toEqual(STRUCK);
});

test("a report is the old site or the new one, never part of each", { timeout: TIMEOUT }, async () => {
  const published = copyOf(folder);
  await docliftJson(published, ["report"]);
  await docliftJson(published, ["import", resultsFile("second")]);
  const siteOf = (root) =>
    ["index.html", "api/index.json", "llms.txt", "sitemap.xml"].map((name) =>
      readFileSync(join(root, "reports", name), "utf8"),
    );
  const examine = async (copy, whole) => {
    // Two folders cannot be swapped in one step, so for an instant there is none.
    if (existsSync(join(copy, "reports"))) expect([siteOf(published), siteOf(whole)]).toContainEqual(siteOf(copy));
    await docliftJson(copy, ["report"]);
    expect(siteOf(copy)).toEqual(siteOf(whole));
  };
  expect(await underFaults({ folder: published, args: ["report"], kills, examine })).toEqual(STRUCK);
});

test("commands at once all succeed, and lose nothing", async () => {
  const copy = copyOf(folder);
  const scan = ["scan", site.url, "--api", "kilnworks", "--model", model.spec, "--replicates", "1"];
  const commands = [
    ["import", resultsFile("second")],
    ["import", resultsFile("third")],
    scan,
    ["scores"],
    ["study", "fame"],
  ];
  const results = await Promise.all(commands.map((args) => runWithFault(copy, args)));
  expect(results.filter(({ code }) => code !== 0)).toEqual([]);
  expect(await countOf(copy, "cells WHERE scan = 'imported'")).toBe(60);
  expect((await docliftJson(copy, ["check"])).passed).toBe(true);
});
