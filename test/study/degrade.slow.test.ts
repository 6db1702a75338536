import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { scanApis } from "../../src/pipeline/scan.js";
import { openWorkspace } from "../../src/records/workspace.js";
import { EDITS } from "../../src/study/experiments/degrade/edits.js";
import { degradationsOf } from "../../src/study/experiments/degrade/findings.js";
import { runDegrade } from "../../src/study/experiments/degrade/run.js";
import { variantOf } from "../../src/study/experiments/degrade/trial.js";
import { alwaysRight } from "../support/always-right.js";
import { doclift, docliftJson } from "../support/cli.js";
import { answerAll, promptsOf } from "../support/exchange.js";
import { modelServer } from "../support/model-server.js";
import { serveExample } from "../support/site.js";
import { tempFolder, tempWorkspace } from "../support/workspace.js";

const DEGRADE = ["experiment", "degrade", "--edit", "delete-auth,contradict"];
const filesOf = (root) => readdirSync(root, { recursive: true }).filter((path) => !path.startsWith(".doclift"));

describe("the command", () => {
  let scanned;
  let scan;
  const copy = () => {
    const root = tempFolder();
    cpSync(scanned.root, root, { recursive: true });
    return root;
  };

  beforeAll(async () => {
    scanned = tempWorkspace({ models: { "openai:priced": { prices: { input: 1000, output: 1000 } } } });
    const { url } = await serveExample("kilnworks");
    const run = await scanApis(scanned, [{ url, api: "Kilnworks" }], { models: [alwaysRight(scanned)], replicates: 1 });
    [{ scan }] = run.scanned;
  });

  test("scores the control as the scan was, asks it nothing again, and leaves the published score", async () => {
    const root = copy();
    const workspace = openWorkspace(root);
    const before = await docliftJson(root, ["scores"]);
    const stored = filesOf(root);
    const reader = alwaysRight(workspace);
    let calls = 0;
    const models = [{ ...reader, ask: (prompt) => ++calls && reader.ask(prompt) }];
    const [control] = (await runDegrade(workspace, [scan], { models, edits: [] })).trials[0].variants;
    expect(calls).toBe(0);
    expect(control).toMatchObject({ state: "scored", score: before.apis[0].score, comprehension: 100 });

    const edits = EDITS.filter(({ name }) => name === "delete-auth");
    const [, edited] = (await runDegrade(workspace, [scan], { models, edits })).trials[0].variants;
    expect(calls).toBeGreaterThan(0);
    expect((await docliftJson(join(root, edited.folder), ["scores"])).apis[0].score).toBe(edited.score);
    expect(await docliftJson(root, ["scores"])).toEqual(before);
    const added = filesOf(root).filter((path) => !stored.includes(path));
    expect(added.filter((path) => !/^(experiments|artifacts\/_degrade)/.test(path))).toEqual([]);
  });

  test("writes all variants' prompts in one round, each once, and goes on from the replies", async () => {
    const root = copy();
    const args = [...DEGRADE, "--model", "exchange:reader"];
    const first = await docliftJson(root, args);
    expect(first.trials[0].variants.map(({ state }) => state)).toEqual(["unfinished", "unfinished", "unfinished"]);
    expect(first.waiting.map(({ role }) => role).sort()).toEqual(["closed", "open", "open", "open"]);
    expect(first.waiting.map(({ path }) => path.slice(root.length)).join()).not.toMatch(/control|auth|contradict/);
    const prompts = first.waiting.flatMap(promptsOf).map(({ docs, question }) => `${docs}\n${question}`);
    expect(new Set(prompts).size).toBe(prompts.length);
    expect(first.pending).toBeGreaterThan(prompts.length);

    answerAll(first.waiting, () => "ANSWER: unknown");
    const second = await docliftJson(root, args);
    expect(second).toMatchObject({ pending: 0, waiting: [] });
    expect(second.trials[0].variants.map(({ comprehension }) => comprehension)).toEqual([0, 0, 0]);
    expect(filesOf(root).filter((path) => path.endsWith("prompts.md"))).toEqual([]);
    expect(await docliftJson(root, args)).toMatchObject({ asked: 0, pending: 0 });
  });

  test("waits for an author, whose replies stay out of the API's own readings", async () => {
    const root = copy();
    const args = [...DEGRADE, "--model", "baseline", "--author", "exchange:author"];
    let run = await docliftJson(root, args);
    expect(run.pending).toBeGreaterThan(0);
    expect(run.trials[0].variants[1].note).toBe("It waits for the control's contract.");
    for (let round = 0; round < 20 && run.waiting.length > 0; round++) {
      answerAll(run.waiting, () => "I cannot say.");
      run = await docliftJson(root, args);
    }
    expect(run.trials[0].variants.map(({ state }) => state)).not.toContain("unfinished");
    const journals = filesOf(root).filter((path) => path.endsWith("readings.jsonl"));
    expect(journals.map((path) => path.split("/")[0])).toEqual(["experiments"]);
  });

  test("a dry run calls and stores nothing, and a cost limit stops a run that a rerun ends", async () => {
    const root = copy();
    const server = await modelServer(() => "ANSWER: unknown");
    try {
      const args = [...DEGRADE, "--model", server.spec.replace(/:[^@]+@/, ":priced@")];
      const stored = filesOf(root);
      const [estimate] = (await docliftJson(root, [...args, "--dry-run"])).estimates;
      expect([server.calls, filesOf(root)]).toEqual([[], stored]);
      const stopped = await doclift(root, [...args, "--max-cost", "0.001"]);
      expect([stopped.code, server.calls.length]).toEqual([1, 0]);
      expect(stopped.stdout).toMatch(/contradict +unfinished/);
      await docliftJson(root, args);
      const prompts = server.calls.map(({ docs, question }) => `${docs}\n${question}`);
      expect(new Set(prompts).size).toBe(prompts.length);
      expect(estimate.calls).toBeGreaterThanOrEqual(prompts.length);
      expect((await docliftJson(root, [...args, "--dry-run"])).estimates).toEqual([]);
    } finally {
      await server.close();
    }
  });

  test("the study gathers edits that were run apart", async () => {
    const root = copy();
    expect((await doclift(root, ["study", "degrade"])).stderr).toContain("doclift experiment degrade");
    for (const edit of ["delete-auth", "reorder"]) {
      await docliftJson(root, ["experiment", "degrade", "--model", "baseline", "--edit", edit]);
    }
    const { stdout, code } = await doclift(root, ["study", "degrade"]);
    expect([code, stdout]).toEqual([0, expect.stringContaining("a lexical reader")]);
    const page = ".doclift/studies/degrade.html";
    expect(readFileSync(join(root, page), "utf8")).toMatch(/delete-auth[\s\S]*reorder[\s\S]*Not run/);
  });

  test("refuses an unknown edit, and its flags elsewhere", async () => {
    const { stderr, code } = await doclift(scanned.root, ["experiment", "degrade", "--edit", "delete-atuh"]);
    expect([code, stderr]).toEqual([2, expect.stringContaining('Did you mean "delete-auth"')]);
    expect((await doclift(scanned.root, ["experiment", "remove", "--edit", "reorder"])).stderr).toContain(
      "for degrade",
    );
  });
});

test("only pairs that were measured to the end count, and a lost score is no fall", () => {
  const scored = (edit, score) => variantOf(edit, "scored", { score });
  const trial = (api, ...variants) => ({ api, model: "m", author: null, variants });
  const control = scored("control", 50);
  const [{ edits }] = degradationsOf([
    trial("fell", control, scored("contradict", 41)),
    trial("rose", control, scored("contradict", 53)),
    trial("held", control, scored("contradict", 50 - 1e-13)),
    trial("lost", control, variantOf("contradict", "unscored")),
    trial("apart", control, variantOf("contradict", "not-applicable")),
    trial("waits", variantOf("control", "unfinished"), scored("contradict", 10)),
    trial("blank", variantOf("control", "unscored"), variantOf("contradict", "unscored")),
  ]);
  expect(edits).toMatchObject([{ edit: "contradict", sites: 4, fell: 1, rose: 1, lost: 1, mean: -2, largest: -9 }]);
});
