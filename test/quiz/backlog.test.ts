import { afterAll, beforeEach, expect, test } from "vitest";
import { openModels } from "../../src/models/open.js";
import { runQuiz } from "../../src/quiz/run.js";
import { readCells } from "../../src/records/artifacts.js";
import { doclift, docliftJson } from "../support/cli.js";
import { modelServer } from "../support/model-server.js";
import { serveExample } from "../support/site.js";
import { tempWorkspace } from "../support/workspace.js";
import { limitsQuiz, readLimits } from "./support.js";

const SPEC = "openai:gpt-6-luna";
const server = await modelServer();
afterAll(() => server.close());
beforeEach(() => {
  Object.assign(server, { calls: [], batches: [], respond: readLimits, batchesEnded: true, queueCap: 2000 });
});

const accepted = () => server.batches.filter(({ full }) => !full).flatMap(({ requests }) => requests);
const refused = () => server.batches.filter(({ full }) => full);

/** Each scan has 30 cells. Every run opens its model anew, as a command does. */
function setUp(own = {}, scans = ["acme"]) {
  const workspace = tempWorkspace({ models: { [SPEC]: own } });
  async function run(batch) {
    const models = await openModels([SPEC], workspace.settings, server.env);
    const quiz = limitsQuiz(5, { models });
    let pending = 0;
    for (const id of scans)
      pending += (await runQuiz(workspace, { ...quiz, scan: { ...quiz.scan, id } }, { batch })).pending;
    return pending;
  }
  async function collectAll() {
    for (let round = 0; round < 30; round++) if ((await run("collect")) === 0) return;
    throw new Error("Cells are still pending.");
  }
  return { run, collectAll, cells: () => scans.flatMap((scan) => [...readCells(workspace, scan).values()]) };
}

const isRight = ({ condition, outcome }) => outcome === (condition === "open" ? "pass" : "fail");

test("the scans of a workspace stay within batchTokens together, and collecting submits the rest", async () => {
  const { run, collectAll, cells } = setUp({ batchTokens: 2000 }, ["acme", "other"]);
  expect(await run("submit")).toBe(60);
  const first = accepted().length;
  server.batchesEnded = false;
  expect([await run("collect"), await run("submit"), accepted().length]).toEqual([60, 60, first]);
  server.batchesEnded = true;
  await collectAll();
  expect([cells().filter(isRight).length, accepted().length, refused(), server.calls]).toEqual([60, 60, [], []]);
});

test("without the setting the cap is learnt from the refusal, and no cell is lost or paid for twice", async () => {
  const { run, collectAll, cells } = setUp({}, ["acme", "other"]);
  await run("submit");
  await collectAll();
  expect([cells().filter(isRight).length, accepted().length, refused().length]).toEqual([60, 60, 2]);
});

test("batches shrink where other work holds part of the queue", async () => {
  server.batches.push({ requests: [], tokens: 1400 });
  const { run, collectAll, cells } = setUp({ batchTokens: 2000 });
  await run("submit");
  await collectAll();
  expect([cells().filter(isRight).length, accepted().length]).toEqual([30, 30]);
  expect(refused()).not.toEqual([]);
});

test("collecting does not submit an invalid cell again", async () => {
  server.respond = () => ({ expired: true });
  const { run, collectAll, cells } = setUp({ batchTokens: 2000 });
  await run("submit");
  await collectAll();
  expect([cells().filter(({ outcome }) => outcome === "invalid").length, accepted().length]).toEqual([30, 30]);
});

test("a run without batches asks what waits, and leaves nothing to submit", async () => {
  const { run, cells } = setUp({ batchTokens: 2000 });
  await run("submit");
  expect([await run(), await run("collect"), server.batches.length]).toEqual([0, 0, 1]);
  expect([cells().filter(isRight).length, accepted().length + server.calls.length]).toEqual([30, 30]);
});

test("a cell that is larger than the cap is invalid, and says what to do", async () => {
  server.queueCap = 10;
  const { run, cells } = setUp({ batchTokens: 10 });
  await run("submit");
  await run("collect");
  expect(cells()).toMatchObject([{ outcome: "invalid", error: expect.stringContaining("without --batch") }]);
});

test("the command line goes on at --collect without the site, and the workspace is sound meanwhile", async () => {
  Object.assign(server, { respond: () => "unknown", queueCap: 3000 });
  const { root } = tempWorkspace();
  const site = await serveExample("tidewheel");
  const scan = ["scan", site.url, "--api", "Tidewheel", "--model", SPEC, "--replicates", "1"];
  await docliftJson(root, [...scan, "--batch"], server.env).finally(() => site.close());
  const { code, stderr } = await doclift(root, [...scan, "--collect"], server.env);
  expect([code, stderr]).toEqual([0, expect.stringMatching(/may have 3,000 tokens queued, so \d+ cells wait/)]);
  expect((await doclift(root, ["check"])).code).toBe(0);
  expect([refused().length, server.batches.length]).toEqual([1, 2]);
});
