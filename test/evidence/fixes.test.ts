import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { failureChanges } from "../../src/evidence/fixes/failures.js";
import { detourOf } from "../../src/evidence/fixes/navigation.js";
import { needChanges } from "../../src/evidence/fixes/needs.js";
import { rankChanges } from "../../src/evidence/fixes/rank.js";
import { scanApis } from "../../src/pipeline/scan.js";
import { listScans } from "../../src/records/artifacts.js";
import { DEFAULT_INSTRUMENT } from "../../src/records/instrument.js";
import { completenessOf } from "../../src/records/needs.js";
import { questionsOf } from "../../src/records/task.js";
import { standingTaskSet } from "../../src/records/task-store.js";
import { resultsFromCells } from "../../src/score/results.js";
import { scoreApi } from "../../src/score/score.js";
import { docliftJson } from "../support/cli.js";
import { need } from "../support/needs.js";
import { serveFolder } from "../support/site.js";
import { copyOfFixture, tempFolder, tempWorkspace } from "../support/workspace.js";

const ROOT = join(import.meta.dirname, "../..");

describe("the fixes for needs", () => {
  const options = { model: "m", guard: "all", tiers: new Map(), instrument: DEFAULT_INSTRUMENT };
  const cells = [..."ppppf"].flatMap((letter, at) => [
    { task: `t${at}`, model: "m", replicate: 1, condition: "closed", outcome: "fail" },
    { task: `t${at}`, model: "m", replicate: 1, condition: "open", outcome: letter === "p" ? "pass" : "fail" },
  ]);

  /** With comprehension 80, a point of completeness is worth 0.56. */
  function fixesFor(needs, more = []) {
    const results = { ...resultsFromCells("acme", "s", cells), discovery: 0, completeness: completenessOf(needs) };
    return rankChanges(
      { results, score: scoreApi(results, options), needs },
      [...needChanges(needs), ...more],
      options,
    );
  }
  const pointsFor = (...args) => fixesFor(...args).map(({ id, points }) => [id, points]);

  test("join the operations that lack one thing, and leave what is undetermined", () => {
    const [fix, ...others] = fixesFor([
      need("auth", "stated"),
      need("pagination", "undetermined"),
      need("purpose", "stated", { operation: "GET /a" }),
      need("purpose", "undetermined", { operation: "GET /b" }),
      ...["a", "b", "c"].map((name) => need("response", "missing", { operation: `GET /${name}`, page: "https://x/" })),
    ]);
    expect(others).toEqual([]);
    expect(fix).toMatchObject({ title: "Describe the response of 3 operations", page: "https://x/", atMost: false });
    expect(fix.points).toBeCloseTo(0.56 * 37.5);
  });

  test("cover the needs that they make applicable", () => {
    const general = [need("auth", "missing"), need("credentials", "not-applicable"), need("example", "missing")];
    expect(pointsFor(general)).toEqual([
      ["need:auth", expect.closeTo((56 * 2) / 3)],
      ["need:example", expect.closeTo(28)],
    ]);
    const write = (inputs) =>
      [need("inputs", "missing", inputs), need("meanings", "not-applicable"), need("response", "missing")].map(
        (each) => ({ ...each, operation: "POST /a" }),
      );
    expect(pointsFor(write({}))[0]).toEqual(["need:inputs", expect.closeTo((56 * 2) / 3)]);
    expect(pointsFor(write({ lacking: ["id"] }))[0]).toEqual(["need:inputs", expect.closeTo(28)]);
  });

  test("are one with the failures that the need caused, and gain more than the two apart", () => {
    const needs = [need("rate-limits", "missing"), need("auth", "stated")];
    const failure = { id: "need:rate-limits", need: "rate-limits", why: "It failed.", tasks: ["t4"] };
    // From 0.7 × 80 × 0.5 to 70. Apart they would gain 28 and 7.
    expect(fixesFor(needs, [failure])).toMatchObject([{ points: 42, atMost: true, needs: ["rate-limits"] }]);
  });
});

describe("the fixes for failures", () => {
  const cite = (quote) => ({ url: "https://x/", quote });
  const quotes = [cite("Pages hold at most 200."), cite("Pages hold at most 80.")];
  const needs = [need("pagination", "contradicted", { contradictions: [{ kind: "pages", reason: "r", quotes }] })];
  const failure = (template, quote, { model = "m", confirmed = true } = {}) => ({
    task: template,
    model,
    reason: "It is wrong.",
    asked: { id: template, kind: "fact", template, question: `What is the ${template}?`, confirmed },
    exchanges: [{ citations: [cite(quote)] }],
  });
  const changesFor = (...failures) => failureChanges(failures, {}, needs);

  test("are put down to a contradiction only where they missed one of its passages", () => {
    const changes = changesFor(failure("max-page-size", "at most 80"), failure("page-size-param", "Pass `rows`."));
    expect(changes.map(({ id, tasks }) => [id, tasks])).toEqual([
      [needChanges(needs)[0].id, ["max-page-size"]],
      ["need:pagination", ["page-size-param"]],
    ]);
  });

  test.each(["mcp", "cli"])("speak of no heading or link on %s", (surface) => {
    const grounds = { taskSet: { stamp: { surface }, tasks: [] } };
    const [{ write }] = failureChanges([failure("rate-limit", "60 calls a minute")], grounds, []);
    const steps = [{ url: "x://a", result: "dead", linkedFrom: "x://a" }];
    expect(`${write} ${detourOf({ steps }, 1, surface).write}`).not.toMatch(/heading|request|link/);
  });

  test("give the question, and say where the fault may not be the docs'", () => {
    const why = (options) => changesFor(failure("page-size-param", "Pass `rows`.", options))[0].why;
    expect(why()).toBe("The reader failed 1 task on this. It was asked: “What is the page-size-param?” It is wrong.");
    expect(why({ confirmed: false })).toContain("The fault may be doclift's, since its key is unconfirmed.");
    expect(why({ model: "baseline" })).toMatch(/^baseline, which is no language model, failed/);
  });
});

