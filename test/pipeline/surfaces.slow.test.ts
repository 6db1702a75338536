// One API on three surfaces, read by a stand-in that answers from the keys.

import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { recordRulings } from "../../src/audit/rulings/rulings.js";
import { openAudit } from "../../src/audit/store.js";
import { scanApis } from "../../src/pipeline/scan.js";
import { listScans } from "../../src/records/artifacts.js";
import { permits, readings } from "../../src/records/contract-store.js";
import { definitionOf, undeterminedShare } from "../../src/records/needs.js";
import { readReviews } from "../../src/records/review.js";
import { questionsOf } from "../../src/records/task.js";
import { standingTaskSet } from "../../src/records/task-store.js";
import { openWorkspace } from "../../src/records/workspace.js";
import { doclift, docliftJson } from "../support/cli.js";
import { tempFolder, tempWorkspace } from "../support/workspace.js";

const EXAMPLE = join(import.meta.dirname, "../../example");
const run = (file) => `"${process.execPath}" "${file}"`;
const SERVER = join(EXAMPLE, "programs/lanternpost-mcp.mjs");
const DOCS = { api: "acme", url: join(EXAMPLE, "sites/tidewheel") };
const MCP = { api: "acme", surface: "mcp", url: run(SERVER) };
const CLI = { api: "acme", surface: "cli", url: run(join(EXAMPLE, "programs/kilnworks-cli.mjs")) };

/** It knows nothing closed-book, and with the docs it misses the first task of a scan. */
function reader(workspace, name = "stand-in") {
  const keys = new Map();
  const ask = ({ question: prompt, docs }) => {
    if (docs === null) return "ANSWER: unknown";
    const scan = listScans(workspace, (folder) => !folder.endsWith("carried")).at(-1);
    if (!keys.has(scan.id)) keys.set(scan.id, standingTaskSet(workspace, scan).tasks.slice(1).flatMap(questionsOf));
    return `ANSWER: ${keys.get(scan.id).find(({ question }) => prompt.includes(question))?.reference ?? "unknown"}`;
  };
  return { name, ask };
}

const scan = (workspace, targets, name) =>
  scanApis(workspace, targets, { models: [reader(workspace, name)], replicates: 1 });

