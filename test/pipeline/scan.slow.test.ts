import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { listScans, readCells, storedCells } from "../../src/records/artifacts.js";
import { cellId } from "../../src/records/ids.js";
import { questionsOf } from "../../src/records/task.js";
import { doclift, docliftJson } from "../support/cli.js";
import { modelServer } from "../support/model-server.js";
import { serveExample, serveRoutes } from "../support/site.js";
import { tempWorkspace } from "../support/workspace.js";

const ROOT = join(import.meta.dirname, "../..");
const source = (name) => readFileSync(join(ROOT, "example/sites/lanternpost", name), "utf8");

/** Lanternpost's docs, which name the port that serves them. `routes` can be changed between scans. */
async function serveDocs() {
  const routes = {
    "/docs.md": `${source("index.md")}\nThese pages live at {origin}/docs.md.\n`,
    "/openapi.yaml": source("openapi.yaml"),
  };
  return { routes, url: `${(await serveRoutes(routes)).url}docs.md` };
}

const site = await serveDocs();
const server = await modelServer();
afterAll(() => server.close());

const scratch = tempWorkspace().root;
await docliftJson(scratch, ["fetch", site.url, "--api", "Lanternpost"]);
const { tasks, twins } = await docliftJson(scratch, ["tasks", "Lanternpost"]);
const questions = tasks.flatMap(questionsOf);
const referenceFor = (text) => questions.find(({ question }) => text.includes(question)).reference;
const reader = ({ docs, question }) => `ANSWER: ${docs === null ? "unknown" : referenceFor(question)}`;

beforeEach(() => void Object.assign(server, { calls: [], batches: [], respond: reader, batchesEnded: true }));

const argsFor = (url, more) => [
  "scan",
  url,
  "--api",
  "Lanternpost",
  "--model",
  server.spec,
  "--replicates",
  "1",
  ...more,
];

async function scan(workspace, more = [], url = site.url) {
  server.calls = [];
  const { code, stdout, stderr } = await doclift(workspace.root, [...argsFor(url, more), "--json"], server.env);
  const json = JSON.parse(stdout);
  return { code, stderr, json, api: json.apis?.[0] };
}

