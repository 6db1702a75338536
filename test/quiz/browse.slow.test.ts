import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { join as commandLine } from "shlex";
import { expect, test } from "vitest";
import { estimateScan, rebuildPrompt, scanApis } from "../../src/index.js";
import { listScans, scanPath } from "../../src/records/artifacts.js";
import { harborRoutes, openCells, seeker, serveHarbor } from "../support/browsing.js";
import { doclift, docliftJson } from "../support/cli.js";
import { answerAll, promptsOf } from "../support/exchange.js";
import { modelServer } from "../support/model-server.js";
import { serveRoutes } from "../support/site.js";
import { tempWorkspace } from "../support/workspace.js";

const site = await serveHarbor();
const SCAN = ["scan", site.url, "--api", "Harbor", "--replicates", "1"];
const targetOf = ({ url }) => [{ api: "Harbor", url }];

async function scan(workspace, ask, { at = site, ...options } = {}) {
  const models = [{ name: "mine", ask }];
  const run = await scanApis(workspace, targetOf(at), { models, replicates: 1, reading: "browse", ...options });
  return { ...run.scanned[0], stopped: run.stopped };
}
const openBook = (reply) => (prompt) => (prompt.docs === null ? "ANSWER: unknown" : reply(prompt));
const outcomes = (workspace) => [...new Set(openCells(workspace).map(({ outcome }) => outcome))];

test("a reader starts at the llms.txt and finds each answer, and the trace rebuilds every turn's prompt", async () => {
  const workspace = tempWorkspace();
  const sent = new Set();
  const { scan: stored } = await scan(workspace, (prompt) => {
    sent.add(JSON.stringify([prompt.system, prompt.docs, prompt.question]));
    return seeker(workspace)(prompt);
  });
  expect([stored.models[0].reading, outcomes(workspace)]).toEqual(["browse", ["pass"]]);
  const { calls } = openCells(workspace).find(({ expected }) => expected === "X-Harbor-Key").trace;
  expect(calls).toMatchObject([
    {
      step: { asked: null, url: `${site.url}llms.txt` },
      citedShown: false,
      citedAt: { url: `${site.url}keys`, part: 1 },
    },
    { turn: 2, step: { asked: "OPEN /keys", result: "shown", url: `${site.url}keys` }, citedShown: true },
  ]);
  for (const call of openCells(workspace).flatMap(({ trace }) => trace.calls)) {
    const { system, docs, question } = rebuildPrompt(workspace, call);
    expect(sent).toContain(JSON.stringify([system, docs, question]));
  }
  expect(existsSync(scanPath(workspace, stored.id, "turns.jsonl"))).toBe(false);
  expect(await doclift(workspace.root, ["check"])).toMatchObject({ code: 0 });
});

test.each([
  [100_000, [], "whole"],
  [2000, [], "browse"],
  [100_000, ["--reading", "passages"], "passages"],
  [2000, ["--reading", "whole"], "whole"],
  [2000, ["--batch"], "passages"],
])(
  "with a docsBudget of %i and %j, a hosted model reads by %s, and baseline never browses",
  async (docsBudget, flags, reading) => {
    const server = await modelServer(() => "ANSWER: unknown");
    const workspace = tempWorkspace({ models: { m: { docsBudget }, baseline: { docsBudget } } });
    const args = [...SCAN, "--model", "anthropic:m", "--model", "baseline"];
    await docliftJson(workspace.root, [...args, ...flags], server.env);
    const { newBecause } = (await docliftJson(workspace.root, args, server.env)).scans[0];
    const stamped = listScans(workspace)[0].models.map((model) => model.reading);
    expect([newBecause, stamped]).toEqual([null, [reading, reading === "browse" ? "passages" : reading]]);
    const [{ step }] = openCells(workspace).find(({ model }) => model !== "baseline").trace.calls;
    expect(step !== undefined).toBe(reading === "browse");
  },
);

test("another reading starts a new scan, and a batch cannot browse", async () => {
  const workspace = tempWorkspace();
  await scan(workspace, seeker(workspace));
  expect((await scan(workspace, seeker(workspace), { reading: "whole" })).newBecause).toContain("another way");
  const { code, stderr } = await doclift(workspace.root, [...SCAN, "--reading", "browse", "--batch"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("cannot browse")]);
});

