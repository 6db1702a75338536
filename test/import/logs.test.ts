import { readFileSync } from "node:fs";
import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { importResults } from "../../src/import/import.js";
import { readCells } from "../../src/records/artifacts.js";
import { InputError } from "../../src/util/errors.js";
import { describeShared, sharedPath } from "../support/shared.js";
import { tempWorkspace } from "../support/workspace.js";
import { saved } from "../tables/files.js";

async function imported(files, options = {}, workspace = tempWorkspace()) {
  const result = await importResults(workspace, [files].flat(), options);
  const stored = [...readCells(workspace, "imported").values()];
  const outcomes = (outcome) => stored.filter((cell) => cell.outcome === outcome).length;
  return { ...result, stored, counts: ["pass", "fail", "invalid"].map(outcomes) };
}

const row = (fields = {}) => ({
  testIdx: 0,
  promptIdx: 0,
  success: true,
  failureReason: 0,
  prompt: { label: "Open-book", raw: "DOCS. Which limit?" },
  provider: { id: "openai:small" },
  vars: { api: "acme", task: "limit", question: "Which limit?", docs: "file:///docs.txt" },
  testCase: { assert: [{ type: "contains", value: "100" }] },
  response: { output: "100", finishReason: "stop" },
  ...fields,
});
const jsonl = (...rows) => saved(rows.map((each) => JSON.stringify(each)).join("\n"));

describe("promptfoo", () => {
  it("needs no mapping where variables and prompt labels have the fields' names", async () => {
    const { stored } = await imported(jsonl(row()));
    expect(stored).toEqual([
      {
        ...{ format: 1, scan: "imported", api: "acme", task: "limit", model: "openai:small", condition: "open" },
        ...{ replicate: 1, outcome: "pass", question: "Which limit?", expected: "100", answer: "100" },
        doc: "DOCS. Which limit?",
      },
    ]);
  });

  it("lets a retry replace its errored row, in either order", async () => {
    const errored = row({ success: false, failureReason: 2, response: { error: "429" } });
    expect((await imported(jsonl(errored, row()))).counts).toEqual([1, 0, 0]);
    expect((await imported(jsonl(row(), errored))).counts).toEqual([1, 0, 0]);
    expect((await imported(jsonl(errored))).stored).toMatchObject([{ outcome: "invalid", error: "429" }]);
  });

  it("numbers the repeats of older logs, and leaves out those that a cache replayed", async () => {
    const cached = row({ testIdx: 2, response: { output: "100", cached: true } });
    const { stored, warnings } = await imported(jsonl(row(), row({ testIdx: 1 }), cached));
    expect(stored.map((cell) => cell.replicate)).toEqual([1, 2]);
    expect(warnings).toEqual([expect.stringContaining("1 answer replayed from a cache")]);
  });

  it("takes no success from a test without assertions", async () => {
    expect((await imported(jsonl(row({ gradingResult: { reason: "No assertions" } })))).counts).toEqual([0, 0, 1]);
  });

  it("says what a log offers when a field or a mapped path is missing", async () => {
    const file = jsonl(row({ vars: { vendor: "acme", task: "limit" } }));
    await expect(imported(file)).rejects.toThrow(/line 1: .* does not give the api\. It offers: vendor, task/);
    await expect(imported(file, { map: { api: "vendor", kind: "vars.knid" } })).rejects.toThrow(/"vars.knid"/);
    expect((await imported(file, { map: { api: "vars.vendor" } })).stored).toMatchObject([{ api: "acme" }]);
    const joined = await imported(file, { join: [saved("vendor,api\nacme,Acme")] });
    expect(joined.stored).toMatchObject([{ api: "Acme" }]);
  });
});

const header = { version: 2, status: "success", eval: { task: "open_book", model: "m", metadata: { api: "acme" } } };
const reply = (content, stop = "stop") => ({ choices: [{ message: { content }, stop_reason: stop }] });
const sample = (id, fields = {}) => ({
  id,
  epoch: 1,
  input: "Which limit?",
  target: " 100",
  output: reply("100"),
  scores: { match: { value: "C" } },
  ...fields,
});
const log = (...samples) => saved(JSON.stringify({ ...header, samples }, null, 1));
const archive = (members) =>
  zipSync(Object.fromEntries(Object.entries(members).map(([name, value]) => [name, strToU8(JSON.stringify(value))])));

describe("Inspect", () => {
  it.each([
    [{ error: { message: "boom" } }, "boom"],
    [{ output: reply("10", "max_tokens") }, "truncated (max_tokens)"],
    [{ output: reply("too long", "model_length") }, "truncated (model_length)"],
    [{ output: reply("no", "content_filter") }, "filtered by the provider (content_filter)"],
    [{ output: { choices: [] } }, "empty reply"],
    [{ limit: { type: "time" } }, "stopped at the time limit"],
    [{ model_fallbacks: [{}] }, "another model answered"],
    [{ invalidation: { author: "first" } }, "invalidated in Inspect"],
    [{ scores: { match: { value: null } } }, "not scored"],
  ])("makes a sample invalid whatever its score (%#)", async (fields, error) => {
    expect((await imported(log(sample(1, fields)))).stored).toMatchObject([{ outcome: "invalid", error }]);
  });

  it("passes only full marks, and refuses a score that is no share", async () => {
    const scored = (value, at) => sample(at, { scores: { match: { value } } });
    const { counts, warnings } = await imported(log(...["C", 1, true, "yes", "I", "N", 0, "P", 0.8].map(scored)));
    expect(counts).toEqual([4, 5, 0]);
    expect(warnings).toEqual([expect.stringContaining("2 answers with partial credit")]);
    await expect(imported(log(scored(7, 1)))).rejects.toThrow(/sample 1, epoch 1: "passed" is "7"/);
  });

  it("asks which of several scores is the verdict", async () => {
    const file = log(sample(1, { scores: { loose: { value: "C" }, strict: { value: "I" } } }));
    await expect(imported(file)).rejects.toThrow(/several scores \(loose, strict\)/);
    expect((await imported(file, { map: { passed: "scores.strict" } })).counts).toEqual([0, 1, 0]);
  });

  it("leaves out reasoning, and resolves attachments", async () => {
    const content = [
      { type: "reasoning", reasoning: "hmm" },
      { type: "text", text: "100" },
    ];
    const messages = [{ role: "user", content: "attachment://k1" }];
    const { stored } = await imported(
      log(sample(1, { output: reply(content), messages, attachments: { k1: "DOCS" } })),
    );
    expect(stored).toMatchObject([{ task: "1", answer: "100", expected: "100", doc: "DOCS" }]);
  });

  it("reads an unfinished archive from its journal, and says so", async () => {
    const file = saved(archive({ "_journal/start.json": { eval: header.eval }, "samples/1_epoch_1.json": sample(1) }));
    expect(await imported(file)).toMatchObject({ cells: 1, warnings: [expect.stringContaining("did not finish")] });
  });
});

