import { afterAll, beforeEach, expect, test } from "vitest";
import { fence } from "../../src/models/fence.js";
import { openModel } from "../../src/models/open.js";
import { Budget } from "../../src/quiz/budget.js";
import { runQuiz } from "../../src/quiz/run.js";
import { settingsSchema } from "../../src/records/settings.js";
import { limitsQuiz } from "../quiz/support.js";
import { modelServer } from "../support/model-server.js";
import { tempWorkspace } from "../support/workspace.js";

const server = await modelServer();
afterAll(() => server.close());
beforeEach(() => {
  Object.assign(server, { calls: [], probes: [], respond: () => "25", probed: () => "25", window: 4096 });
});

/** The stand-in counts four characters a token. Long words keep the estimate from pieces low. */
const promptOf = (tokens) => ({ system: "", docs: fence("pagination, ".repeat(tokens / 3)), question: "How many?" });

async function open(spec = server.spec) {
  const warnings = [];
  const options = { sleep: async () => {}, warn: (message) => warnings.push(message) };
  const model = await openModel(spec, settingsSchema.parse({}), server.env, options);
  return { warnings, ask: (tokens) => model.ask(promptOf(tokens)) };
}

test.each([4110, 4500, 4980])(
  "a prompt of %i tokens that is cut to half the window gives no answer",
  async (tokens) => {
    expect((await (await open()).ask(tokens)).error).toMatch(/counts 2050 tokens.*OLLAMA_CONTEXT_LENGTH/);
  },
);

test("prompts that fit are kept and those that do not are caught, in any order", async () => {
  const { ask } = await open();
  const sizes = [1500, 4050, 2700, 4110, 3000, 4050, 4500, 600, 2100];
  const replies = await Promise.all(sizes.map(ask));
  expect(replies.map(({ error }) => error !== undefined)).toEqual(sizes.map((tokens) => tokens > 4096));
});

test("a server that cuts to its whole window is caught, even on text that is denser than it looks", async () => {
  const { ask } = await open();
  expect((await ask(2400)).error).toBeUndefined();
  server.respond = () => ({ text: "25", input: 4096 });
  server.probed = server.respond;
  expect((await ask(2400)).error).toMatch(/counts 4096 tokens, however much is added/);
});

test("a run of cuts stops the run, after one probe", async () => {
  const { ask } = await open();
  for (const tokens of [4200, 4500, 4800, 5100]) await ask(tokens);
  await expect(ask(4200)).rejects.toThrow("The prompt was cut");
  expect(server.probes).toHaveLength(1);
});

test("one probe serves all prompts up to its size, and short prompts and the providers need none", async () => {
  server.window = 32_768;
  await (await open("openai:gpt-6-luna")).ask(4500);
  const { ask } = await open();
  await ask(300);
  expect(server.probes).toEqual([]);
  await ask(4500);
  await Promise.all([4500, 3000, 4800].map(ask));
  expect(server.probes).toHaveLength(1);
});

test("a server that refuses what is too long is trusted", async () => {
  server.probed = () => ({ status: 400, type: "exceed_context_size_error" });
  const { ask, warnings } = await open();
  expect([(await ask(3000)).error, (await ask(3900)).error, warnings]).toEqual([undefined, undefined, []]);
  expect(server.probes).toHaveLength(1);
});

test("a reply whose probe failed is not trusted, and the next is probed again", async () => {
  server.probed = () => (server.probes.length <= 4 ? { status: 503 } : "25");
  const { ask } = await open();
  expect((await ask(2400)).error).toMatch(/could not be probed. HTTP 503/);
  expect((await ask(2400)).error).toBeUndefined();
});

test("a server that counts no tokens gets one warning", async () => {
  server.respond = () => ({ text: "25", input: 0, output: 0 });
  const { ask, warnings } = await open();
  await Promise.all([3000, 4500].map(ask));
  expect(warnings).toEqual([expect.stringContaining("would go unseen")]);
});

test.each([4000, 6000, 20_000])("probes count in the cost, which stays under a limit of %i tokens", async (limit) => {
  const workspace = tempWorkspace({ models: { "stand-in": { prices: { input: 1e6, output: 0 } } } });
  const model = await openModel(server.spec, workspace.settings, server.env);
  const quiz = limitsQuiz(2, { models: [model], replicates: 1 });
  const docs = quiz.docs.map((page) => ({ ...page, text: `${page.text}\n${"pagination, ".repeat(600)}` }));
  const { cost } = await runQuiz(workspace, { ...quiz, docs }, { budget: new Budget(limit, [model]) });
  const spent = [...server.calls, ...server.probes].reduce((sum, { tokens }) => sum + tokens, 0);
  expect([cost, server.probes.length]).toEqual([spent, limit > 6000 ? 1 : 0]);
  expect(spent).toBeLessThanOrEqual(limit);
});