test("a reader that asks for an outside URL, a local file or one page for ever is refused, and ends within its steps", async () => {
  const outside = await serveRoutes({ "*": "The secret is periwinkle." });
  const file = join(tempWorkspace().root, "secret.md");
  writeFileSync(file, "The secret is periwinkle.");
  const refusals = {
    [`OPEN ${outside.url}`]: "outside",
    [`FIND ${outside.url} secret`]: "outside",
    [`OPEN ${pathToFileURL(file)}`]: "outside",
    [`OPEN ${file}`]: "missing",
    [`OPEN ../../../..${file}`]: "missing",
    "OPEN /llms.txt": "repeat",
    "OPEN /keys 9": "no-part",
  };
  for (const [line, result] of Object.entries(refusals)) {
    const workspace = tempWorkspace();
    const seen = [];
    const ask = openBook((prompt) => {
      seen.push({ ...prompt, requests: site.requests.length });
      return line;
    });
    await scan(workspace, ask);
    for (const { outcome, reason, trace } of openCells(workspace)) {
      expect([outcome, reason]).toEqual(["fail", "The reader used its 8 steps and gave no answer."]);
      expect(trace.calls.map(({ step }) => step.result)).toEqual(["shown", ...Array(7).fill(result)]);
    }
    expect(seen.at(-1).question).toContain(`${line} (refused: `);
    expect([site.requests.length, outside.requests]).toEqual([seen[0].requests, []]);
    expect(JSON.stringify(seen)).not.toContain("periwinkle");
  }
});

test("asking for a page past the fetch budget makes a failed cell invalid, and leaves a passed one", async () => {
  const workspace = tempWorkspace();
  const ask = openBook((prompt) => {
    if (!prompt.question.includes("refused")) return "OPEN /page_size";
    return prompt.question.includes("base URL") ? seeker(workspace)(prompt) : "ANSWER: unknown";
  });
  const routes = harborRoutes({ guided: false });
  routes["/errors"] += '<a href="/gone">Gone</a>';
  const at = await serveRoutes(routes);
  await scan(workspace, ask, { at, fetch: { maxPages: 5 } });
  const cells = openCells(workspace);
  expect(cells.filter(({ outcome }) => outcome === "pass")).toMatchObject([
    { question: expect.stringContaining("base URL") },
  ]);
  expect(cells.find(({ outcome }) => outcome !== "pass")).toMatchObject({
    outcome: "invalid",
    error: expect.stringContaining("--max-pages"),
  });
  expect(outcomes(workspace)).not.toContain("fail");
  // A dead link is the site's own fault.
  const other = tempWorkspace();
  await scan(
    other,
    openBook(({ question }) => (question.includes("refused") ? "ANSWER: unknown" : "OPEN /gone")),
    { at },
  );
  expect([outcomes(other), openCells(other)[0].trace.calls[1].step.result]).toEqual([["fail"], "dead"]);
});

test("links work on masked docs, where the address itself holds a masked name", async () => {
  const workspace = tempWorkspace();
  await scan(
    workspace,
    seeker(workspace, ({ reference }) => reference === "page_size"),
  );
  const twin = openCells(workspace).find(({ twinOf }) => twinOf);
  expect([twin.outcome, twin.trace.calls[1].step.asked]).toEqual(["pass", `OPEN /${twin.expected}`]);
  expect(rebuildPrompt(workspace, twin.trace.calls[1]).docs).not.toMatch(/page_size(?!_)/);
  expect(await doclift(workspace.root, ["check"])).toMatchObject({ code: 0 });
});

