import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { beforeAll, expect, test } from "vitest";
import { z } from "zod";
import { verdict } from "../../../src/notebook/public.js";
import { buildReport } from "../../../src/report/publish/build.js";
import { openDatabase, sqlText } from "../../../src/snapshot/database.js";
import { docliftJson } from "../../support/cli.js";
import { serveFolder } from "../../support/site.js";
import { tempWorkspace } from "../../support/workspace.js";
import { concludedAudit, readSite, sampleWorkspace, study } from "../sample.js";

const workspace = sampleWorkspace({ apis: ["acme", "beta", "=1+1"], settings: { instrument: { grades: { A: 90 } } } });
const folder = join(workspace.root, "reports");
const site = {};

beforeAll(async () => {
  await concludedAudit(workspace);
  await buildReport(workspace, { analyses: () => [study("one", ({ show }) => show(verdict("It holds")))] });
  Object.assign(site, readSite(workspace));
});

async function parquet(select, file) {
  const { connection, close } = await openDatabase(":memory:", {});
  const reader = await connection.runAndReadAll(select.replace("FILE", sqlText(join(folder, file)))).finally(close);
  return reader.getRowObjectsJson();
}

test("the index is the same in JSON, CSV, Parquet and the scores command", async () => {
  const { apis } = JSON.parse(site["api/index.json"]);
  const scores = await docliftJson(workspace.root, ["scores"]);
  expect(apis.map(({ api, score }) => [api, score])).toEqual(scores.apis.map(({ api, score }) => [api, score]));
  for (const { low, score, high } of apis) expect(low < score && score < high).toBe(true);
  expect(await parquet("SELECT * EXCLUDE (model, simulated) FROM FILE", "api/index.parquet")).toEqual(apis);
  const rows = parse(site["api/index.csv"], { columns: true });
  expect(rows.map(({ score }) => Number(score))).toEqual(apis.map(({ score }) => score));
  expect(rows.map(({ api }) => api)).toEqual(["acme", "beta", "'=1+1"]);
});

test("the published cells give the published scores", async () => {
  const select = `SELECT api, 100 * avg((outcome = 'pass')::INTEGER) AS score FROM FILE
    WHERE condition = 'open' AND standing = 'eligible' GROUP BY api ORDER BY score DESC`;
  const { apis } = JSON.parse(site["api/index.json"]);
  expect(await parquet(select, "api/cells.parquet")).toEqual(
    apis.map(({ api, score }) => ({ api, score: expect.closeTo(score) })),
  );
});

test.each([
  ["index", "api/index.json"],
  ["profile", "api/apis/acme.json"],
  ["study", "api/studies/one.json"],
  ["audit", "api/audits/first.json"],
])("the published schema of the %s accepts %s", (name, path) => {
  const schema = z.fromJSONSchema(JSON.parse(site[`api/schemas/${name}.json`]));
  expect(schema.safeParse(JSON.parse(site[path])).error).toBeUndefined();
  expect(schema.safeParse({ ...JSON.parse(site[path]), notices: 1 }).success).toBe(false);
});

test("the method is written from the settings in force", () => {
  expect(site["method.md"]).toContain("A from 90");
  expect(site["method.md"]).toContain("| grades.A | 90 | 85 |");
});

test("every page has a mirror and is in the sitemap, and the mirrors' links lead somewhere", () => {
  for (const path of Object.keys(site).filter((each) => each.endsWith(".html"))) {
    expect(site[path.replace(/html$/, "md")]).toMatch(/^# /);
    expect(site["sitemap.xml"]).toContain(`<loc>${path}</loc>`);
  }
  for (const path of Object.keys(site).filter((each) => /\.(md|txt)$/.test(each))) {
    for (const [, target] of site[path].matchAll(/\]\((?!https?:)([^)#]+)/g)) {
      expect(Object.keys(site), path).toContain(join(path, "..", target));
    }
  }
});

test.each(["/", "/some/project/"])("served at %s, it shows doclift fetch every signal but MCP", async (under) => {
  const { url } = await serveFolder(folder, under);
  const { status, discovery } = await docliftJson(tempWorkspace().root, ["fetch", url, "--api", "self"]);
  const lacking = Object.entries(discovery.signals).filter(([, { state }]) => state !== "found");
  expect([status, lacking.map(([name]) => name)]).toEqual(["ok", ["mcp"]]);
});

test("with a site URL the sitemap and the OpenAPI server are absolute", async () => {
  const hosted = sampleWorkspace({ settings: { siteUrl: "https://example.com/index" } });
  await buildReport(hosted);
  const files = readSite(hosted);
  expect(files["sitemap.xml"]).toContain("<loc>https://example.com/index/apis/acme.html</loc>");
  expect(JSON.parse(files["openapi.json"]).servers).toEqual([{ url: "https://example.com/index" }]);
});
