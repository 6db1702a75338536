import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { fence } from "../../src/models/fence.js";
import { openModel } from "../../src/models/open.js";
import { costOf } from "../../src/models/tokens.js";
import { scanApis } from "../../src/pipeline/scan.js";
import { runQuiz } from "../../src/quiz/run.js";
import { readCells } from "../../src/records/artifacts.js";
import { settingsSchema } from "../../src/records/settings.js";
import { limitsQuiz, readLimits } from "../quiz/support.js";
import { doclift } from "../support/cli.js";
import { modelServer } from "../support/model-server.js";
import { serveExample, serveRoutes } from "../support/site.js";
import { tempWorkspace } from "../support/workspace.js";

const server = await modelServer();
afterAll(() => server.close());
beforeEach(() => {
  Object.assign(server, { calls: [], respond: readLimits, onService: undefined });
});

const [OPENAI, ANTHROPIC] = ["openai:gpt-6-luna", "anthropic:claude-haiku-5-5"];
const PROMPT = { system: "Answer.", docs: fence("The limit 0 is 1000."), question: "What is the limit 0?" };

function open(spec, { own = {}, env = {}, sleep = async () => {} } = {}) {
  const settings = settingsSchema.parse({ models: { [spec.split("@")[0]]: own } });
  return openModel(spec, settings, { ...server.env, ...env }, { sleep });
}

/** Six cells for each task. */
async function quiz(model, tasks, options) {
  const workspace = tempWorkspace();
  const result = await runQuiz(workspace, limitsQuiz(tasks, { models: [model] }), options);
  return { ...result, cells: [...readCells(workspace, "acme").values()] };
}

describe("a key that spans Anthropic's workspaces", () => {
  const env = { ANTHROPIC_WORKSPACE_ID: "wrkspc_01" };

  test("names the workspace in calls and in each step of a batch, and to no other provider", async () => {
    const named = [];
    server.onService = ({ headers }) => named.push(headers["anthropic-workspace-id"]);
    const model = await open(ANTHROPIC, { env });
    await model.ask(PROMPT);
    await model.batches.collect(await model.batches.submit([PROMPT]), [PROMPT]);
    await (await open(OPENAI, { env })).ask(PROMPT);
    expect(server.calls.map(({ headers }) => headers["anthropic-workspace-id"])).toEqual(["wrkspc_01", undefined]);
    expect(named).toEqual(Array(3).fill("wrkspc_01"));
  });

  test("is told which variable to set, and a garbled id is refused before any call", async () => {
    server.respond = () => ({ status: 400, message: "The anthropic-workspace-id header is required" });
    await expect((await open(ANTHROPIC)).ask(PROMPT)).rejects.toThrow("Set ANTHROPIC_WORKSPACE_ID");
    await expect(open(ANTHROPIC, { env: { ANTHROPIC_WORKSPACE_ID: "My team" } })).rejects.toThrow("wrkspc_");
  });
});