describe("one API on three surfaces", () => {
  const original = tempWorkspace();
  let docsAlone;
  beforeAll(async () => {
    await scan(original, [DOCS]);
    [docsAlone] = (await docliftJson(original.root, ["scores"])).apis;
    // This reader gives more answers than the first, and still must not become the docs' reference model.
    await scan(original, [MCP, CLI], "another");
  }, 300_000);

  function copy() {
    const folder = tempFolder();
    cpSync(original.root, folder, { recursive: true });
    return openWorkspace(folder);
  }

  test("each has its own scan and score, and the docs' score stays", async () => {
    const { apis, notices } = await docliftJson(original.root, ["scores"]);
    expect(apis.map(({ scan, surface, status, model }) => [scan, surface, status, model])).toEqual([
      ["acme-0001", "plain-fetch", "scored", "stand-in"],
      ["acme-mcp0001", "mcp", "scored", "another"],
      ["acme-cli0001", "cli", "scored", "another"],
    ]);
    expect(apis[0]).toEqual(docsAlone);
    expect(notices).toContain("The reference model of MCP servers is another.");
    for (const { score, discovery, comprehension, completeness, fixes } of apis.slice(1)) {
      expect(discovery).toBeNull();
      expect(score).toBeCloseTo((comprehension * completeness) / 100);
      expect(fixes.map(({ need }) => need)).toContain("clarity");
      expect(fixes.map(({ write }) => write).join(" ")).not.toMatch(/request|llms\.txt|URL/);
    }
    const { stdout } = await doclift(original.root, ["scores"]);
    expect(stdout.match(/^(Docs|MCP servers|Command-line tools)\nAPI /gm)).toHaveLength(3);
    expect(stdout.split("Command-line tools\n")[1]).toContain('"doclift contract API --all --surface cli"');
    const sql =
      "SELECT scores.surface, corpus FROM scores JOIN scans USING (scan, api) JOIN corpora USING (api, corpus) ORDER BY 2";
    expect((await docliftJson(original.root, ["sql", sql])).rows).toEqual([
      { surface: "plain-fetch", corpus: "0001" },
      { surface: "cli", corpus: "cli-0001" },
      { surface: "mcp", corpus: "mcp-0001" },
    ]);
  });

  test("a rescan goes on with the scan of its own surface", async () => {
    const workspace = copy();
    const scanned = [...(await scan(workspace, [DOCS])).scanned, ...(await scan(workspace, [MCP], "another")).scanned];
    expect(scanned.map(({ scan, newBecause, asked }) => [scan.id, newBecause, asked])).toEqual([
      ["acme-0001", null, 0],
      ["acme-mcp0001", null, 0],
    ]);
  });

  test("a delta is of the first surface that has two scans", async () => {
    const workspace = copy();
    await scanApis(workspace, [CLI], { models: [reader(workspace)], replicates: 1, fresh: true });
    expect(await doclift(workspace.root, ["delta", "acme"])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("From the scan acme-cli0001 to acme-cli0002"),
      stderr: expect.stringContaining("This is cli; --surface chooses docs or mcp."),
    });
    expect((await doclift(workspace.root, ["delta", "acme", "--surface", "docs"])).code).toBe(2);
  });

  test("a delta, its gate and an audit's history stay on one surface", async () => {
    const workspace = copy();
    const { root } = workspace;
    expect((await doclift(root, ["delta", "acme"])).stderr).toMatch(/several surfaces.*only the scan "acme-0001"/s);
    await scanApis(workspace, [DOCS], { models: [reader(workspace)], replicates: 1, fresh: true });
    await docliftJson(root, ["audit", "sample", "docs", "--design", "api", "--size", "1", "--seed", "1"]);
    const stripped = join(tempFolder(), "server.mjs");
    const source = readFileSync(SERVER, "utf8");
    writeFileSync(stripped, source.replace(/^const text = .*/m, 'const text = () => ({ type: "string" });'));
    await scan(workspace, [{ ...MCP, url: run(stripped) }], "another");
    const gate = await doclift(root, ["delta", "acme", "--surface", "mcp", "--fail-on-regression"]);
    expect(gate.code).toBe(1);
    expect(gate.stdout).toContain("From the scan acme-mcp0001 to acme-mcp0002");
    expect(gate.stdout).not.toContain("(body)");
    const gateOn = (...flags) => doclift(root, ["delta", "acme", "--fail-on-regression", ...flags]);
    expect(await gateOn()).toMatchObject({ code: 1, stderr: expect.stringContaining("acme (mcp): ") });
    expect((await gateOn("--surface", "docs")).code).toBe(0);
    const mixed = await doclift(root, ["delta", "acme-0001", "acme-mcp0002"]);
    expect([mixed.code, mixed.stderr]).toEqual([2, expect.stringContaining("compares a surface with itself")]);

    await docliftJson(root, ["report", "--drafts"]);
    const published = (name) => JSON.parse(readFileSync(join(root, "reports/api", name), "utf8"));
    const scansOf = (id) => published(`apis/${id}.json`).history.map((each) => each.scan);
    expect(published("index.json").apis.map(({ id, rank }) => [id, rank, scansOf(id)])).toEqual([
      ["acme", 1, ["acme-0001", "acme-0002"]],
      ["acme.mcp", 1, ["acme-mcp0001", "acme-mcp0002"]],
      ["acme.cli", 1, ["acme-cli0001"]],
    ]);
    expect(published("audits/docs.json").notices.join(" ")).not.toContain("earlier verdicts");
    const page = (name) => readFileSync(join(root, "reports", name), "utf8");
    expect(page("apis/acme.md")).toMatch(/## Surfaces.*acme\.mcp\..*acme\.cli\..*## Discovery/s);
    for (const id of ["acme.mcp", "acme.cli"]) expect(page(`apis/${id}.md`)).not.toMatch(/Discovery|URLs fetched|HTTP/);
    expect(page("index.html")).toContain("&quot;Surface&quot;:&quot;mcp&quot;");
    expect((await doclift(root, ["verify"])).code).toBe(0);
  }, 300_000);

  test("an audit is of one surface, asks about its own needs, and shows no receipts", async () => {
    const { root } = copy();
    const sample = (id, ...flags) =>
      doclift(root, ["audit", "sample", id, "--design", "cell", "--size", "3", "--seed", "1", ...flags]);
    const evidence = (id) =>
      readFileSync(join(root, "audits", id, "evidence.jsonl"), "utf8")
        .trim()
        .split("\n")
        .map(JSON.parse);
    expect((await sample("pooled", "--surface", "all")).stderr).toContain("acme would count more than once");
    expect((await sample("cells", "--surface", "mcp")).code).toBe(0);
    expect(evidence("cells").map(({ scan, receipts, llmsTxt }) => [scan, receipts, llmsTxt])).toEqual([
      ["acme-mcp0001", undefined, undefined],
    ]);
    const { evidence: drawn } = openAudit(openWorkspace(root), "cells");
    await recordRulings(
      openWorkspace(root),
      "cells",
      { name: "r" },
      drawn.map(({ id }) => ({ cell: id, ruling: "doc-failure" })),
    );
    await docliftJson(root, ["audit", "conclude", "cells"]);
    expect((await sample("next", "--follows", "cells", "--seed", "2")).stderr).toContain("is of mcp, and this of docs");
    expect((await sample("needs", "--surface", "cli", "--frame", "needs")).code).toBe(0);
    expect(new Set(evidence("needs").map((item) => item.scan))).toEqual(new Set(["acme-cli0001"]));
    for (const { need, question } of evidence("needs")) expect(question).toContain(definitionOf(need.need, "cli"));
  });

  test("reviews and ground truth belong to one surface", async () => {
    const workspace = copy();
    const { root } = workspace;
    const tasks = async (surface, ...flags) =>
      await docliftJson(root, ["tasks", "acme", "--surface", surface, ...flags]);
    const before = await tasks("docs");
    const sheet = join(tempFolder(), "keys.csv");
    await docliftJson(root, ["keys", "sheet", "acme", "--surface", "mcp", "--out", sheet]);
    const [, key] = /^(request:[^,]+),,/m.exec(readFileSync(sheet, "utf8"));
    writeFileSync(sheet, readFileSync(sheet, "utf8").replace(`${key},,`, `${key},drop,`));
    await docliftJson(root, ["keys", "review", "acme", sheet, "--surface", "mcp", "--reviewer", "r"]);
    const truth = join(tempFolder(), "truth.json");
    const asked = { question: "How many characters fit on the back?", grader: "number", expected: 400 };
    writeFileSync(truth, JSON.stringify([{ id: "back", ...asked, quote: "of at most 400 characters" }]));
    const ids = (await tasks("mcp", "--truth", truth)).tasks.map(({ id }) => id);
    expect([ids.includes(key), ids.some((id) => id.endsWith("back"))]).toEqual([false, true]);
    expect(readReviews(workspace, "acme")).toEqual([]);
    expect((await tasks("docs")).id).toBe(before.id);
  });
});

