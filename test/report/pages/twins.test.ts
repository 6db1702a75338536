import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { buildReport } from "../../../src/report/publish/build.js";
import { openDatabase, sqlText } from "../../../src/snapshot/database.js";
import { twinnedCells } from "../../score/twinned.js";
import { storeCells, tempWorkspace } from "../../support/workspace.js";

const APIS = {
  acme: { "m closed": "ppppppff ffffff", "m open": "pppppppp ppppff" },
  // Stopped before any twin was asked with the docs, and before two had a valid answer without.
  beta: { "m closed": "ppppppfi ffffii", "m open": "pppppppp" },
};

let folder;
const page = (path) => readFileSync(join(folder, path), "utf8");
beforeAll(async () => {
  const workspace = tempWorkspace();
  storeCells(
    workspace,
    Object.entries(APIS).flatMap(([api, runs]) => twinnedCells(runs).map((cell) => ({ ...cell, api }))),
  );
  await buildReport(workspace, { analyses: () => [] });
  folder = join(workspace.root, "reports");
}, 120_000);

test("the published cells give the published fame", async () => {
  const { connection, close } = await openDatabase(":memory:", {});
  const select = `SELECT avg((standing = 'known')::INTEGER) FROM ${sqlText(join(folder, "api/cells.parquet"))}
    WHERE api = 'acme' AND condition = 'closed' AND twin_of IS NULL`;
  const reader = await connection.runAndReadAll(select).finally(close);
  expect([reader.value(0, 0), JSON.parse(page("api/apis/acme.json")).fame]).toEqual([0.75, 0.75]);
});

test("the ranking says that twins count, and the download how many", () => {
  expect(page("index.md")).toContain("masked twins");
  expect(JSON.parse(page("api/index.json")).apis.find(({ api }) => api === "acme")).toMatchObject({
    eligible: 8,
    twins: 6,
  });
});

test("a profile counts originals and twins apart, also before a twin is answered with the docs", () => {
  const profile = page("apis/beta.md");
  expect(profile).toContain("1 eligible, 6 known without the docs, 1 without a valid closed-book answer");
  expect(profile).toMatch(/Masked twins.*4 eligible.*; 2 without a valid closed-book answer/);
  expect(profile).not.toContain("Passes with the docs");
});