describe("refusals", () => {
  test.each([
    ["a spend cap", ANTHROPIC, (said) => ({ status: 400, message: said })],
    ["an error in an array", server.spec, (said) => ({ status: 400, raw: [{ error: { code: 400, message: said } }] })],
    ["a bare message", server.spec, (said) => ({ status: 422, raw: { message: said } })],
    ["a barred account", OPENAI, (said) => ({ status: 403, message: said })],
  ])("%s stops the run in any words, though each names another request", async (_, spec, refusal) => {
    server.respond = () => (server.calls.length === 1 ? "unknown" : refusal(`Not today (req_${server.calls.length}x)`));
    const { stopped } = await quiz(await open(spec), 20, { concurrency: 1 });
    expect(stopped).toEqual({ cause: "provider", message: expect.stringMatching(/refused alike.*: Not today/) });
    expect(server.calls).toHaveLength(7);
  });

  test("a command of few calls stops if the account is refused, and not if its inputs are", async () => {
    const run = async () => runQuiz(tempWorkspace(), limitsQuiz(1, { replicates: 1, models: [await open(OPENAI)] }));
    server.respond = () => ({ status: 400, message: "Not today" });
    expect(await run()).toMatchObject({ stopped: { cause: "provider" }, invalid: 0 });
    server.respond = ({ question }) => (question.includes("limit") ? { status: 403, message: "Flagged" } : "OK");
    expect(await run()).toMatchObject({ stopped: null, invalid: 2 });
  });

  test("an error inside a 200 counts by its own status", async () => {
    const inside = (code) => ({ raw: { error: { code, message: "Provider returned error" } } });
    server.respond = () => (server.calls.length <= 6 ? inside(429) : "1000");
    const model = await open(server.spec);
    expect(await model.ask(PROMPT)).toMatchObject({ reply: "1000", attempts: 7 });
    server.respond = () => inside(403);
    expect(await model.ask(PROMPT)).toMatchObject({ error: "HTTP 403: Provider returned error.", attempts: 1 });
    server.respond = () => inside(402);
    await expect(model.ask(PROMPT)).rejects.toThrow("credit is spent");
  });

  test("a scan that is refused throughout exits 3", async () => {
    server.respond = () => ({ status: 400, message: "vendor/nope is not a valid model ID" });
    const site = await serveExample("tidewheel");
    const { code, stderr } = await doclift(tempWorkspace().root, [
      "scan",
      site.url,
      "--api",
      "Tidewheel",
      "--model",
      server.spec,
    ]);
    await site.close();
    expect([code, stderr]).toEqual([3, expect.stringContaining("not a valid model ID")]);
    expect(server.calls.length).toBeLessThan(15);
  });

  test("a filter's 403 on one API's docs costs only those cells, whatever it quotes", async () => {
    const metadata = { flagged_input: "402 insufficient_quota: no such model" };
    const flagged = { status: 403, raw: { error: { code: 403, message: "Your input was flagged", metadata } } };
    server.respond = ({ docs }) => (docs === null ? "unknown" : flagged);
    const { stopped, invalid, asked, cells } = await quiz(await open(server.spec), 10);
    expect([stopped, asked, invalid]).toEqual([null, 60, 30]);
    expect(cells.at(-1).error).toContain("HTTP 403: Your input was flagged");
  });

  test("a filter that refuses the author one API's docs does not stop a list", async () => {
    server.respond = ({ docs }) => (docs?.includes("Tidewheel") ? { status: 403, message: "Flagged" } : "unknown");
    const sites = [
      await serveExample("tidewheel"),
      await serveRoutes({ "/": `<h1>Acme</h1><p>${"Acme lists shelves. ".repeat(40)}</p>` }),
    ];
    const targets = ["Tidewheel", "Acme"].map((api, at) => ({ api, url: sites[at].url }));
    const run = await scanApis(tempWorkspace(), targets, { models: ["baseline"], author: server.spec });
    expect(run).toMatchObject({
      stopped: null,
      failures: [{ api: "Tidewheel", exitCode: 3, message: expect.stringContaining("HTTP 403: Flagged") }],
      scanned: [{ scan: { api: "Acme" } }],
    });
  });
});