test("an author's replies, its permits and its prompts are kept by surface", async () => {
  const workspace = tempWorkspace();
  const author = { name: "author", ask: () => "{}" };
  await scanApis(workspace, [MCP], { models: ["baseline"], author, replicates: 1 });
  expect(readings.read(workspace, "acme", "mcp").length).toBeGreaterThan(0);
  expect(readings.read(workspace, "acme")).toEqual([]);
  expect(permits.path(workspace, "acme", "mcp")).not.toBe(permits.path(workspace, "acme"));

  const { waiting } = await scanApis(tempWorkspace(), [DOCS, MCP], { models: ["exchange:r"], replicates: 1 });
  expect(waiting.map(({ path }) => path.split(/[\\/]/).slice(-3, -1).join("/"))).toEqual([
    "acme/closed-1",
    "acme/open-1",
    "acme.mcp/closed-1",
    "acme.mcp/open-1",
  ]);
  expect(waiting.every(({ path }) => existsSync(path))).toBe(true);
});

test("a surface without general needs is not half undetermined", () => {
  const needs = ["stated", "stated", "missing", "undetermined"].map((state) => ({ operation: "tool fire", state }));
  expect([undeterminedShare(needs, "mcp"), undeterminedShare(needs, "docs")]).toEqual([0.25, 0.625]);
});
