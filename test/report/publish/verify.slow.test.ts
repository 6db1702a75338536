import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { openWorkspace } from "../../../src/records/workspace.js";
import { buildReport } from "../../../src/report/publish/build.js";
import { describeDifference } from "../../../src/report/publish/differences.js";
import { sha256 } from "../../../src/util/hash.js";
import { doclift, docliftJson } from "../../support/cli.js";
import { storeCells, tempFolder, tempWorkspace } from "../../support/workspace.js";
import { concludedAudit, onlyStudies, readSite, sampleCells, sampleWorkspace } from "../sample.js";

const published = sampleWorkspace({ settings: onlyStudies() });

beforeAll(async () => {
  await concludedAudit(published);
  await docliftJson(published.root, ["report", "--model", "m"]);
});

function copy() {
  const root = tempFolder();
  cpSync(published.root, root, { recursive: true, filter: (path) => !path.endsWith(".doclift") });
  return openWorkspace(root);
}

function edit({ root }, path, from, to) {
  const text = readFileSync(join(root, path), "utf8");
  expect(text).toContain(from);
  writeFileSync(join(root, path), text.replace(from, to));
}

async function differences({ root }) {
  const { code, stdout } = await doclift(root, ["verify", "--json"]);
  expect(code).toBe(1);
  return JSON.parse(stdout).differences.map(({ path, message }) => `${path}: ${message}`);
}

test("a copy elsewhere verifies, and builds the same bytes", async () => {
  const workspace = copy();
  writeFileSync(join(workspace.root, "reports", "CNAME"), "example.com");
  expect(await docliftJson(workspace.root, ["verify"])).toMatchObject({ passed: true, unverified: ["CNAME"] });
  await docliftJson(workspace.root, ["report", "--model", "m"]);
  expect(readSite(workspace)).toEqual({ ...readSite(published), CNAME: "example.com" });
});

test("an altered answer is named, even one that no page shows", async () => {
  const workspace = copy();
  edit(workspace, "artifacts/imported/cells.jsonl", '"answer":"yes"', '"answer":"Yes"');
  expect((await differences(workspace))[0]).toMatch(/^artifacts\/imported\/cells.jsonl: it has changed/);
});

test("an altered ruling is named", async () => {
  const workspace = copy();
  const [file] = readdirSync(join(workspace.root, "audits/first/rulings"));
  edit(workspace, `audits/first/rulings/${file}`, "doc-failure", "unsure");
  expect((await differences(workspace))[0]).toContain(`audits/first/rulings/${file}`);
});

test("an altered number is named, even with the manifest altered to match", async () => {
  const workspace = copy();
  const before = readSite(workspace)["api/index.json"];
  edit(workspace, "reports/api/index.json", '"score": 87.5', '"score": 97.5');
  edit(workspace, "reports/manifest.json", sha256(before), sha256(readSite(workspace)["api/index.json"]));
  edit(workspace, "reports/apis/acme.html", "87.5", "97.5");
  expect(await differences(workspace)).toEqual([
    'reports/api/index.json: apis["acme"].score is 97.5, and recomputes to 87.5',
    expect.stringMatching(/^reports\/apis\/acme.html: it has .*97\.5.*87\.5/),
  ]);
});

test("a missing page and a planted one are named", async () => {
  const workspace = copy();
  rmSync(join(workspace.root, "reports/apis/beta.html"));
  writeFileSync(join(workspace.root, "reports/apis/planted.html"), "A+");
  expect(await differences(workspace)).toEqual([
    "reports/apis/beta.html: it is missing",
    "reports/apis/planted.html: the workspace gives no such file",
  ]);
});

test.each([
  ["reports/manifest.json", "{", "["],
  ["artifacts/imported/cells.jsonl", '"outcome":"pass"', '"outcome":"maybe"'],
])("a damaged %s fails the verification", async (path, from, to) => {
  const workspace = copy();
  edit(workspace, path, from, to);
  expect((await differences(workspace)).join()).toContain(path);
});

test("with no report, verify says what to run", async () => {
  const { code, stderr } = await doclift(tempWorkspace().root, ["verify"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("doclift report")]);
});

test("only a number's last digits may differ", () => {
  const compare = (text) => describeDifference("a.csv", Buffer.from(text), "x,0.3333333333333333,7");
  expect(compare("x,0.33333333333333337,7")).toBeUndefined();
  expect(compare("x,0.3333334333333333,7")).toBeDefined();
  expect(compare("x,0.3333333333333333,8")).toBeDefined();
});

test("an altered conclusion is not published, and the last site stays", async () => {
  const workspace = copy();
  edit(workspace, "audits/first/conclusion.json", '"errors": 0', '"errors": 1');
  const { code, stderr } = await doclift(workspace.root, ["report"]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("audits/first")]);
  expect(readSite(workspace)).toEqual(readSite(published));
  expect(readdirSync(workspace.root).filter((name) => name.startsWith(".reports"))).toEqual([]);
});

test("a warning does not stop a report, and is shown on it", async () => {
  const workspace = sampleWorkspace();
  storeCells(workspace, [{ api: "silent", outcome: "fail", answer: "" }]);
  await buildReport(workspace);
  expect(readSite(workspace)["method.md"]).toMatch(/empty.*1 warning/);
});

test("a companion is published beside the site, never pooled, and leaves with its setting", async () => {
  const settings = { ...onlyStudies(), companions: [{ label: "Simulation", workspace: "side" }] };
  const workspace = sampleWorkspace({ settings });
  mkdirSync(join(workspace.root, "side"));
  writeFileSync(join(workspace.root, "side/doclift.json"), JSON.stringify(onlyStudies()));
  storeCells(openWorkspace(join(workspace.root, "side")), sampleCells(["made-up"]), { kind: "simulation" });
  await docliftJson(workspace.root, ["report"]);
  const site = readSite(workspace);
  expect(site["index.html"]).toContain('<a href="side/index.html">Simulation</a>');
  expect(site["index.html"]).not.toMatch(/made-up|Simulated data/);
  expect(site["side/apis/made-up.html"]).toMatch(/href="\.\.\/\.\.\/index.html".*Simulated data/s);

  edit(workspace, "side/artifacts/imported/cells.jsonl", '"answer":"yes"', '"answer":"Yes"');
  expect((await differences(workspace))[0]).toMatch(/^side\/artifacts/);

  writeFileSync(join(workspace.root, "doclift.json"), JSON.stringify(onlyStudies()));
  await docliftJson(workspace.root, ["report"]);
  expect(readdirSync(join(workspace.root, "reports"))).not.toContain("side");
});
