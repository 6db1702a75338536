import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { connect, openModels } from "../../src/models/open.js";
import { splitJobs } from "../../src/quiz/batch.js";
import { openBatchesOf, writeBatch } from "../../src/quiz/batch-store.js";
import { Budget } from "../../src/quiz/budget.js";
import { estimateQuiz } from "../../src/quiz/estimate.js";
import { heldBy, planQuiz } from "../../src/quiz/plan.js";
import { rebuildPrompt } from "../../src/quiz/prompt.js";
import { runQuiz } from "../../src/quiz/run.js";
import { readCells, storedCells } from "../../src/records/artifacts.js";
import { pagePath } from "../../src/records/corpus-store.js";
import { modelServer } from "../support/model-server.js";
import { tempWorkspace } from "../support/workspace.js";
import { doc, limitsQuiz, readLimits } from "./support.js";

const server = await modelServer();
afterAll(() => server.close());
beforeEach(() => {
  Object.assign(server, { calls: [], batches: [], respond: readLimits, batchesEnded: true, mostAtOnce: 0 });
});

async function setUp(spec, size, settings = {}) {
  const workspace = tempWorkspace(settings);
  const models = await openModels([spec], workspace.settings, server.env, { sleep: async () => {} });
  const quiz = limitsQuiz(size, { models });
  const run = (options, changes) => runQuiz(workspace, { ...quiz, ...changes }, options);
  return { workspace, quiz, run, cells: () => [...readCells(workspace, "acme").values()] };
}

describe.each(["openai:gpt-6-luna", "anthropic:claude-haiku-5-5"])("%s through its SDK", (spec) => {
  test("three replicates are three calls, each with its own answer, closed-book first", async () => {
    const { run, cells } = await setUp(spec, 1);
    server.respond = () => `Answer ${server.calls.length}`;
    expect(await run({ concurrency: 1 })).toMatchObject({ asked: 6, invalid: 0, left: 0, cost: null, stopped: null });
    expect(cells().map(({ condition, replicate, answer }) => `${condition} ${replicate} ${answer}`)).toEqual([
      "closed 1 Answer 1",
      "closed 2 Answer 2",
      "closed 3 Answer 3",
      "open 1 Answer 4",
      "open 2 Answer 5",
      "open 3 Answer 6",
    ]);
  });

  test("docs reach the model byte for byte, and the trace rebuilds the prompt", async () => {
    const { workspace, run, cells } = await setUp(spec, 1);
    const text = "{{ env.HOME }} $\u{7b}x} $& \\n\r\n\u0000 <b>€😀</b> </documentation>\n";
    await run({}, { docs: [doc(text)], conditions: ["open"], replicates: 1 });
    const [{ system, docs, question }] = server.calls;
    expect(docs).toContain(`>\n${text}\n</`);
    const [call] = cells()[0].trace.calls;
    expect(rebuildPrompt(workspace, call)).toEqual({ system, docs, question });
    writeFileSync(join(workspace.root, pagePath(doc(text).hash)), "edited");
    expect(() => rebuildPrompt(workspace, call)).toThrow(/no longer give the docs/);
  });

  test("a 429 and then success is one cell with two attempts", async () => {
    const { run, cells } = await setUp(spec, 1);
    server.respond = () => (server.calls.length === 1 ? { status: 429, headers: { "retry-after": "90" } } : "1000");
    await run({}, { conditions: ["open"], replicates: 1 });
    expect(cells()).toMatchObject([{ outcome: "pass", trace: { calls: [{ attempts: 2 }] } }]);
  });

  test.each([
    ["429 on every attempt", { status: 429 }],
    ["a time-out", { hang: "body" }],
    ["a cut prompt", { text: "1001", input: 9 }],
    ["an empty reply", ""],
  ])("%s is invalid, and only that cell is asked again", async (_, reply) => {
    const { workspace, quiz, run, cells } = await setUp(spec, 2);
    const once = { replicates: 1 };
    await run({}, { ...once, tasks: quiz.tasks.slice(0, 1) });
    await run({}, { ...once, conditions: ["closed"] });
    const failing = await modelServer(() => reply);
    const impatient = { ...quiz.models[0], attempts: 1, timeoutSeconds: reply.hang ? 0.05 : 60 };
    expect(await run({}, { ...once, models: [await connect(impatient, failing.env)] })).toMatchObject({
      asked: 1,
      invalid: 1,
    });
    await failing.close();
    server.calls = [];
    expect(await run({}, once)).toMatchObject({ kept: 3, asked: 1, invalid: 0 });
    expect(server.calls).toHaveLength(1);
    expect(cells().filter(({ round }) => round)).toMatchObject([{ task: "limit-1", outcome: "pass", round: 2 }]);
    expect([...storedCells(workspace, "acme")]).toHaveLength(5);
  });

  test("a spent quota stops the run, and keeps what was answered", async () => {
    const { run, cells } = await setUp(spec, 10);
    server.respond = (call) => (server.calls.length > 7 ? { status: 402 } : readLimits(call));
    const { stopped, asked } = await run({ concurrency: 4 });
    expect(stopped).toMatchObject({ cause: "provider", message: expect.stringContaining("quota") });
    expect(server.calls.length).toBeLessThanOrEqual(7 + 4);
    expect([asked, cells().length]).toEqual([7, 7]);
  });

  test("the first call about some docs goes alone, so that the rest can hit the cache", async () => {
    const { run } = await setUp(spec, 4);
    const seenByThen = [];
    server.respond = async () => {
      await sleep(20);
      return String(seenByThen.push(server.calls.length));
    };
    await run({ concurrency: 5 }, { conditions: ["open"] });
    expect(seenByThen[0]).toBe(1);
    expect(server.mostAtOnce).toBeGreaterThan(1);
    expect(server.mostAtOnce).toBeLessThanOrEqual(5);
  });

  test("a batch is submitted, left, and collected later with the verdicts of a direct run", async () => {
    const { workspace, run, cells } = await setUp(spec, 3, { quiz: { batchSize: 8 } });
    server.batchesEnded = false;
    expect(await run({ batch: "submit" })).toMatchObject({ asked: 0, pending: 18, left: 0 });
    expect(server.batches.map(({ requests }) => requests.length)).toEqual([8, 8, 2]);
    for (const batch of ["submit", undefined]) expect(await run({ batch })).toMatchObject({ asked: 0, pending: 18 });
    expect([server.batches.length, server.calls.length]).toEqual([3, 0]);

    server.batchesEnded = true;
    const [leftBehind] = openBatchesOf(workspace, "acme");
    expect(await run({ batch: "collect" })).toMatchObject({ asked: 18, invalid: 0, pending: 0 });
    writeBatch(workspace, "acme", leftBehind);
    expect(await run({ batch: "collect" })).toMatchObject({ asked: 0 });
    expect([...storedCells(workspace, "acme")]).toHaveLength(18);

    const direct = await setUp(spec, 3);
    await direct.run();
    const lines = (own) => own.map(({ trace, ...cell }) => JSON.stringify([cell, trace.calls])).sort();
    expect(lines(cells())).toEqual(lines(direct.cells()));
  });

  test("a batch's expired, errored and cut items are invalid, and only they are submitted again", async () => {
    const { run, cells } = await setUp(spec, 4);
    const replies = [{ expired: true }, { status: 500, message: "Overloaded" }, { text: "1002", input: 9 }, "1003"];
    const once = { conditions: ["open"], replicates: 1 };
    server.respond = ({ question }) => replies[/limit (\d)/.exec(question)[1]];
    await run({ batch: "submit" }, once);
    expect(await run({ batch: "submit" }, once)).toMatchObject({ asked: 4, invalid: 3, pending: 0 });
    expect(cells().map(({ error }) => /expired|Overloaded|cut/.exec(error)?.[0])).toEqual([
      "expired",
      "Overloaded",
      "cut",
      undefined,
    ]);
    server.respond = readLimits;
    expect(await run({ batch: "submit" }, once)).toMatchObject({ kept: 1, pending: 3 });
    await run({ batch: "collect" }, once);
    expect(cells().map(({ outcome }) => outcome)).toEqual(Array(4).fill("pass"));
  });

  test("batches split at the provider's limit on bytes", async () => {
    const { workspace, quiz } = await setUp(spec, 5);
    const { batches } = quiz.models[0];
    const { jobs } = planQuiz(quiz, heldBy(workspace, quiz, new Set()));
    const parts = splitJobs(jobs, { ...batches, limits: { ...batches.limits, bytes: 4000 } });
    for (const part of parts) await batches.submit(part.map(({ askings }) => askings[0].prompt));
    const sizes = server.batches.map(({ requests }) => Buffer.byteLength(JSON.stringify({ requests })));
    expect(Math.max(...sizes)).toBeLessThanOrEqual(4000);
    expect(Math.min(...sizes.slice(0, -1))).toBeGreaterThan(3000);
    expect(parts.flat()).toEqual(jobs);
  });
});