test("the small model's run names Ferrydock's buried credential, and tells shut sites how to open", async () => {
  const folder = copyOfFixture("small-model");
  // The audit clears the failures that were the model's own slips.
  rmSync(join(folder, "audits"), { recursive: true });
  const fixes = Object.fromEntries((await docliftJson(folder, ["scores"])).apis.map(({ api, fixes }) => [api, fixes]));
  expect(fixes.Ferrydock[0]).toMatchObject({
    id: "need:auth",
    points: 28,
    tasks: ["request:GET:/feed/quays", "request:GET:/feed/sailings"],
    quotes: [{ quote: expect.stringContaining("`Dock-Permit` header") }],
  });
  // Of this trap, the model got the denial right and the capability wrong.
  const { tasks, quotes } = fixes.Lanternpost.find(({ id }) => id === "capabilities");
  expect(tasks).toContain("trap-bulk");
  expect(quotes.filter(({ quote }) => /bulk/i.test(quote))).toEqual([]);
  const waysIn = {
    Cobaltvault: "robots.txt",
    Glasshopper: "HTML that the server sends",
    Brightfunnel: "from llms.txt",
  };
  expect(new URL(fixes.Cobaltvault[0].page).pathname).toBe("/robots.txt");
  for (const [api, words] of Object.entries(waysIn)) {
    expect(fixes[api]).toMatchObject([{ id: "reachable", points: null, write: expect.stringContaining(words) }]);
  }
});

describe("a fix that is made gains what it promised", () => {
  /** A copy of an example site, and a reader that knows nothing and, given docs, is right unless `slip` spoils it. */
  async function owned(name, slip = (answer) => answer) {
    const [folder, workspace] = [tempFolder(), tempWorkspace()];
    cpSync(join(ROOT, "example/sites", name), folder, { recursive: true });
    const { url } = await serveFolder(folder);
    let last;
    async function scan() {
      let questions;
      const ask = ({ question: prompt, docs }) => {
        questions ??= standingTaskSet(workspace, listScans(workspace).at(-1)).tasks.flatMap(questionsOf);
        const { reference } = questions.find(({ question }) => prompt.includes(question));
        return `ANSWER: ${docs ? slip(reference, docs) : "unknown"}`;
      };
      await scanApis(workspace, [{ api: name, url }], { models: [{ name: "scripted", ask }], replicates: 1 });
      [last] = (await docliftJson(workspace.root, ["scores"])).apis;
    }
    await scan();
    return {
      fix: (id) => last.fixes.find((fix) => fix.id === id),
      /** Rewrites a file, scans again, and checks the gain. */
      async make(id, file, rewrite) {
        const [{ points }, before] = [this.fix(id), last.score];
        writeFileSync(join(folder, file), rewrite(readFileSync(join(folder, file), { encoding: "utf8", flag: "a+" })));
        await scan();
        expect(points).toBeGreaterThan(1);
        expect([id, last.score - before, this.fix(id)]).toEqual([id, expect.closeTo(points, 6), undefined]);
      },
    };
  }

  test("on Ferrydock: a buried credential, and llms.txt", async () => {
    const overlooks = (answer, docs) =>
      docs.includes("# Authentication") ? answer : answer.replace(/Dock-Permit/gi, "X-Api-Key");
    const site = await owned("ferrydock", overlooks);
    const { tasks, quotes } = site.fix("need:auth");
    expect(tasks.filter((task) => task.startsWith("request:"))).toHaveLength(2);
    expect(quotes.map(({ quote }) => quote.includes("Dock-Permit"))).toEqual([true]);
    const stated = "<h2>Authentication</h2><p>Send your API key in the <code>Dock-Permit</code> header.</p>";
    await site.make("need:auth", "index.html", (page) => page.replace("<h2>", `${stated}<h2>`));
    const links = "# Ferrydock\n\n> Ferry timetables.\n\n## Docs\n\n- [API reference](/): operations and limits\n";
    await site.make("signal:llmsTxt", "llms.txt", () => links);
  });

  test("on Quillbase: responses, and the meanings of inputs", async () => {
    const site = await owned("quillbase");
    const editSpec = (id, edit) =>
      site.make(id, "spec/quillbase.yaml", (text) => {
        const spec = parse(text);
        edit(spec);
        return stringify(spec, { aliasDuplicateObjects: false });
      });
    const content = { "application/json": { schema: { type: "object", properties: { id: { type: "string" } } } } };
    await editSpec("need:response", ({ paths }) => {
      for (const { responses } of Object.values(paths).flatMap(Object.values)) {
        Object.assign(responses[200] ?? responses[201] ?? {}, { content });
      }
    });
    await editSpec("need:meanings", ({ paths }) => {
      const { properties } = paths["/folios"].post.requestBody.content["application/json"].schema;
      properties.label.description = "The title that is shown on the notebook's cover.";
    });
  });
});
