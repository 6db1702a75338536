import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { afterAll, afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { grade } from "../../src/graders/grade.js";
import { fence } from "../../src/models/fence.js";
import { openModel } from "../../src/models/open.js";
import { settingsSchema } from "../../src/records/settings.js";
import { ServiceError } from "../../src/util/errors.js";
import { modelServer } from "../support/model-server.js";

const server = await modelServer();
afterAll(() => server.close());
beforeEach(() => server.calls.splice(0));
afterEach(() => vi.unstubAllEnvs());

const DOCS = fence("The default page size is 25. ".repeat(400));
const PROMPT = { system: "Answer.", docs: DOCS, question: "What is the default page size?" };

/** Opens a model whose server gives these replies in turn, and then the last one again. */
async function scripted(spec, replies, own = {}, env = server.env) {
  server.respond = () => replies[Math.min(server.calls.length, replies.length) - 1];
  const waits = [];
  const sleep = async (ms) => void waits.push(ms);
  const model = await openModel(spec, settingsSchema.parse({ models: { [spec]: own } }), env, { sleep });
  return { model, waits, ask: (prompt = PROMPT) => model.ask(prompt) };
}

describe.each([
  ["openai:gpt-6-luna", { finished: "stop", cut: "length", filtered: "content_filter", quota: "insufficient_quota" }],
  [
    "anthropic:claude-haiku-5-5",
    { finished: "end_turn", cut: "max_tokens", filtered: "refusal", quota: "enforced_spend_limit_reached" },
  ],
])("%s through its SDK", (spec, words) => {
  test("a reply keeps its text, stop reason, served model and usage, with cached tokens as sent", async () => {
    const { ask } = await scripted(spec, [{ text: "25", input: 3000, cached: 2990, output: 2 }]);
    expect(await ask()).toEqual({
      reply: "25",
      stop: words.finished,
      servedModel: `${spec.split(":")[1]}-served`,
      usage: { input: 3000, cached: 2990, output: 2 },
      attempts: 1,
    });
  });

  test("the docs go first, marked for caching, and no sampling parameter is sent", async () => {
    await (await scripted(spec, ["25"])).ask();
    const { body } = server.calls[0];
    const [docs, question] = body.messages.at(-1).content;
    expect(docs.text).toBe(`${DOCS}\n\n`);
    expect(docs.cache_control ?? docs.prompt_cache_breakpoint).toBeDefined();
    expect(question).toEqual({ type: "text", text: PROMPT.question });
    const own = spec.startsWith("openai") ? ["max_completion_tokens", "prompt_cache_key"] : ["max_tokens", "system"];
    expect(Object.keys(body).sort()).toEqual(["messages", "model", ...own].sort());
  });

  test("parameters from the settings are sent", async () => {
    await (await scripted(spec, ["25"], { parameters: { temperature: 0.2 } })).ask();
    expect(server.calls[0].body.temperature).toBe(0.2);
  });

  test("429 with Retry-After: 90 waits that long, and counts two attempts", async () => {
    const { ask, waits } = await scripted(spec, [{ status: 429, headers: { "retry-after": "90" } }, "25"]);
    expect(await ask()).toMatchObject({ reply: "25", attempts: 2 });
    expect(waits).toEqual([90_000]);
  });

  test.each([500, 529])("%i on every attempt is an error after four calls, not twelve", async (status) => {
    const { ask, waits } = await scripted(spec, [{ status }]);
    expect(await ask()).toMatchObject({ error: `HTTP ${status}: It went wrong.`, attempts: 4 });
    expect(server.calls).toHaveLength(4);
    expect(waits[2]).toBeGreaterThan(2 * waits[0]);
  });

  test.each(["headers", "body"])("a server that never finishes its %s times out", async (hang) => {
    // A call that was given up can still arrive late, so it gets a server of its own.
    const stalled = await modelServer(() => ({ hang }));
    const { ask } = await scripted(spec, [], { timeoutSeconds: 0.05 }, stalled.env);
    expect(await ask()).toMatchObject({ error: "No reply within the time-out of 0.05 s.", attempts: 4 });
    await stalled.close();
  });

  test.each([
    [{ status: 401, type: "authentication_error" }, /Check the key in \w+_API_KEY/],
    [{ status: 404, type: "not_found_error" }, /Check the model id/],
    [{ status: 400, message: "The model `x` does not exist" }, /Check the model id/],
    [{ status: 429, code: words.quota }, /quota or credit is spent/],
    [{ status: 400, message: "Your credit balance is too low" }, /quota or credit is spent/],
    [{ status: 400, code: "unsupported_value" }, /Change parameters/],
  ])("%j stops at once, with advice", async (reply, advice) => {
    const error = await (await scripted(spec, [reply])).ask().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ServiceError);
    expect(error.message).toMatch(advice);
    expect(server.calls).toHaveLength(1);
  });

  test.each([
    { status: 400, message: "prompt is too long: 300000 tokens" },
    { status: 400, code: "context_length_exceeded" },
    { status: 500, type: "exceed_context_size_error" },
  ])("%j concerns that prompt alone, and is not tried again", async (reply) => {
    const { error, attempts } = await (await scripted(spec, [reply])).ask();
    expect([error, attempts]).toEqual([expect.stringContaining("lower the model's docsBudget"), 1]);
  });

  test("far fewer prompt tokens than were sent mean that the prompt was cut", async () => {
    const { ask } = await scripted(spec, [{ text: "25", input: 750 }]);
    expect((await ask()).error).toMatch(/^The prompt was cut: the server counted 750 tokens/);
  });

  test("text that takes few tokens for its length is not taken for a cut prompt", async () => {
    const { ask } = await scripted(spec, [{ text: "25", input: 330 }]);
    const docs = fence(`| limit ${" ".repeat(90)}|\n`.repeat(100));
    expect((await ask({ ...PROMPT, docs })).error).toBeUndefined();
  });

  test.each(["cut", "filtered"])("a reply that is %s is invalid, even with the right answer in it", async (ending) => {
    const { reply, stop } = await (await scripted(spec, [{ text: "No", stop: words[ending] }])).ask();
    expect(grade({ grader: "support", expected: false }, reply, stop).outcome).toBe("invalid");
  });

  test.each(["<html>Welcome</html>", "{}"])("the body %s is an error, not an empty answer", async (raw) => {
    expect((await (await scripted(spec, [{ raw }])).ask()).error).toMatch(/not a model's reply/);
  });

  test("only the provider's own key is sent, and nothing from the process's environment", async () => {
    for (const name of ["OPENAI", "ANTHROPIC"]) vi.stubEnv(`${name}_CUSTOM_HEADERS`, "X-Extra: from-process");
    for (const name of ["OPENAI_ORG_ID", "ANTHROPIC_AUTH_TOKEN", "OPENAI_API_KEY"]) vi.stubEnv(name, "from-process");
    await (await scripted(spec, ["25"])).ask();
    const sent = JSON.stringify(server.calls[0].headers);
    expect(sent.match(/test-\w+-key|from-process/g)).toEqual([`test-${spec.split(":")[0]}-key`]);
  });

  test("a key that the server echoes is not kept", async () => {
    const message = `Bad key test-${spec.split(":")[0]}-key`;
    expect((await (await scripted(spec, [{ status: 500, message }])).ask()).error).toBe("HTTP 500: Bad key [key].");
  });

  test("a redirect is not followed", async () => {
    const other = await modelServer();
    const headers = { location: `${other.url}/v1/messages` };
    await expect((await scripted(spec, [{ status: 307, headers }])).ask()).rejects.toThrow(/HTTP 307/);
    expect(other.calls).toEqual([]);
    await other.close();
  });
});

describe("an OpenAI-compatible server", () => {
  test("gets plain text and max_tokens, and no provider's key", async () => {
    await (await scripted(server.spec, ["25"])).ask();
    const [{ body, headers }] = server.calls;
    expect(body).toMatchObject({ max_tokens: 1024, messages: [{}, { content: `${DOCS}\n\n${PROMPT.question}` }] });
    expect(headers.authorization).toBeUndefined();
  });

  test("gets the key that the settings name for it", async () => {
    await (await scripted(server.spec, ["25"], { keyVariable: "DOCLIFT_KEY_LAB" }, { DOCLIFT_KEY_LAB: "lab" })).ask();
    expect(server.calls[0].headers.authorization).toBe("Bearer lab");
  });

  test("usage that is left out is unknown, and a refusal is an error", async () => {
    const raw = { choices: [{ finish_reason: "stop", message: { content: null, refusal: "No." } }] };
    const reply = await (await scripted(server.spec, [{ raw }])).ask();
    expect(reply).toMatchObject({ error: expect.stringContaining("refused"), usage: { input: null, output: null } });
  });

  test.each([
    ["none", null],
    [{ prompt_tokens: 3000, completion_tokens: 1, prompt_tokens_details: [] }, 3000],
  ])("a reply is kept where its usage is %j", async (usage, input) => {
    const raw = { choices: [{ finish_reason: "stop", message: { content: "25" } }], usage };
    expect(await (await scripted(server.spec, [{ raw }])).ask()).toMatchObject({ reply: "25", usage: { input } });
  });

  test("is reached through the proxy that the environment names", async () => {
    const tunnels = [];
    const proxy = createServer().on("connect", (_, socket) => {
      tunnels.push(socket);
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      const onward = connect(Number(new URL(server.url).port), "127.0.0.1");
      pipeline(socket, onward, socket, () => {});
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    const env = { HTTP_PROXY: `http://127.0.0.1:${proxy.address().port}` };
    expect((await (await scripted("openai:m@http://models.invalid/v1", ["25"], {}, env)).ask()).reply).toBe("25");
    expect(tunnels).not.toEqual([]);
    for (const tunnel of tunnels) tunnel.destroy();
    proxy.close();
  });

  test("one that is not running stops the run", async () => {
    const gone = await modelServer();
    await gone.close();
    await expect((await scripted(gone.spec, [])).ask()).rejects.toThrow(/cannot be reached.*Start the server/);
  });

  test("thirty failed calls in a row stop the run", async () => {
    const { ask } = await scripted(server.spec, [{ status: 503 }]);
    for (let call = 1; call < 30; call++) await ask();
    await expect(ask()).rejects.toThrow(/30 calls in a row failed/);
  });
});
