import { appendFileSync, statSync } from "node:fs";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { openModel, openModels } from "../../src/models/open.js";
import { runQuiz } from "../../src/quiz/run.js";
import { readCells, scanPath } from "../../src/records/artifacts.js";
import { MOST_REPLY_BYTES, OVERLONG_REPLY } from "../../src/records/overlong.js";
import { settingsSchema } from "../../src/records/settings.js";
import { limitsQuiz } from "../quiz/support.js";
import { doclift, docliftJson } from "../support/cli.js";
import { answerAll, promptsOf, replyText } from "../support/exchange.js";
import { modelServer } from "../support/model-server.js";
import { scannedExample } from "../support/scanned.js";
import { tempWorkspace } from "../support/workspace.js";

const server = await modelServer();
afterAll(() => server.close());
beforeEach(() => {
  Object.assign(server, { calls: [], endlessFiles: false });
});

const PROMPT = { system: "Answer.", docs: null, question: "How many?" };
const OVERLONG = { reply: "", error: OVERLONG_REPLY };
const open = (source) => openModel(source, settingsSchema.parse({}), server.env, { sleep: async () => {} });

describe.each(["openai:gpt-6-luna", "anthropic:claude-haiku-5-5"])("%s through its SDK", (spec) => {
  test("the limit is in bytes, and a reply past it keeps its cost", async () => {
    const model = await open(spec);
    const longest = "é".repeat(MOST_REPLY_BYTES / 2);
    server.respond = () => longest;
    expect((await model.ask(PROMPT)).reply.length).toBe(longest.length);
    server.respond = () => ({ text: `${longest}!`, output: 7 });
    expect(await model.ask(PROMPT)).toMatchObject({ ...OVERLONG, usage: { output: 7 } });
  });

  test("an endless reply is given up, and not asked for again", async () => {
    server.respond = () => ({ hang: "endless" });
    expect(await (await open(spec)).ask(PROMPT)).toMatchObject({ ...OVERLONG, attempts: 1 });
  });

  test("an endless error is given up", async () => {
    server.respond = () => ({ status: 400, hang: "endless" });
    await expect((await open(spec)).ask(PROMPT)).rejects.toThrow(/HTTP 400: .{1,400}$/);
  });

  test("in a batch, an overlong reply costs only its own cell", async () => {
    server.respond = ({ question }) => "a".repeat(Number(question));
    const { batches } = await open(spec);
    const prompts = [1, 2e6, 9e6, 2].map((length) => ({ ...PROMPT, question: String(length) }));
    const replies = await batches.collect(await batches.submit(prompts), prompts);
    expect(replies).toMatchObject([{ reply: "a" }, OVERLONG, OVERLONG, { reply: "aa" }]);
  });
});

test("an endless file of results is given up", async () => {
  Object.assign(server, { respond: () => "25", endlessFiles: true });
  const { batches } = await open("anthropic:claude-haiku-5-5");
  const replies = await batches.collect(await batches.submit([PROMPT]), [PROMPT]);
  expect(replies).toMatchObject([{ reply: "", error: expect.stringContaining("gave no reply") }]);
});

test("your own model has the same limit", async () => {
  const model = await open({ name: "mine", ask: async () => "a".repeat(MOST_REPLY_BYTES + 1) });
  expect(await model.ask(PROMPT)).toMatchObject(OVERLONG);
});

test.each([
  ["one line", "a".repeat(3e6)],
  ["many lines", "a line\n".repeat(4e5)],
])("in an exchange, an overlong reply of %s is invalid until another is added", async (_, long) => {
  const workspace = tempWorkspace();
  const quiz = limitsQuiz(2, { replicates: 1, conditions: ["open"] });
  const run = async () => {
    const models = await openModels(["exchange:reader"], workspace.settings, {}, { root: workspace.root });
    return runQuiz(workspace, { ...quiz, models });
  };
  const outcomes = () => [...readCells(workspace, "acme").values()].map(({ outcome }) => outcome).sort();
  answerAll((await run()).waiting, ({ question }) => (question.includes("limit 0") ? long : "1001"));
  expect([(await run()).firstError, outcomes()]).toEqual([
    expect.stringContaining(OVERLONG_REPLY),
    ["invalid", "pass"],
  ]);
  expect(statSync(scanPath(workspace, "acme", "cells.jsonl")).size).toBeLessThan(10_000);
  const [waiting] = (await run()).waiting;
  appendFileSync(waiting.replies, replyText(promptsOf(waiting)[0].id, "1000"));
  await run();
  expect(outcomes()).toEqual(["pass", "pass"]);
});

test("a workspace that holds a 60 MB reply opens, with that cell invalid and its file as it was", async () => {
  const { root, cells, editCell } = (await scannedExample("tidewheel"))();
  editCell("fact", "open", (cell, call) => {
    call.reply = "a".repeat(60e6);
    cell.answer = call.reply;
  });
  const { size } = statSync(cells);
  const invalid = await docliftJson(root, ["sql", "SELECT error FROM cells WHERE outcome = 'invalid'"]);
  expect(JSON.stringify(invalid).split(OVERLONG_REPLY)).toHaveLength(2);
  for (const command of ["scores", "check"]) expect(await doclift(root, [command])).toMatchObject({ code: 0 });
  expect(statSync(cells).size).toBe(size);
}, 120_000);
