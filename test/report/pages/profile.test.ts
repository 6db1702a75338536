import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { listAnalyses } from "../../../src/notebook/host/analyses.js";
import { buildReport } from "../../../src/report/publish/build.js";
import { openDatabase, sqlText } from "../../../src/snapshot/database.js";
import { doclift, docliftJson } from "../../support/cli.js";
import { serveExample, serveFolder } from "../../support/site.js";
import { tempFolder, tempWorkspace } from "../../support/workspace.js";
import { readSite } from "../sample.js";

const workspace = tempWorkspace();
const site = {};
const scan = (url, api) =>
  docliftJson(workspace.root, ["scan", url, "--api", api, "--model", "baseline", "--replicates", "1"]);

beforeAll(async () => {
  const docs = tempFolder();
  cpSync(join(import.meta.dirname, "../../../example/sites/tidewheel"), docs, { recursive: true });
  const { url } = await serveFolder(docs);
  await scan(url, "tidewheel");
  writeFileSync(
    join(docs, "AGENTS.md"),
    "# AGENTS.md\n\nAgents: read [the API reference](/) first, and send your key with each request.\n",
  );
  await scan(url, "tidewheel");
  await scan((await serveExample("glasshopper")).url, "shell");
  const lettered = listAnalyses(workspace).filter(({ name }) => name === "reliability" || name === "sensitivity");
  await buildReport(workspace, { analyses: () => lettered });
  Object.assign(site, readSite(workspace));
});

test("a profile has its signals with their fixes, its coverage, its gaps and its URLs", () => {
  const page = site["apis/tidewheel.md"];
  expect(page).toMatch(/\| llms\.txt \| absent \| .+ \| Publish .+ \|/);
  expect(page).toMatch(/Request coverage: \d+ request tasks/);
  expect(page).toMatch(/not asked.*no finding about the docs.*For `max-page-size`, doclift read more than one/s);
  expect(page).not.toMatch(/No statement of|## Gaps/);
  expect(page).toMatch(/reference\.html \| 200 /);
});

test("a profile and its JSON give each need's state and quote, and both quotes of a contradiction", () => {
  const page = site["apis/tidewheel.md"];
  const { needs, fixes } = JSON.parse(site["api/apis/tidewheel.json"]);
  const need = (id) => needs.find((each) => each.id === id);
  const limits = ["The rate limit is 90 requests per minute.", "The rate limit is 30 requests per minute."];
  expect(need("rate-limits").contradictions[0].quotes.map(({ quote }) => quote)).toEqual(limits);
  for (const quote of limits) expect(page.split("### Contradictions")[1].split("\n## ")[0]).toContain(quote);
  expect(need("base-url").evidence.quote).toContain("https://");
  expect(page).toMatch(/`base-url` \| stated \| where requests go.* \| “/);
  expect(page).toMatch(/Completeness: \*\*\d+\*\* \(on the \d+ of \d+ needs that were settled\)/);

  const undetermined = needs.filter(({ state }) => state === "undetermined").map(({ id }) => id);
  expect(undetermined).not.toEqual([]);
  expect(fixes.flatMap((fix) => fix.needs).filter((id) => undetermined.includes(id))).toEqual([]);
});

test("the published needs give the published completeness", async () => {
  const { connection, close } = await openDatabase(":memory:", {});
  const file = sqlText(join(workspace.root, "reports/api/needs.parquet"));
  const select = `SELECT scan, 100 * avg(share) AS completeness
    FROM (SELECT scan, avg(credit) AS share FROM ${file} GROUP BY scan, operation IS NULL) GROUP BY scan`;
  const rows = (await connection.runAndReadAll(select).finally(close)).getRowObjectsJson();
  const { scan, completeness } = JSON.parse(site["api/apis/tidewheel.json"]);
  expect(rows).toEqual([{ scan, completeness: expect.closeTo(completeness) }]);
});

test("each failed task stands beside its cited passage", async () => {
  const { failedTasks } = JSON.parse(site["api/apis/tidewheel.json"]);
  const { rows } = await docliftJson(workspace.root, ["sql", "SELECT DISTINCT task, quote FROM tasks"]);
  expect(failedTasks.length).toBeGreaterThan(0);
  for (const id of failedTasks) {
    const evidence = site["apis/tidewheel.md"].split(/^\*\*(?=`)/m).find((part) => part.startsWith(`\`${id}\``));
    expect(evidence).toContain(
      rows
        .find(({ task }) => task === id)
        .quote.split("\n")[0]
        .slice(0, 40)
        .trim(),
    );
  }
});

test("a rescan updates the profile, and its history stays", () => {
  const { history, score } = JSON.parse(site["api/apis/tidewheel.json"]);
  expect(history.map((each) => each.score)).toEqual([expect.closeTo(score - 3), score]);
  expect(site["apis/tidewheel.md"]).toMatch(/## History.*absent \| found/s);
});

test("unreachable docs get an F with the reason and the URLs tried", () => {
  expect(site["apis/shell.md"]).toMatch(/Grade: \*\*F\*\* \(docs-unreachable\).*JavaScript.*\/llms\.txt \| 404/s);
});

test("no page gives a letter for a score by baseline", () => {
  const rows = Object.entries(site).flatMap(([path, text]) =>
    path.endsWith(".md")
      ? text.split("\n").flatMap((line) => (/^\|.*tidewheel/.test(line) ? `${path} ${line}` : []))
      : [],
  );
  expect(rows.filter((row) => /\| [A-F](, [A-F])* \|/.test(row))).toEqual([]);
  expect(rows.filter((row) => row.startsWith("studies/") && row.includes("provisional"))).toHaveLength(2);
});

test("a failed check stops the report, and the last site stays", async () => {
  const pages = join(workspace.root, "corpus", "pages");
  const page = readdirSync(pages).find((name) => readFileSync(join(pages, name), "utf8").includes("page size"));
  appendFileSync(join(pages, page), "Altered.");
  const { code, stderr } = await doclift(workspace.root, ["report"]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/not published.*doclift check/s)]);
  expect(readSite(workspace)).toEqual(site);
});