it("answers a log with any value in any place by cells or an input error", async () => {
  const places = (value, path = []) =>
    value && typeof value === "object"
      ? Object.keys(value).flatMap((key) => [[...path, key], ...places(value[key], [...path, key])])
      : [];
  const logs = [row(), { ...header, samples: [sample(1, { messages: [{ role: "user", content: "DOCS" }] })] }];
  const workspace = tempWorkspace();
  let scans = 0;
  const property = fc.asyncProperty(fc.constantFrom(...logs), fc.nat(), fc.jsonValue(), async (sound, nth, junk) => {
    const damaged = structuredClone(sound);
    const path = places(damaged)[nth % places(damaged).length];
    path.slice(0, -1).reduce((inner, key) => inner[key], damaged)[path.at(-1)] = junk;
    const result = await importResults(workspace, [jsonl(damaged)], { scan: `s${++scans}` }).catch((error) => error);
    if (result instanceof Error) expect(result).toBeInstanceOf(InputError);
    else expect(readCells(workspace, result.scan).size).toBe(result.cells);
  });
  await fc.assert(property, { numRuns: 150 });
});

describeShared("logs that the tools wrote", () => {
  const promptfoo = (name) => sharedPath("data/logs/promptfoo", name);
  const inspect = (name) => sharedPath("data/logs/inspect", name);
  const set = { api: "acme", condition: "open" };

  it("gives the same 40 cells from JSON and JSONL, with errors, truncations and refusals invalid", async () => {
    const result = await imported([promptfoo("closed-open-40.json"), promptfoo("closed-open-40.jsonl")]);
    // promptfoo counts 16 passes, two of them for a truncated and a refused answer.
    expect(result).toMatchObject({ cells: 40, repeats: 40, counts: [14, 17, 9] });
  });

  it("takes a rating as the verdict, but not for an errored row", async () => {
    const { stored } = await imported(promptfoo("closed-open-40-after-ratings.json"));
    const small = (task) => stored.find((c) => c.task === task && c.model === "mock-small" && c.condition === "open");
    expect([small("acme-comma").outcome, small("acme-overflow").outcome]).toEqual(["pass", "invalid"]);
  });

  it("adds nothing from a cached rerun, and counts rows where the summary is wrong", async () => {
    const workspace = tempWorkspace();
    const options = { set: { api: "acme" } };
    expect(await imported(promptfoo("repeat3-fresh.json"), options, workspace)).toMatchObject({ added: 6 });
    expect(await imported(promptfoo("repeat3-cached.jsonl"), options, workspace)).toMatchObject({ added: 0 });
    expect(await imported(promptfoo("resumed-400.json.gz"))).toMatchObject({ cells: 400 });
  });

  it("refuses promptfoo's CSV", async () => {
    await expect(imported(promptfoo("closed-open-40.csv"))).rejects.toThrow(/promptfoo's CSV export/);
  });

  it("gives the same cells from deflate and from chunked Zstandard", async () => {
    const result = await imported([inspect("epochs2.eval"), inspect("epochs2-zstd-chunked.eval")], { set });
    expect(result).toMatchObject({ cells: 4, repeats: 4, invalid: 0 });
  });

  it.each([
    ["log_read_sample.json", 1, 0],
    ["scored-10.eval", 10, 0],
    ["unscored-10.eval", 10, 10],
    ["legacy-length-stop.json", 1, 1],
  ])("reads %s", async (name, cells, invalid) => {
    expect(await imported(inspect(name), { set })).toMatchObject({ cells, invalid });
  });

  it.each(["status-error.json", "with-nan.json"])("says that %s has no samples", async (name) => {
    await expect(imported(inspect(name), { set })).rejects.toThrow(/Inspect log with no samples/);
  });

  it("never takes a damaged Zstandard archive for other results", async () => {
    const sound = readFileSync(inspect("epochs2-zstd-chunked.eval"));
    const { stored } = await imported(saved(sound), { set });
    const property = fc.asyncProperty(fc.nat(sound.length - 1), fc.integer({ min: 1, max: 255 }), async (at, mask) => {
      const bytes = Buffer.from(sound);
      bytes[at] ^= mask;
      const result = await imported(saved(bytes), { set }).catch((error) => error);
      if (result instanceof Error) expect(result).toBeInstanceOf(InputError);
      else expect(result.stored).toEqual(stored);
    });
    await fc.assert(property, { numRuns: 40 });
  });
});