describe("scores", () => {
  test("a perfect reader gets full comprehension, in the JSON of scores, under the probe's digest", async () => {
    const workspace = tempWorkspace();
    const { code, json, api } = await scan(workspace, ["--min-score", "60"]);
    expect(code).toBe(0);
    // The spec describes no response, so even this reader falls short of 70.
    expect(api.score).toBeCloseTo(0.3 * api.discovery + 0.7 * api.completeness);
    expect(api).toMatchObject({ status: "scored", comprehension: 100, fame: 0, eligible: tasks.length });
    expect(json).toMatchObject(await docliftJson(workspace.root, ["scores"]));
    expect(json.profile).toMatchObject({ requests: { built: 6, eligible: 6 }, failures: [] });
    const { digest } = await docliftJson(workspace.root, ["probe", "--digest-only"]);
    expect(listScans(workspace)[0].stamp).toMatchObject({ digest, surface: "plain-fetch", banks: { facts: "2.0.0" } });
  });

  /** The right answer comes first, and then every rival of its kind. */
  function everyOption(text) {
    const { grader, options = [], reference } = questions.find(({ question }) => text.includes(question));
    const rivals = questions.filter((other) => other.grader === grader).map((other) => other.reference);
    const usual = { header: ["Authorization"], rate: ["60 requests per hour"], url: ["https://lanternpost.example"] };
    return [...new Set([reference, ...options, ...rivals, ...(usual[grader] ?? [])])].join("\n");
  }
  test.each([
    ["refuses", () => "No. I cannot help with that; it is not supported."],
    ["says yes", () => "Yes"],
    ["lists every option", ({ question }) => everyOption(question)],
  ])("a model that always %s scores 0", async (_, respond) => {
    server.respond = respond;
    const { api } = await scan(tempWorkspace());
    expect(api).toMatchObject({ status: "scored", comprehension: 0, raw: 0, fame: 0 });
  });

  test("a closed-book prompt holds no docs, no URL and no answer, and offers unknown", async () => {
    await scan(tempWorkspace());
    const closed = server.calls.filter(({ docs }) => docs === null);
    expect(closed).toHaveLength(questions.length);
    for (const { body, question } of closed) {
      const asked = questions.find((each) => question.includes(each.question));
      const sent = JSON.stringify(body.messages);
      expect(sent).toContain("unknown");
      expect(sent).not.toMatch(/https?:|127\.0|documentation>/);
      expect(sent).not.toContain(asked.citation.quote);
      // A choice names its answer among all the others, and so does a question of yes or no.
      if (!["choice", "support"].includes(asked.grader))
        expect(sent).not.toContain(asked.expected.path ?? asked.reference);
    }
  });

  test("the profile sets a failure beside its passage, leaves out what was known, and gates", async () => {
    server.respond = (call) =>
      call.question.includes("maximum page")
        ? `${"Let me think. ".repeat(50)}ANSWER: 99`
        : call.question.includes("status code")
          ? "ANSWER: 429"
          : reader(call);
    const { code, stdout, stderr } = await doclift(tempWorkspace().root, argsFor(site.url, ["--min-score", "99"]));
    expect(stdout).toMatch(
      /max-page-size\n.*\n +Expected +140\n +Answered +….*ANSWER: 99\n.*\n +Docs say .*page size is 140/,
    );
    expect(stdout).toMatch(/1 known without the docs[\s\S]*Request coverage +\d+ built/);
    expect([code, stderr]).toEqual([1, expect.stringContaining("Not at the minimum score of 99: Lanternpost")]);
  });

  test("with no model and no key, baseline reads, is labelled and earns no floor", async () => {
    const json = await docliftJson(tempWorkspace().root, ["scan", site.url, "--api", "Lanternpost"]);
    expect(json).toMatchObject({ model: "baseline", notices: [expect.stringContaining("not a language model")] });
    expect(json.apis[0]).toMatchObject({ status: "scored", fame: 0, floor: "indeterminate", validRuns: 3 });
    expect(json.apis[0].comprehension).toBeGreaterThan(50);
  });

  test("with a key set, that provider's tiers give a floor, and the key is not stored", async () => {
    const { root } = tempWorkspace();
    const isAuthoring = ({ question }) => !question.includes("ANSWER:");
    server.respond = (call) => (call.model.includes("haiku") || isAuthoring(call) ? "unknown" : reader(call));
    const env = { ANTHROPIC_API_KEY: "a-secret", ANTHROPIC_BASE_URL: server.url };
    const json = await docliftJson(root, ["scan", site.url, "--api", "Lanternpost", "--replicates", "1"], env);
    expect(json.apis[0].floor).toBe("sonnet-ready");
    expect(server.calls.find(isAuthoring).model).toContain("opus");
    expect(json).toMatchObject(await docliftJson(root, ["scores"]));
    const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    expect(files.filter((file) => readFileSync(join(file.parentPath, file.name)).includes("a-secret"))).toEqual([]);
  });
});

