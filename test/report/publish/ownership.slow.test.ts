import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { buildReport } from "../../../src/report/publish/build.js";
import { hashFile } from "../../../src/util/files.js";
import { doclift, docliftJson } from "../../support/cli.js";
import { storeCells, tempFolder } from "../../support/workspace.js";
import { concludedAudit, onlyStudies, readSite, sampleCells, sampleWorkspace, study } from "../sample.js";

const small = () => sampleWorkspace({ apis: ["acme", "beta"], settings: onlyStudies() });

function put({ root }, path, text = "mine") {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
  return join(root, path);
}

test("a report keeps every file that it did not write, and removes those that it no longer does", async () => {
  const workspace = small();
  const own = ["studies/draft.txt", "apis/.notes", "assets/img/logo.svg"];
  for (const path of own) put(workspace, `reports/${path}`);
  await docliftJson(workspace.root, ["report"]);
  rmSync(join(workspace.root, "artifacts/imported"), { recursive: true });
  storeCells(workspace, sampleCells(["acme"]));
  await docliftJson(workspace.root, ["report"]);
  const site = readSite(workspace);
  expect(own.map((path) => site[path])).toEqual(["mine", "mine", "mine"]);
  expect(Object.keys(site).filter((path) => path.includes("beta"))).toEqual([]);
  const { unverified } = await docliftJson(workspace.root, ["verify"]);
  expect(unverified.sort()).toEqual(["assets/img/logo.svg", "studies/draft.txt"]);
});

test.each(["index.html", "manifest.json", "apis", "index.html/inner.txt"])(
  "a report never replaces the user's %s",
  async (path) => {
    const workspace = small();
    put(workspace, `reports/${path}`, '{"name": "mine"}');
    const { code, stderr } = await doclift(workspace.root, ["report"]);
    expect([code, stderr]).toEqual([2, expect.stringContaining(`doclift's: ${path}.`)]);
    expect(readSite(workspace)).toEqual({ [path]: '{"name": "mine"}' });
  },
);

test("data that arrive during a report stop it", async () => {
  const workspace = small();
  const analyses = () => [study("slow", () => storeCells(workspace, sampleCells(["late"])))];
  await expect(buildReport(workspace, { analyses })).rejects.toThrow(
    "artifacts/imported/cells.jsonl changed while it was built",
  );
  expect(existsSync(join(workspace.root, "reports"))).toBe(false);
});

test("no --out replaces an input or a stored file, and each replaces its own last output", async () => {
  const workspace = small();
  const { root } = workspace;
  await concludedAudit(workspace);
  storeCells(workspace, sampleCells(["acme"]), { id: "later", createdAt: "2026-02-01T00:00:00Z" });
  const fame = put(workspace, "fame.html", "api,fame\nacme,1\nbeta,2\n");
  const card = put(workspace, "card.json", '{"dimensions": [{"name": "testing", "score": 1}]}');
  const link = join(tempFolder(), "link");
  symlinkSync(root, link, "junction");
  for (const [file, ...args] of [
    [fame, "study", "fame", "--fame", fame],
    [join(link, "card.json"), "delta", card, card],
    [put(workspace, "README.md", "# Delta airlines\n"), "delta", "acme"],
    [put(workspace, "older.json", '{\n  "dimensions": []\n}'), "delta", card, card],
    [join(root, "doclift.json"), "delta", "acme"],
    [join(root, "artifacts/later/cells.jsonl"), "delta", "acme"],
    [join(root, "sheet.csv"), "audit", "recheck", "first"],
  ]) {
    const before = hashFile(file);
    const { code, stderr } = await doclift(root, [...args, "--out", file]);
    expect([code, stderr, hashFile(file)]).toEqual([2, expect.stringContaining("would overwrite"), before]);
  }
  const notebook = put(workspace, "analyses/mine.js", 'export default { title: "Mine", run() {} };');
  const deltas = ["d.html", "d.md", "d.json", "d.txt"].flatMap((name) => [
    [name, "delta", "acme"],
    [name, "delta", card, card],
  ]);
  for (const [name, ...args] of [["page.html", "study", notebook], ...deltas]) {
    const out = join(tempFolder(), name);
    for (const _ of [1, 2]) await docliftJson(root, [...args, "--out", out]);
  }
});

test("a Parquet export replaces only an earlier export", async () => {
  const workspace = small();
  const folder = join(workspace.root, "tables[1]");
  for (const _ of [1, 2]) await docliftJson(workspace.root, ["snapshot", "--parquet", folder]);
  const own = put(workspace, "tables[1]/tasks.parquet");
  expect((await doclift(workspace.root, ["snapshot", "--parquet", folder])).stderr).toContain(
    "tasks.parquet is not marked",
  );
  expect(readFileSync(own, "utf8")).toBe("mine");
});

test("sql writes no file, not even the database's own", async () => {
  const { root } = small();
  const { path } = await docliftJson(root, ["snapshot"]);
  const before = hashFile(path);
  for (const query of [
    `COPY (SELECT 1) TO '${path}' (USE_TMP_FILE false)`,
    `SELECT 1; EXPLAIN ANALYZE COPY (SELECT 1) TO '${path}.wal' (USE_TMP_FILE false)`,
    `EXPORT DATABASE '${path}.tmp/'`,
    "RESET disabled_filesystems",
  ]) {
    expect((await doclift(root, ["sql", query])).stderr).toContain("The snapshot is read-only");
  }
  expect([hashFile(path), existsSync(`${path}.wal`), existsSync(`${path}.tmp`)]).toEqual([before, false, false]);
});
