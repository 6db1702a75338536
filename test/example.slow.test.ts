import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { doclift, docliftJson } from "./support/cli.js";
import { tempFolder } from "./support/workspace.js";

const root = join(import.meta.dirname, "..");

const folder = tempFolder();
const read = (...parts) => readFileSync(join(folder, "reports", ...parts), "utf8");
let printed: string;

beforeAll(async () => {
  for (const name of ["doclift.json", "corpus", "artifacts", "audits"]) {
    cpSync(join(root, name), join(folder, name), { recursive: true });
  }
  printed = (await promisify(execFile)(process.execPath, [join(root, "dist/scripts/example/start.js"), folder])).stdout;
}, 300_000);

test("npm start publishes the recorded run, and the simulation apart from it and labelled", () => {
  expect(printed).toContain(join(folder, "reports", "index.html"));
  expect(JSON.parse(read("api", "index.json")).apis).toHaveLength(14);
  expect(read("audits", "example.html")).toContain("model-labelled");
  const simulated = readdirSync(join(folder, "reports", "simulated"), { recursive: true }).filter((f) =>
    f.endsWith(".html"),
  );
  expect(simulated.length).toBeGreaterThan(196);
  expect(simulated.filter((page) => !read("simulated", page).includes("Simulated data"))).toEqual([]);
});

test("the best docs rank first, and those that say least rank last", () => {
  const { apis } = JSON.parse(read("api", "index.json"));
  const docs = apis.filter(({ surface }) => surface === "plain-fetch");
  const firm = docs.filter(({ score, provisional }) => score !== null && provisional.length === 0);
  expect([firm[0].api, firm.at(-1).api]).toEqual(["Lanternpost", "Nettlemail"]);
});

test("the MCP server and the command-line tool are ranked apart, and lose points for their flaws", async () => {
  const { apis } = await docliftJson(folder, ["scores"]);
  const needsOf = (surface) => apis.find((each) => each.surface === surface).fixes.map(({ need }) => need);
  expect(needsOf("mcp")).toEqual(expect.arrayContaining(["hints", "recovery", "meanings"]));
  expect(needsOf("cli")).toEqual(expect.arrayContaining(["exit-codes", "no-prompts", "meanings"]));
  expect(printed).toMatch(/MCP servers\n.*\n.*\nLanternpost +A[\s\S]*Command-line tools\n.*\n.*\nKilnworks +C +69\.9/);
  expect(read("apis", "kilnworks-b82b0f52.cli.md")).toMatch(/× completeness 69\.9\d+%/);
});

test("a sample of needs says of no grade that it stands", () => {
  expect(read("audits", "example.md")).toMatch(/Kilnworks.*not overturned/);
  expect(read("audits", "example.md")).not.toMatch(/\bstands\W*\|$/m);
});

test("the terminal and the front page show the fix, the delta and the audit that the commands give", async () => {
  const { apis } = await docliftJson(folder, ["scores"]);
  const [gap] = apis
    .filter(({ provisional }) => provisional.length === 0)
    .flatMap(({ api, fixes }) => fixes.filter(({ needs }) => needs.length > 0).map((fix) => ({ api, ...fix })))
    .sort((a, b) => b.points - a.points);
  const [{ before, after, change }] = (await docliftJson(folder, ["delta", "Kilnworks"])).apis;
  const { needs } = JSON.parse(readFileSync(join(folder, "audits", "example", "conclusion.json"), "utf8"));
  const wanted = [
    `${gap.api}: ${gap.title} (+${gap.points.toFixed(1)} points)`,
    `Kilnworks: from ${before.score.toFixed(1)} to ${after.score.toFixed(1)} (+${change.toFixed(1)})`,
    "Show the shape of an error",
    `from ${needs.ruled} ruled needs`,
    "model-labelled",
  ];
  const [aboveRanking] = read("index.html")
    .replace(/<(?!h2)[^>]*>/g, "")
    .split("<h2");
  for (const screen of [printed.replace(/\s+/g, " "), aboveRanking]) {
    for (const text of wanted) expect(screen).toContain(text);
  }
});

test("the terminal marks the overturned grade, and the note on Plainrest stays with its audit", () => {
  expect(printed.match(/^\w+ +\w overturned/gm)).toEqual([expect.stringMatching(/^Mossgraph +D/)]);
  const pages = ["audits/example.md", "index.md", "studies.md", "apis/mossgraph-b4cc3c6d.md"].map((page) => read(page));
  const noted = [...pages, printed.replace(/\s+/g, " ")].map((text) => text.includes("provisional for Plainrest"));
  expect(noted).toEqual([true, false, false, false, false]);
});

test("the README's excerpts are what the example prints", async () => {
  const scan = "scan http://127.0.0.1:4106/ --api Nettlemail --collect --replicates 1";
  const models = "--model exchange:reader --author exchange:author";
  // In a copy, since a scan may write to the workspace that the next test verifies.
  const copy = tempFolder();
  for (const name of ["doclift.json", "corpus", "artifacts"]) {
    cpSync(join(root, name), join(copy, name), { recursive: true });
  }
  const outputs = [
    (await doclift(copy, `${scan} ${models}`.split(" "))).stdout,
    (await doclift(join(folder, "example", "simulated"), ["study", "fame"])).stdout,
    printed,
  ].map((text) => text.replace(/\s+/g, " "));
  const excerpts = [...readFileSync(join(root, "README.md"), "utf8").matchAll(/^```text\n(.*?)\n```/gms)];
  expect(excerpts).toHaveLength(outputs.length);
  for (const [at, [, excerpt]] of excerpts.entries()) {
    for (const line of excerpt.split("\n")) expect(outputs[at]).toContain(line.trim().replace(/\s+/g, " "));
  }
}, 300_000);

test("a stranger can verify it", async () => {
  expect(await doclift(folder, ["verify"])).toMatchObject({ code: 0 });
}, 300_000);