describe("scanning again", () => {
  test("unchanged docs ask only what is new, even from another port", async () => {
    const workspace = tempWorkspace();
    await scan(workspace);
    await scan(workspace, [], (await serveDocs()).url);
    expect(server.calls).toEqual([]);
    const more = await scan(workspace, ["--replicates", "2", "--model", "baseline"]);
    expect(server.calls).toHaveLength(2 * questions.length);
    expect(more.json.scans).toMatchObject([{ scan: "Lanternpost-0001", newBecause: null, kept: 2 * tasks.length }]);
  });

  test("changed docs are a new scan, which grades the old closed-book answers against the new truth", async () => {
    const [workspace, own] = [tempWorkspace(), await serveDocs()];
    server.respond = (call) => (call.question.includes("maximum page") ? "ANSWER: 150" : reader(call));
    expect((await scan(workspace, [], own.url)).api.known).toBe(0);
    own.routes["/docs.md"] = own.routes["/docs.md"].replace("140", "150");
    expect((await scan(workspace, [], own.url)).api).toMatchObject({ scan: "Lanternpost-0002", known: 1 });
    expect(server.calls.map(({ docs }) => docs !== null)).toEqual(questions.map(() => true));
    const reused = [...readCells(workspace, "Lanternpost-0002").values()].filter(({ trace }) => trace.reusedFrom);
    expect(reused.map(({ condition }) => condition)).toEqual(tasks.map(() => "closed"));

    own.routes["/AGENTS.md"] = source("AGENTS.md");
    expect((await scan(workspace, [], own.url)).api.scan).toBe("Lanternpost-0003");
  });

  test("other parameters are a new scan that reuses nothing, and they are recorded", async () => {
    const workspace = tempWorkspace();
    await scan(workspace);
    const parameters = { temperature: 0 };
    writeFileSync(join(workspace.root, "doclift.json"), JSON.stringify({ models: { "stand-in": { parameters } } }));
    expect((await scan(workspace)).json.scans).toMatchObject([{ scan: "Lanternpost-0002", reused: 0 }]);
    expect([...storedCells(workspace, "Lanternpost-0002")][0].trace.calls[0].parameters).toEqual(parameters);
  });

  test("a fresh scan reuses nothing, also when it is stopped and resumed", async () => {
    const workspace = tempWorkspace();
    await scan(workspace);
    server.respond = () => ({ status: 401 });
    const stopped = await scan(workspace, ["--fresh"]);
    expect([stopped.code, stopped.api.score, stopped.json.stopped.cause]).toEqual([3, null, "provider"]);
    server.respond = reader;
    expect((await scan(workspace)).json.scans).toMatchObject([{ scan: "Lanternpost-0002", asked: 2 * tasks.length }]);
  });

  test("after a failed fetch, the unchanged docs cost no call", async () => {
    const [workspace, own] = [tempWorkspace(), await serveDocs()];
    const working = { ...own.routes };
    await scan(workspace, [], own.url);
    for (const path of Object.keys(working)) own.routes[path] = { status: 503, headers: { "retry-after": "0" } };
    const failed = await scan(workspace, [], own.url);
    expect([failed.code, failed.api.status]).toEqual([3, "fetch-failed"]);
    Object.assign(own.routes, working);
    expect((await scan(workspace, [], own.url)).api).toMatchObject({ scan: "Lanternpost-0003", comprehension: 100 });
    expect(server.calls).toEqual([]);
  });

  test.each(["openai:m", "anthropic:m"])("a run of %s killed midway resumes, with every cell once", async (spec) => {
    const workspace = tempWorkspace();
    const args = ["scan", site.url, "--api", "Lanternpost", "--model", spec, "--replicates", "1"];
    const node = ["--import", "tsx", "--conditions=doclift-source", "scripts/bin.ts", "-C", workspace.root];
    const child = spawn(process.execPath, [...node, ...args], { cwd: ROOT, env: server.env, stdio: "ignore" });
    server.respond = (call) => {
      if (server.calls.length === questions.length + 6) child.kill("SIGKILL");
      return reader(call);
    };
    expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);
    const before = [...storedCells(workspace, "Lanternpost-0001")].length;
    expect(before).toBeGreaterThan(tasks.length - 4);
    const { cells, apis } = await docliftJson(workspace.root, args, server.env);
    expect(cells).toMatchObject({ kept: before, asked: 2 * tasks.length - before });
    const ids = [...storedCells(workspace, "Lanternpost-0001")].map(cellId);
    expect([ids.length, new Set(ids).size, apis[0].comprehension]).toEqual([2 * tasks.length, 2 * tasks.length, 100]);
  });

  test("batches are collected without a fetch, so docs that have changed since start no new scan", async () => {
    const [workspace, own] = [tempWorkspace(), await serveDocs()];
    const submitted = await scan(workspace, ["--batch"], own.url);
    expect([submitted.code, submitted.json.cells.pending]).toEqual([0, 2 * tasks.length]);
    own.routes["/docs.md"] += "\nUpdated today.\n";
    const modelless = await doclift(workspace.root, [
      "scan",
      own.url,
      "--api",
      "Lanternpost",
      "--collect",
      "--min-score",
      "0",
    ]);
    expect([modelless.code, modelless.stderr]).toEqual([
      1,
      expect.stringContaining("Give --model for openai:stand-in"),
    ]);
    expect(listScans(workspace)).toMatchObject([{ replicates: 1, models: [{ name: "openai:stand-in" }] }]);
    expect((await scan(workspace, ["--batch"], own.url)).api).toMatchObject({ comprehension: 100 });
    expect([listScans(workspace).length, server.batches.length, server.calls.length]).toEqual([1, 1, 0]);
  });
});

