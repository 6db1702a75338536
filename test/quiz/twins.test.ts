import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { openModels } from "../../src/models/open.js";
import { Budget } from "../../src/quiz/budget.js";
import { estimateQuiz } from "../../src/quiz/estimate.js";
import { rebuildPrompt } from "../../src/quiz/prompt.js";
import { runQuiz } from "../../src/quiz/run.js";
import { readCells } from "../../src/records/artifacts.js";
import { pagePath } from "../../src/records/corpus-store.js";
import { maskDocs } from "../../src/tasks/masks/apply.js";
import { answerAll } from "../support/exchange.js";
import { modelServer } from "../support/model-server.js";
import { tempWorkspace } from "../support/workspace.js";
import { cite, doc, limitsQuiz } from "./support.js";

const server = await modelServer();
afterAll(() => server.close());

const THINGS = ["famous", "obscure"];
const page = doc(THINGS.map((thing) => `The ${thing} parameter is \`${thing}_name\`.\n`).join(""));
const masks = THINGS.map((thing) => [`${thing}_name`, `${thing}_name_k7`]);
const [masked] = maskDocs([page], masks);
const task = (thing, on, name) => ({
  ...limitsQuiz(1).tasks[0],
  id: thing,
  question: `Which is the ${thing} parameter?`,
  citation: cite(on, name),
  grader: "name",
  expected: name,
  reference: name,
});
const tasks = THINGS.map((thing) => task(thing, page, `${thing}_name`));
const twins = THINGS.map((thing) => ({ ...task(thing, masked, `${thing}_name_k7`), id: `${thing}~m`, twinOf: thing }));

/** It remembers one name, and reads well. */
function respond({ docs, question }) {
  const [thing] = /famous|obscure/.exec(question);
  return docs?.match(new RegExp(`${thing}_\\w+`))[0] ?? (thing === "famous" ? "famous_name" : "unknown");
}
const reader = { name: "reader", ask: respond };

async function setUp(sources, settings) {
  const workspace = tempWorkspace(settings);
  const models = await openModels(sources, workspace.settings, server.env, { root: workspace.root });
  const quiz = { ...limitsQuiz(0), docs: [page], tasks, twins, masks, models, replicates: 2 };
  const run = (options, changes) => runQuiz(workspace, { ...quiz, ...changes }, options);
  const twinCells = (scan = "acme") => [...readCells(workspace, scan).values()].filter(({ twinOf }) => twinOf);
  const outcomes = (scan) => twinCells(scan).map((cell) => `${cell.twinOf} ${cell.condition} ${cell.outcome}`);
  Object.assign(server, { calls: [], batches: [], respond, batchesEnded: true });
  return { workspace, quiz, run, twinCells, outcomes: (scan) => outcomes(scan).sort() };
}
const FAMOUS = ["famous closed fail", "famous closed fail", "famous open pass", "famous open pass"];

test("only a known task's twin is asked, on masked docs that its trace rebuilds, and closed-book costs no call", async () => {
  const { workspace, run, twinCells, outcomes } = await setUp([server.spec]);
  expect(await run()).toMatchObject({ asked: 10, shared: 2, left: 0 });
  expect([outcomes(), server.calls.length]).toEqual([FAMOUS, 10]);
  expect(twinCells()[0]).toMatchObject({ answer: "famous_name", trace: { sharedWith: "famous" } });
  const [call] = twinCells().at(-1).trace.calls;
  expect([rebuildPrompt(workspace, call).docs, call.citedShown]).toEqual([server.calls.at(-1).docs, true]);
  expect(await run()).toMatchObject({ kept: 12, asked: 0, shared: 0 });
});

test("where nothing is known no page is masked, unless all twins are wanted", async () => {
  const { workspace, run, twinCells } = await setUp([{ name: "blank", ask: () => "unknown" }]);
  await run();
  expect([twinCells(), existsSync(join(workspace.root, pagePath(masked.hash)))]).toEqual([[], false]);
  expect(await run({ twins: "all" })).toMatchObject({ kept: 8, asked: 4, shared: 4 });
});