test("a failed call or a stop costs no earlier turn, and --dry-run and --max-cost bound the turns", async () => {
  const settings = { models: { mine: { prices: { input: 1000, output: 0 } } } };
  const [workspace, whole] = [tempWorkspace(settings), tempWorkspace(settings)];
  const at = await serveHarbor({ guided: false });
  const asked = [];
  let [spent, failures] = [0, 1];
  const ask = (prompt) => {
    if (prompt.question.includes("2. OPEN") && failures-- > 0) throw new Error("Busy");
    const input = Math.ceil(Object.values(prompt).join("").length / 3);
    asked.push(prompt.question);
    spent += input / 1000;
    return { reply: seeker(workspace)(prompt), usage: { input, output: 1 } };
  };
  const dry = await estimateScan(workspace, targetOf(at), {
    models: [{ name: "mine", ask }],
    replicates: 1,
    reading: "browse",
  });
  let [stops, stoppedMidway, total] = [0, false, 0];
  for (let run; !run || run.left + run.invalid > 0; stops++) {
    spent = 0;
    run = await scan(workspace, ask, { at, maxCost: 8 });
    expect([spent > 0, spent <= 8]).toEqual([true, true]);
    stoppedMidway ||= existsSync(scanPath(workspace, run.scan.id, "turns.jsonl"));
    total += spent;
  }
  expect([stops > 2, stoppedMidway, asked.length]).toEqual([true, true, new Set(asked).size]);
  await scan(whole, seeker(whole), { at });
  const paths = (each) =>
    Object.fromEntries(openCells(each).map(({ task, trace }) => [task, trace.calls.map(({ reply }) => reply)]));
  expect(paths(workspace)).toEqual(paths(whole));
  const [{ mostCalls, mostCost }] = dry.apis[0].estimates;
  expect([mostCalls >= 9 * openCells(whole).length, mostCost > total]).toEqual([true, true]);
});

test("through an exchange, each part is one file, and a prompt names only what its cell was shown", async () => {
  const workspace = tempWorkspace();
  const args = [...SCAN, "--model", "exchange:reader"];
  const first = await docliftJson(workspace.root, [...args, "--reading", "browse"]);
  const folder = dirname(first.waiting.find(({ role }) => role === "open").path);
  const files = () => readdirSync(folder).filter((name) => name.startsWith("docs-"));
  const [start] = files();
  const written = statSync(join(folder, start)).ino;
  expect(files()).toHaveLength(1);
  answerAll(first.waiting, seeker(workspace));
  let { waiting } = await docliftJson(workspace.root, [...args, "--collect"]);
  const prompts = promptsOf(waiting[0]);
  for (const { docs, question } of prompts) {
    expect(docs.match(/^Page \S+/gm)).toEqual(["Page /llms.txt", `Page ${/1\. OPEN (\S+)/.exec(question)[1]}`]);
  }
  const texts = files().map((name) => readFileSync(join(folder, name), "utf8"));
  expect([new Set(texts).size, texts.length < prompts.length + 1]).toEqual([texts.length, true]);
  expect(statSync(join(folder, start)).ino).toBe(written);
  for (let round = 2; waiting.length > 0 && round <= 8; round++) {
    answerAll(waiting, seeker(workspace));
    ({ waiting } = await docliftJson(workspace.root, [...args, "--collect"]));
  }
  expect([waiting, outcomes(workspace), listScans(workspace).length]).toEqual([[], ["pass"], 1]);
});

test.each(["anthropic", "openai", "command"])("%s takes turns", async (provider) => {
  const reply = (text) => (text.includes("1. OPEN /keys") ? "ANSWER: X-Harbor-Key" : "OPEN /keys");
  const server = await modelServer(({ question }) => reply(question));
  const script = `console.log((${reply})(fs.readFileSync(0, "utf8")))`;
  const spec = provider === "command" ? `command:m@${commandLine([process.execPath, "-e", script])}` : `${provider}:m`;
  const workspace = tempWorkspace();
  await docliftJson(workspace.root, [...SCAN, "--model", spec, "--reading", "browse"], server.env);
  expect(openCells(workspace).filter(({ outcome }) => outcome === "pass")).toMatchObject([
    { expected: "X-Harbor-Key", trace: { calls: [{ reply: expect.stringContaining("OPEN") }, { turn: 2 }] } },
  ]);
});

test("a rescan reuses a walk that would go the same way, but not after a menu has changed", async () => {
  const routes = harborRoutes();
  const [workspace, at] = [tempWorkspace(), await serveRoutes(routes)];
  await scan(workspace, seeker(workspace), { at });
  routes["/keys"] = routes["/keys"].replace(/<nav>.*<\/nav>/, "");
  const { newBecause } = await scan(workspace, seeker(workspace), { at });
  expect(newBecause).toBe("the links between the pages changed");
  const cells = openCells(workspace);
  const opensKeys = ({ trace }) => trace.calls.some(({ step }) => step.url.endsWith("/keys"));
  expect(cells.map(({ trace }) => trace.reusedFrom === undefined)).toEqual(cells.map(opensKeys));
  expect(new Set(cells.map(opensKeys)).size).toBe(2);
});