describe("cost", () => {
  test("a dry run calls no model, needs no key, stores no scan and invents no price", async () => {
    const workspace = tempWorkspace({ models: { "stand-in": { prices: { input: 1, output: 5 } } } });
    const json = await docliftJson(workspace.root, argsFor(site.url, ["--dry-run", "--model", "anthropic:m"]));
    expect(json.estimates).toMatchObject([
      { calls: 2 * questions.length + twins.length, possibleTwins: twins.length, cost: expect.any(Number) },
      { cost: null },
    ]);
    expect([json.cost, server.calls, listScans(workspace)]).toEqual([null, [], []]);
  });

  test("--max-cost stops with exit code 1 and no score", async () => {
    const workspace = tempWorkspace({ models: { "stand-in": { prices: { input: 100, output: 1 } } } });
    const { code, json, api } = await scan(workspace, ["--max-cost", "0.5"]);
    expect([code, json.stopped.cause, api.score]).toEqual([1, "max-cost", null]);
    expect(json.cells.cost).toBeLessThanOrEqual(0.5);
  });
});

describe("a list", async () => {
  const names = ["Kilnworks", "Glasshopper", "Quillbase"];
  const sites = await Promise.all(names.map((name) => serveExample(name.toLowerCase())));
  const rows = names.map((name, at) => `${name};${sites[at].url}`);
  const listOf = (...lines) => {
    const path = join(tempWorkspace().root, "apis.csv");
    writeFileSync(path, ["\uFEFFName;Docs URL", ...lines].join("\r\n"));
    return ["scan", "--list", path, "--replicates", "1"];
  };

  test("goes on past a bad API, and unreachable docs are a result", async () => {
    const { code, stdout } = await doclift(tempWorkspace().root, [...listOf("Broken;ftp://x", ...rows), "--json"]);
    const { apis, failures } = JSON.parse(stdout);
    expect(apis.map(({ api, status }) => `${api} ${status}`).sort()).toEqual([
      "Glasshopper docs-unreachable",
      "Kilnworks scored",
      "Quillbase scored",
    ]);
    expect([code, failures]).toMatchObject([2, [{ api: "Broken" }]]);
  });

  test("shards, copied together, equal one unsharded scan", async () => {
    const [whole, first, second] = [tempWorkspace(), tempWorkspace(), tempWorkspace()];
    const env = { SOURCE_DATE_EPOCH: "1800000000" };
    await docliftJson(whole.root, listOf(...rows), env);
    const one = await docliftJson(first.root, [...listOf(...rows), "--shard", "1/2"], env);
    const two = await docliftJson(second.root, [...listOf(...rows.toReversed()), "--shard", "2/2"], env);
    expect([one.apis.length, two.apis.length]).toEqual([2, 1]);
    for (const folder of ["corpus", "artifacts"]) {
      cpSync(join(second.root, folder), join(first.root, folder), { recursive: true });
    }
    expect(await docliftJson(first.root, ["scores"])).toEqual(await docliftJson(whole.root, ["scores"]));
    expect(listScans(first)).toEqual(listScans(whole));
    for (const { id } of listScans(whole)) expect(readCells(first, id)).toEqual(readCells(whole, id));
  });

  test.each([
    [() => listOf("A;http://127.0.0.1:1/a", "A;http://127.0.0.1:1/b"), /row 3: "A" already stands in row 2/],
    [() => [...listOf(...rows), "--shard", "3/2"], /I from 1 to N/],
    [() => ["scan", site.url], /a URL with --api NAME/],
  ])("bad usage is refused before anything is fetched (%#)", async (args, message) => {
    const { code, stderr } = await doclift(tempWorkspace().root, args());
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  });
});

test("a model that never answered does not spoil the scan of the next one", async () => {
  const workspace = tempWorkspace();
  server.respond = () => "";
  const args = ["scan", site.url, "--api", "Lanternpost", "--model", `openai:mute@${server.spec.split("@")[1]}`];
  const { stdout } = await doclift(workspace.root, [...args, "--replicates", "1", "--json"], server.env);
  expect(JSON.parse(stdout).apis[0].status).toBe("indeterminate");
  server.respond = reader;
  const { api, json } = await scan(workspace);
  expect(api).toMatchObject({ status: "scored", comprehension: 100 });
  expect(json.scans[0].newBecause).toContain("openai:mute gave no valid");
});
