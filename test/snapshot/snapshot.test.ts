import { appendFileSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { scanPath } from "../../src/records/artifacts.js";
import { cellId } from "../../src/records/ids.js";
import { initWorkspace } from "../../src/records/workspace.js";
import { openDatabase } from "../../src/snapshot/database.js";
import { refreshSnapshot } from "../../src/snapshot/refresh.js";
import { withSnapshot } from "../../src/snapshot/snapshot.js";
import * as release from "../../src/util/package.js";
import { doclift, docliftJson } from "../support/cli.js";
import { cell, storeCells, tempFolder, tempWorkspace } from "../support/workspace.js";

const query = (workspace, sql) => withSnapshot(workspace, (snapshot) => snapshot.query(sql));

function twoCells(workspace = tempWorkspace()) {
  storeCells(workspace, [{ task: "a", attributes: { team: "x" } }, { task: "b" }]);
  return workspace;
}

test("only changed files are loaded, and deleted ones leave", async () => {
  const workspace = twoCells();
  expect(await refreshSnapshot(workspace)).toMatchObject({ cells: 2, loaded: 2 });
  expect(await refreshSnapshot(workspace)).toMatchObject({ cells: 2, loaded: 0 });
  storeCells(workspace, [{ task: "c" }]);
  expect(await refreshSnapshot(workspace)).toMatchObject({ cells: 3, loaded: 1 });
  storeCells(workspace, [{ task: "a" }], { id: "other" });
  rmSync(scanPath(workspace, "imported"), { recursive: true });
  expect(await query(workspace, "SELECT scan, task FROM cells")).toEqual([{ scan: "other", task: "a" }]);
});

test.each([
  ["deleted", (path) => rmSync(path)],
  ["overwritten", (path) => writeFileSync(path, "not a database")],
])("a database that was %s is rebuilt", async (_, damage) => {
  const workspace = twoCells();
  damage((await refreshSnapshot(workspace)).path);
  expect(await query(workspace, "SELECT count(*) AS n FROM cells")).toEqual([{ n: 2 }]);
});

test("what another release loaded is loaded again", async () => {
  const workspace = twoCells();
  vi.spyOn(release, "packageVersion").mockReturnValue("0.0.1");
  await refreshSnapshot(workspace).finally(() => vi.restoreAllMocks());
  expect(await refreshSnapshot(workspace)).toMatchObject({ cells: 2, loaded: 2 });
});

test("a torn last line is left out", async () => {
  const workspace = twoCells();
  storeCells(workspace, [{ task: "c" }], { id: "other" });
  appendFileSync(scanPath(workspace, "imported", "cells.jsonl"), '{"format":1,"scan":"imp');
  expect(await query(workspace, "SELECT task, attributes FROM cells ORDER BY task")).toEqual([
    { task: "a", attributes: { team: "x" } },
    { task: "b", attributes: null },
    { task: "c", attributes: null },
  ]);
});

test.each([
  [{ outcome: "maybe" }, /cells\.jsonl, line 3: outcome/],
  [{ task: undefined }, /cells\.jsonl, line 3: task/],
  [{ format: 2 }, /line 3 has format version 2/],
])("the stored fault %o is named by file and line", async (fields, message) => {
  const workspace = twoCells();
  appendFileSync(scanPath(workspace, "imported", "cells.jsonl"), `${JSON.stringify(cell(fields))}\n`);
  await expect(refreshSnapshot(workspace)).rejects.toThrow(message);
});

test("the last round of a cell stands, under the id that audits use", async () => {
  const workspace = tempWorkspace();
  const key = { api: "a|b", task: "5%" };
  storeCells(workspace, [
    { ...key, outcome: "invalid" },
    { ...key, outcome: "fail", round: 3 },
    { ...key, outcome: "invalid", round: 2 },
  ]);
  expect(await query(workspace, "SELECT id, outcome FROM cells")).toEqual([{ id: cellId(cell(key)), outcome: "fail" }]);
});

test("an open snapshot keeps its moment while another command refreshes", async () => {
  const workspace = twoCells();
  await withSnapshot(workspace, async (earlier) => {
    storeCells(workspace, [{ task: "c" }]);
    expect(await query(workspace, "SELECT count(*) AS n FROM cells")).toEqual([{ n: 3 }]);
    expect(await earlier.query("SELECT count(*) AS n FROM cells")).toEqual([{ n: 2 }]);
  });
});

test("the hash follows content, not the folder's name", async () => {
  const hash = (workspace) => withSnapshot(workspace, async (snapshot) => snapshot.hash());
  const odd = twoCells(initWorkspace(join(tempFolder(), "it's [a]=b é😀")));
  const plain = twoCells();
  expect(await hash(odd)).toBe(await hash(plain));
  storeCells(odd, [{ task: "c" }]);
  expect(await hash(odd)).not.toBe(await hash(plain));
  expect((await refreshSnapshot(odd)).cells).toBe(3);
});

test("sql prints plain JSON values and CSV, and knows the scores", async () => {
  const { root } = twoCells();
  const sql = "SELECT count(*) AS n, 1.5 AS d, any_value(status) AS status FROM scores JOIN standings USING (api)";
  expect((await docliftJson(root, ["sql", sql])).rows).toEqual([{ n: 2, d: 1.5, status: "unguarded" }]);
  expect((await doclift(root, ["sql", sql, "--csv"])).stdout).toBe("n,d,status\n2,1.5,unguarded\n");
});

test("the views export as Parquet that another database reads", async () => {
  const folder = join(tempFolder(), "it's new");
  const { parquet } = await docliftJson(twoCells().root, ["snapshot", "--parquet", folder]);
  expect(parquet).toEqual(
    expect.arrayContaining(["cells", "scans", "tasks"].map((view) => join(folder, `${view}.parquet`))),
  );
  const { connection, close } = await openDatabase(":memory:", {});
  const read = await connection.runAndReadAll("SELECT task FROM read_parquet($1) ORDER BY ALL", [
    join(folder, "cells.parquet"),
  ]);
  close();
  expect(read.getRows()).toEqual([["a"], ["b"]]);
});

test("sql cannot write, nor reach files", async () => {
  const { root } = twoCells();
  const out = join(root, "out.csv");
  for (const sql of [
    "DELETE FROM stored_cells",
    "SELECT 1; DROP VIEW cells",
    `COPY cells TO '${out}'`,
    `FROM read_text('${join(root, "doclift.json")}')`,
    "SET enable_external_access = true",
  ]) {
    const { code, stderr } = await doclift(root, ["sql", sql]);
    expect([code, stderr], sql).toEqual([2, expect.stringContaining("read-only")]);
  }
  expect(existsSync(out)).toBe(false);
  expect((await docliftJson(root, ["snapshot"])).cells).toBe(2);
});