describe("rate limits", () => {
  const message = "You exceeded your current quota, please check your plan and billing details.";
  const gemini = (details) => ({
    status: 429,
    raw: [{ error: { code: 429, message, status: "RESOURCE_EXHAUSTED", details } }],
  });

  /** A clock that only waiting moves. Waits that overlap do not add up. */
  function clock() {
    const time = { now: 0 };
    time.sleep = async (ms) => {
      const until = time.now + ms;
      await new Promise(setImmediate);
      time.now = Math.max(time.now, until);
    };
    return time;
  }

  test("the delay in Gemini's body is waited for, and its words are not taken for spent credit", async () => {
    const time = clock();
    server.respond = () => (time.now < 41_500 ? gemini([{ retryDelay: "41s" }]) : "1000");
    const reply = await (await open(server.spec, time)).ask(PROMPT);
    expect([reply.reply, reply.attempts, time.now]).toEqual(["1000", 2, 42_000]);
  });

  test.each([1, 8])("15 calls a minute with no hint lose no cell, at concurrency %i", async (concurrency) => {
    const time = clock();
    const answered = [];
    server.respond = (call) => {
      if (answered.filter((at) => at > time.now - 60_000).length >= 15) return gemini();
      answered.push(time.now);
      return readLimits(call);
    };
    const { stopped, asked, invalid } = await quiz(await open(server.spec, time), 20, { concurrency });
    expect([stopped, asked, invalid]).toEqual([null, 120, 0]);
    // Calls that did not slow down would come 15 at once, in 8 bursts. The limit alone takes 7 minutes.
    expect(new Set(answered).size).toBeGreaterThan(3 * 8);
    expect(time.now).toBeLessThan(1.5 * 7 * 60_000);
  });

  test.each([OPENAI, ANTHROPIC])("%s: a limit that does not lift in two minutes stops the run", async (spec) => {
    const time = clock();
    server.respond = () => ({ status: 429 });
    const { stopped, cells } = await quiz(await open(spec, time), 20);
    expect([stopped.message, cells]).toEqual([expect.stringContaining("The limit did not lift"), []]);
    expect(time.now).toBeGreaterThanOrEqual(120_000);
    expect(time.now).toBeLessThan(180_000);
  });
});

describe("a reasoning model behind an address", () => {
  const message = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.";
  const fields = () => server.calls.map(({ body }) => Object.keys(body).filter((key) => key.startsWith("max_")));
  beforeEach(() => {
    server.respond = ({ body }) => ("max_tokens" in body ? { status: 400, message } : "1000");
  });

  test("gets the newer field once it has asked for it", async () => {
    const model = await open(server.spec);
    expect([(await model.ask(PROMPT)).reply, (await model.ask(PROMPT)).reply]).toEqual(["1000", "1000"]);
    expect(fields()).toEqual([["max_tokens"], ["max_completion_tokens"], ["max_completion_tokens"]]);
  });

  test("gets only the field that the settings name", async () => {
    await (await open(server.spec, { own: { outputLimitField: "max_completion_tokens" } })).ask(PROMPT);
    const older = await open(server.spec, { own: { outputLimitField: "max_tokens" } });
    await expect(older.ask(PROMPT)).rejects.toThrow("outputLimitField");
    expect(fields()).toEqual([["max_completion_tokens"], ["max_tokens"]]);
  });
});

describe("the cache", () => {
  test("OpenAI gets one key for each set of docs, and other servers none", async () => {
    const model = await open(OPENAI);
    const prompts = [{}, { docs: fence("Other.") }, { question: "And the limit 1?" }, { docs: null }];
    for (const change of prompts) await model.ask({ ...PROMPT, ...change });
    await (await open(server.spec)).ask(PROMPT);
    const [first, other, again, ...none] = server.calls.map(({ body }) => body.prompt_cache_key);
    expect([again, ...none]).toEqual([first, undefined, undefined]);
    expect(other).not.toBe(first);
  });

  const chat = {
    choices: [{ finish_reason: "stop", message: { content: "1000" } }],
    usage: { prompt_tokens: 1e6, completion_tokens: 0, prompt_tokens_details: { cache_write_tokens: 8e5 } },
  };
  const messages = {
    content: [{ type: "text", text: "1000" }],
    stop_reason: "end_turn",
    usage: { input_tokens: 2e5, cache_creation_input_tokens: 8e5, output_tokens: 0 },
  };
  test.each([
    [OPENAI, {}, 12, chat],
    [ANTHROPIC, {}, 12, messages],
    ["openai:gpt-5.4", {}, 10, chat],
    [OPENAI, { cacheWrite: 20 }, 18, chat],
  ])("%s with %j: a million tokens at 10, four fifths of them written, cost %d", async (spec, price, cost, raw) => {
    server.respond = () => ({ raw });
    const model = await open(spec, { own: { prices: { input: 10, output: 50, ...price } } });
    expect(costOf((await model.ask(PROMPT)).usage, model.prices)).toBe(cost);
  });
});