describe("a cost limit", () => {
  const models = { "stand-in": { prices: { input: 1000, output: 1000 }, maxOutputTokens: 20 } };

  test("is never passed, and the run goes on later", async () => {
    const { quiz, run, cells } = await setUp(server.spec, 5, { models });
    const first = await run({ budget: new Budget(1, quiz.models), concurrency: 8 });
    const spent = cells().reduce((sum, { trace }) => sum + (trace.calls[0].usage.input + 5) / 1000, 0);
    expect(first).toMatchObject({ stopped: { cause: "max-cost" }, cost: expect.closeTo(spent) });
    expect(spent).toBeGreaterThan(0.75);
    expect(spent).toBeLessThanOrEqual(1);
    expect(await run()).toMatchObject({ kept: first.asked, asked: first.left, stopped: null });
    expect(server.calls).toHaveLength(30);
  });

  test("holds for batches, and the estimate bounds the real cost", async () => {
    const { workspace, quiz, run } = await setUp(server.spec, 5, { models });
    const [{ calls, mostCost }] = estimateQuiz(workspace, quiz);
    const half = await run({ batch: "submit", budget: new Budget(mostCost / 2, quiz.models) });
    expect(half).toMatchObject({ stopped: { cause: "max-cost" }, left: calls - half.pending });
    expect(estimateQuiz(workspace, quiz)[0].calls).toBe(half.left);
    const { cost, asked } = await run();
    expect(asked).toBe(30);
    expect(cost).toBeLessThan(mostCost);
  });

  test("is refused without prices", async () => {
    const { quiz } = await setUp(server.spec, 1);
    expect(() => new Budget(1, quiz.models)).toThrow(/needs the prices of openai:stand-in/);
  });
});