test("every model gets the twin of a task that one knows, but the baseline's memory does not count", async () => {
  const { quiz, run, twinCells } = await setUp([reader, { name: "blank", ask: () => "unknown" }]);
  await run();
  expect(twinCells().filter(({ model }) => model === "blank")).toHaveLength(4);
  const models = [{ ...quiz.models[0], name: "baseline" }, quiz.models[1]];
  await run({}, { models, scan: { ...quiz.scan, id: "beside" } });
  expect(twinCells("beside")).toEqual([]);
});

test("a twin that is worded otherwise is asked closed-book too", async () => {
  const { run } = await setUp([reader]);
  const reworded = [{ ...twins[0], question: "Which is the famous one?" }];
  expect(await run({}, { twins: reworded })).toMatchObject({ asked: 12, shared: 0 });
});

test("an invalid closed-book reply is invalid for the twin too, until the original is answered again", async () => {
  let calls = 0;
  const { run, outcomes } = await setUp([{ name: "flaky", ask: (prompt) => (calls++ === 0 ? "" : respond(prompt)) }]);
  await run();
  expect(outcomes()).toContain("famous closed invalid");
  expect(await run()).toMatchObject({ asked: 1, shared: 1 });
  expect(outcomes()).toEqual(FAMOUS);
});

test("an exchange gets the masked prompts in a second round, and no further closed-book one", async () => {
  const { run, outcomes } = await setUp(["exchange:reader"]);
  const roles = ({ waiting }) => waiting.map(({ role }) => role);
  const first = await run();
  expect(roles(first)).toEqual(["closed", "closed", "open", "open"]);
  answerAll(first.waiting.slice(0, 1), respond);
  const second = await run();
  expect([roles(second), second.pending, second.left]).toEqual([["closed", "masked", "masked", "open", "open"], 9, 0]);
  answerAll(second.waiting, respond);
  expect(await run({ batch: "collect" })).toMatchObject({ pending: 0, left: 0, waiting: [] });
  expect(outcomes()).toEqual(FAMOUS);
});

test("a later scan reuses the twins' answers", async () => {
  const { quiz, run, outcomes } = await setUp([reader]);
  const first = { ...quiz.scan, fingerprint: "same" };
  await run({}, { scan: first });
  expect(await run({}, { scan: { ...first, id: "later" }, reuse: [first] })).toMatchObject({ reused: 10, asked: 0 });
  expect(outcomes("later")).toEqual(FAMOUS);
});

test("with batches, twins are left by collecting and go in a second batch", async () => {
  const { run, outcomes } = await setUp(["anthropic:stand-in"]);
  expect(await run({ batch: "submit" })).toMatchObject({ pending: 8, left: 0 });
  expect(await run({ batch: "collect" })).toMatchObject({ asked: 8, shared: 2, left: 2, pending: 0 });
  expect(await run({ batch: "submit" })).toMatchObject({ pending: 2, left: 0 });
  await run({ batch: "collect" });
  expect([outcomes(), server.batches.length]).toEqual([FAMOUS, 2]);
});

test("an estimate counts every twin that may fall due, and a cost limit holds for twins", async () => {
  const prices = { input: 0, output: 1e6 };
  const costly = { name: "costly", ask: (prompt) => ({ reply: respond(prompt), usage: { input: 1, output: 1 } }) };
  const { workspace, quiz, run } = await setUp([costly], { models: { costly: { prices, maxOutputTokens: 1 } } });
  expect(estimateQuiz(workspace, quiz)).toMatchObject([{ cells: 12, possibleTwins: 4 }]);
  const stopped = { cause: "max-cost" };
  expect(await run({ budget: new Budget(9, quiz.models) })).toMatchObject({ cost: 9, left: 1, stopped });
  expect(estimateQuiz(workspace, quiz)).toMatchObject([{ cells: 1, possibleTwins: 0 }]);
  expect(estimateQuiz(workspace, quiz, "all")).toMatchObject([{ cells: 3 }]);
});
