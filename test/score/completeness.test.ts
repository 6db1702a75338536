import { beforeAll, expect, test } from "vitest";
import { freezeResults, thawResults } from "../../src/audit/design/frozen.js";
import { resultsFromCells } from "../../src/score/results.js";
import { scoreApi } from "../../src/score/score.js";
import { scoreInterval } from "../../src/study/score-interval.js";
import { doclift, docliftJson } from "../support/cli.js";
import { need, setNeeds } from "../support/needs.js";
import { serveExample } from "../support/site.js";
import { tempWorkspace } from "../support/workspace.js";

const options = { model: "m" };
const cells = [..."ppppf"].flatMap((letter, at) => [
  { task: `t${at}`, model: "m", replicate: 1, condition: "closed", outcome: "fail" },
  { task: `t${at}`, model: "m", replicate: 1, condition: "open", outcome: letter === "p" ? "pass" : "fail" },
]);
const resultsWith = (parts) => ({ ...resultsFromCells("acme", "s", cells), ...parts });

test.each([
  [{ discovery: 50, completeness: 50 }, 43],
  [{ discovery: 50, completeness: 0 }, 15],
  [{ discovery: 50, completeness: null }, 71],
  [{ discovery: 50 }, 71],
  [{ completeness: 25 }, 20],
])("comprehension of 80 with %o scores %d", (parts, score) => {
  expect(scoreApi(resultsWith(parts), options)).toMatchObject({ comprehension: 80, score: expect.closeTo(score) });
});

test("the interval and an audit's frozen results keep the factor", () => {
  const results = resultsWith({ discovery: 50, completeness: 50 });
  const score = scoreApi(results, options);
  // Wilson's interval for 4 of 5 is 37.55% to 96.38%.
  expect(scoreInterval({ results, score }, options)).toEqual({
    low: expect.closeTo(15 + 0.35 * 37.55, 1),
    high: expect.closeTo(15 + 0.35 * 96.38, 1),
  });
  expect(scoreApi(thawResults("acme", "s", freezeResults(results)), options).score).toBe(score.score);
});

let root;
beforeAll(async () => {
  ({ root } = tempWorkspace());
  const site = await serveExample("kilnworks");
  await docliftJson(root, ["scan", site.url, "--api", "Kilnworks", "--model", "baseline", "--replicates", "1"]);
});

test("a scan's needs reach its score, SQL and the terminal", async () => {
  setNeeds(root, undefined);
  const [before] = (await docliftJson(root, ["scores"])).apis;
  expect(before).toMatchObject({ surface: "plain-fetch", completeness: null });
  expect(before.score).toBeCloseTo(0.3 * before.discovery + 0.7 * before.comprehension);

  setNeeds(root, [
    need("auth", "stated"),
    need("rate-limits", "missing"),
    need("pagination", "not-applicable"),
    need("example", "undetermined"),
    need("meanings", "stated", { operation: "GET /a", share: 0.2, lacking: ["q"] }),
  ]);
  const [after] = (await docliftJson(root, ["scores"])).apis;
  expect(after.completeness).toBeCloseTo(35);
  expect(after.score).toBeCloseTo(0.3 * before.discovery + 0.7 * before.comprehension * 0.35);
  expect((await doclift(root, ["scores"])).stdout).toContain("Completeness");
  const sql = "SELECT need, credit, completeness FROM needs JOIN scores USING (scan, api) ORDER BY position";
  const { stdout } = await doclift(root, ["sql", sql, "--csv"]);
  expect(stdout.trim().split(/\r?\n/).slice(1)).toEqual([
    "auth,1,35",
    "rate-limits,0,35",
    "pagination,,35",
    "example,,35",
    "meanings,0.2,35",
  ]);
});
