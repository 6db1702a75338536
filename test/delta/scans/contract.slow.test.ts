import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scanPath } from "../../../src/records/artifacts.js";
import { sumBy } from "../../../src/util/collections.js";
import { doclift, docliftJson } from "../../support/cli.js";
import { compareVersions } from "./versions.js";

const KILNWORKS = readFileSync(join(import.meta.dirname, "../../../example/sites/kilnworks/index.html"), "utf8");
const CANCEL = "<h2>Cancel a firing</h2>\n<pre>DELETE /svc/v5/burns/{id}</pre>\n";
const page = (html) => ({ "/": html });
const saying = (text) => page(KILNWORKS.replace("<h2>List kilns", `<h2>Rate limits</h2><p>${text}</p><h2>List kilns`));
const fix = (delta, id) => delta.fixes.find((each) => each.id === id);
const expectWholeSplit = ({ split, change }) => expect(sumBy(Object.values(split), Number)).toBeCloseTo(change, 9);

/** A small spec, after an edit. */
function spec(edit = () => {}) {
  const answering = (summary, rest) => ({
    summary,
    responses: { 200: { description: "The record", content: { "application/json": { schema: record() } } } },
    ...rest,
  });
  const record = () => ({ type: "object", properties: { ref: { type: "string", description: "Its public number" } } });
  const properties = {
    berth: { type: "string", description: "Where the boat will lie" },
    hull: { type: "string", enum: ["wood", "steel"], description: "What the boat is built of" },
  };
  const body = { schema: { type: "object", required: ["berth", "hull"], properties } };
  const tide = { name: "tide", in: "query", description: "Keeps those open at this water", schema: { type: "string" } };
  const document = {
    openapi: "3.1.0",
    info: { title: "Acme API", version: "1" },
    servers: [{ url: "https://api.acme.example/v7" }],
    security: [{ key: [] }],
    components: { securitySchemes: { key: { type: "apiKey", in: "header", name: "X-Harbour-Pass" } } },
    paths: {
      "/slips": { get: answering("List the free moorings", { parameters: [tide] }) },
      "/stays": {
        post: answering("Book a mooring for a boat", {
          requestBody: { required: true, content: { "application/json": body } },
        }),
      },
      "/dues": { get: answering("Check the harbour fees owed") },
      "/gauges": { get: answering("Read the depth of the water") },
      "/notes": { get: answering("List the notices to skippers") },
    },
  };
  edit(document.paths, body.schema, document);
  return { "/openapi.json": JSON.stringify(document, null, 2) };
}

describe("operations", () => {
  it("fails the gate when a failing endpoint is deleted, though the score rises", async () => {
    const misses = (reference) => !reference.includes("-X DELETE");
    const { workspace, delta } = await compareVersions(page(KILNWORKS), page(KILNWORKS.replace(CANCEL, "")), misses);
    expect(delta.change).toBeGreaterThan(0);
    expect(delta.split.docs).toBe(0);
    expectWholeSplit(delta);
    const edit = { removed: expect.stringContaining("DELETE /svc/v5/burns/{id}"), added: "" };
    expect(delta.operations).toMatchObject([{ change: "removed", cause: "docs", lost: true, edit }]);
    expect(delta.carried).toContainEqual(expect.objectContaining({ fate: "left" }));
    expect(delta.fixes.filter(({ title }) => title.includes("DELETE"))).toMatchObject([
      { state: "removed", gained: 0 },
    ]);
    const { code, stdout } = await doclift(workspace.root, ["delta", "Acme", "--fail-on-regression"]);
    expect([code, stdout]).toEqual([1, expect.stringMatching(/Regression: DELETE \S+ The docs no longer describe it/)]);
    expect(stdout).not.toContain("Both versions");

    // The earlier tasks' answers are no scan of their own, and trouble no other command.
    expect((await docliftJson(workspace.root, ["scores"])).apis).toMatchObject([{ score: delta.after.score }]);
    for (const command of ["check", "report", "verify"]) {
      expect([command, (await doclift(workspace.root, [command])).code]).toEqual([command, 0]);
    }
  });

  it("passes docs in another order, even where the reader stumbles on it", async () => {
    const moved = KILNWORKS.replace(CANCEL, "").replace("<h2>Authentication", `${CANCEL}<h2>Authentication`);
    const finds = (_, docs) => docs.indexOf("Cancel a firing") > docs.indexOf("Book a firing");
    const { delta } = await compareVersions(page(KILNWORKS), page(moved), finds);
    expect(delta.broken).toBeGreaterThan(5);
    expect(delta).toMatchObject({ reordered: true, operations: [], parameters: [], regressions: [], undecided: [] });
  });

  it("finds nothing in a spec whose paths and fields are reversed", async () => {
    const reversed = (object) => Object.fromEntries(Object.entries(object).reverse());
    const after = spec((paths, body, document) => {
      document.paths = reversed(paths);
      body.properties = reversed(body.properties);
      body.properties.hull.enum.reverse();
    });
    const { delta } = await compareVersions(spec(), after);
    expect(delta).toMatchObject({
      change: 0,
      reordered: true,
      operations: [],
      parameters: [],
      needs: [],
      regressions: [],
      undecided: [],
    });
  });

  it("passes reordered fields that trip the reader, beside another edit", async () => {
    const after = spec((paths, body) => {
      body.properties = { hull: body.properties.hull, berth: body.properties.berth };
      paths["/notes"].get.description = "The newest comes first.";
    });
    const finds = (key, docs) => !key.includes("-X POST") || docs.indexOf("boat will lie") < docs.indexOf("built of");
    const { delta } = await compareVersions(spec(), after, finds);
    expect(delta).toMatchObject({ reordered: false, broken: 1, regressions: [] });
  });

  it("passes an operation that came and one that moved, and sets the old answer aside", async () => {
    const after = spec((paths) => {
      paths["/fees"] = paths["/dues"];
      delete paths["/dues"];
      paths["/winds"] = { get: { ...paths["/notes"].get, summary: "Read the wind at the pier" } };
    });
    const { delta } = await compareVersions(spec(), after);
    expect(delta.operations).toMatchObject([
      { operation: expect.stringContaining("/winds"), change: "added", cause: "docs" },
      { operation: expect.stringContaining("/fees"), change: "changed", detail: expect.stringContaining("/dues") },
    ]);
    expect(delta).toMatchObject({ broken: 0, regressions: [], undecided: [] });
    expectWholeSplit(delta);
  });
});

describe("an operation that a fetch missed", () => {
  const entry = KILNWORKS.replace(CANCEL, '<a href="/api/more">More</a>');
  const moved = (location) => ({ status: 302, headers: { location } });
  const chain = Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`/${at}`, moved(`/${at + 1}`)]));
  const cancel = `<h1>Firings</h1>${CANCEL}<p>This call cancels a firing that has not begun.</p>`;
  const hub = '<h1>More calls</h1><p>Each has a page of its own.</p><a href="/api/cancel">Cancel</a>';
  it.each([
    ["past our limit on redirects", { "/api/more": cancel }, { "/api/more": moved("/0"), ...chain }],
    ["behind a failed redirect", { "/api/more": moved("/api/cancel") }, { "/api/more": { status: 503 } }],
    ["linked only from a failed page", { "/api/more": hub }, { "/api/more": { status: 503 } }],
  ])("%s is undecided, and no regression", async (_, before, after) => {
    const rest = { "/": entry, "/api/cancel": cancel };
    const { delta } = await compareVersions({ ...rest, ...before }, { ...rest, ...after });
    expect(delta.operations).toMatchObject([{ change: "removed", cause: "fetch" }]);
    expect([delta.regressions, delta.undecided.length > 0]).toEqual([[], true]);
  });

  it("breaks no task by the docs' doing", async () => {
    const finds = (key, docs) => !key.includes("-X DELETE") || docs.includes("has not begun");
    const [before, after] = [cancel, { status: 503 }].map((more) => ({ "/": entry, "/api/more": more }));
    const { delta } = await compareVersions(before, after, finds);
    expect(delta.tasks).toMatchObject([{ change: "broken", cause: "instrument" }]);
    expect(delta).toMatchObject({ split: { docs: 0 }, regressions: [] });
  });

  it("in a spec's failed file is undecided too", async () => {
    let dues;
    const routes = spec((paths) => {
      dues = JSON.stringify(paths["/dues"]);
      paths["/dues"] = { $ref: "dues.json" };
    });
    const { delta } = await compareVersions(
      { ...routes, "/dues.json": dues },
      { ...routes, "/dues.json": { status: 503 } },
    );
    expect(delta.operations).toMatchObject([{ change: "removed", cause: "fetch" }]);
    expect([delta.regressions, delta.undecided.length > 0]).toEqual([[], true]);
  });

  it("in a spec's failed schema has lost no field", async () => {
    let schema;
    const routes = spec((paths, body) => {
      schema = JSON.stringify(body);
      paths["/stays"].post.requestBody.content["application/json"].schema = { $ref: "stay.json" };
    });
    const { delta } = await compareVersions(
      { ...routes, "/stay.json": schema },
      { ...routes, "/stay.json": { status: 503 } },
    );
    expect([delta.regressions, delta.undecided.length > 0]).toEqual([[], true]);
  });
});

describe("parameters", () => {
  it("fails the gate for a description that left, beside the edit", async () => {
    const after = spec((_, body) => delete body.properties.berth.description);
    const { delta } = await compareVersions(spec(), after);
    const edit = { removed: expect.stringContaining("Where the boat will lie") };
    expect(delta.parameters).toMatchObject([{ name: "berth", in: "body", lost: true, cause: "docs", edit }]);
    expect(delta.needs).toContainEqual(expect.objectContaining({ need: "meanings", cause: "docs", lost: true }));
    expect(delta.split.completeness).toBeCloseTo(delta.change, 9);
    expect(delta.regressions).toEqual([expect.stringMatching(/^POST \S+ The docs no longer explain berth\.$/)]);
  });

  it("takes no unlike newcomer for the parameter that left", async () => {
    const depth = { name: "depth", in: "query", description: "The least water needed", schema: { type: "integer" } };
    const after = spec((paths) => Object.assign(paths["/slips"].get, { parameters: [depth] }));
    const { delta } = await compareVersions(spec(), after);
    expect(delta.parameters).toMatchObject([
      { name: "tide", change: "removed" },
      { name: "depth", change: "added" },
    ]);
    expect(delta.regressions).toEqual([expect.stringContaining("no longer give tide")]);
  });

  it("passes a value that is newly allowed", async () => {
    const after = spec((_, body) => Object.assign(body.properties.hull, { enum: ["wood", "steel", "cork"] }));
    const { delta } = await compareVersions(spec(), after);
    expect(delta.parameters).toMatchObject([
      { name: "hull", cause: "docs", lost: false, detail: 'values: "steel", "wood" → "cork", "steel", "wood".' },
    ]);
    expect(delta.regressions).toEqual([]);
  });
});

describe("needs", () => {
  const LIMIT = "The rate limit is 75 requests per minute.";

  it("fails the gate for an explanation that was deleted", async () => {
    const { delta } = await compareVersions(saying(LIMIT), page(KILNWORKS));
    expect(delta.needs).toMatchObject([{ need: "rate-limits", before: "stated", cause: "docs", lost: true }]);
    expect(delta.regressions).toContainEqual(expect.stringContaining("rate-limits"));
  });

  it("does not blame the docs for new words that the rules cannot read", async () => {
    const { delta } = await compareVersions(saying(LIMIT), saying("Each minute brings you a fresh 75 tickets."));
    expect(delta.needs).toMatchObject([{ need: "rate-limits", after: "undetermined", cause: "instrument" }]);
    expect(delta.carried).toMatchObject([{ task: "rate-limit", fate: "stands", after: { passed: 1 } }]);
    expect(delta).toMatchObject({ split: { completeness: 0 }, regressions: [], undecided: [] });
    expect(delta.compared).toBe(delta.before.eligible);
  });

  it("fails the gate where filler took an answer's place", async () => {
    const { delta } = await compareVersions(saying(LIMIT), saying("To be written."));
    expect(delta.needs).toMatchObject([{ need: "rate-limits", cause: "unsure" }]);
    expect(delta.regressions).toContainEqual(expect.stringContaining("rate-limit was lost"));
  });
});

describe("fixes", () => {
  const bare = (...paths) => spec((all) => paths.map((path) => Object.assign(all[path].get, { responses: {} })));

  it("gains what it promised", async () => {
    const { delta } = await compareVersions(bare("/dues", "/notes"), spec());
    const { state, promised, gained } = fix(delta, "need:response");
    expect([state, promised > 1]).toEqual(["resolved", true]);
    expect(gained).toBeCloseTo(promised, 6);
    expect(gained).toBeCloseTo(delta.change, 6);
    expect(fix(delta, "signal:llmsTxt")).toMatchObject({ state: "open", gained: 0 });
  });

  it("gains no more than it promised where the later scan has other tasks", async () => {
    const finds = (key, docs) => !key.includes("-X POST") || docs.includes("deposit");
    const clearer = KILNWORKS.replace(CANCEL, "").replace("firing</h2>", "firing</h2><p>It takes a deposit.</p>");
    const { delta } = await compareVersions(page(KILNWORKS), page(clearer), finds);
    const [{ gained, promised }] = delta.fixes.filter(({ state }) => state === "resolved");
    expect(delta.after.eligible).toBeLessThan(delta.before.eligible);
    expect(gained).toBeCloseTo(promised, 6);
    expectWholeSplit(delta);
  });

  it("is partly resolved with half the work done", async () => {
    const { delta } = await compareVersions(bare("/dues", "/notes"), bare("/dues"));
    const { state, promised, gained } = fix(delta, "need:response");
    expect([state, gained]).toEqual(["partly", expect.closeTo(promised / 2, 6)]);
  });

  it("is not resolved by deleting its operation", async () => {
    const after = spec((paths) => delete paths["/dues"]);
    const { delta } = await compareVersions(bare("/dues"), after);
    expect(fix(delta, "need:response")).toMatchObject({ state: "removed", gained: 0 });
    expect(delta.regressions).toEqual([expect.stringMatching(/dues: The docs no longer describe it/)]);
  });

  it("gives a signal and a mended task each their own points", async () => {
    const sitemap =
      '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>{origin}/</loc></url></urlset>';
    const clearer = KILNWORKS.replace(CANCEL, `${CANCEL}<p>The deposit is returned.</p>`);
    const finds = (reference, docs) => !reference.includes("-X DELETE") || docs.includes("deposit");
    const { delta } = await compareVersions(page(KILNWORKS), { "/": clearer, "/sitemap.xml": sitemap }, finds);
    const resolved = delta.fixes.filter(({ state }) => state === "resolved");
    expect(resolved.map(({ id }) => id.split(":")[0]).sort()).toEqual(["operation", "signal"]);
    for (const { gained, promised } of resolved) expect(gained).toBeCloseTo(promised, 6);
    expect(sumBy(resolved, ({ gained }) => gained)).toBeCloseTo(delta.change, 6);
  });
});

it("puts one answer's new verdict down to the docs where they accept another value", async () => {
  const mirror = "https://eu.acme.example/v7";
  const after = spec((_, __, { servers }) => servers.push({ url: mirror }));
  const { delta } = await compareVersions(spec(), after, (key) => !key.startsWith("https://") || mirror);
  const answer = { answer: `ANSWER: ${mirror}` };
  expect(delta.tasks).toMatchObject([{ task: "base-url", cause: "docs", before: answer, after: answer }]);
  expect(delta.split).toMatchObject({ docs: expect.closeTo(delta.change, 9), instrument: 0 });
});

it("reports a regraded scan under the grader whose verdicts stand", async () => {
  const { workspace } = await compareVersions(page(KILNWORKS), saying("Be gentle."));
  const path = scanPath(workspace, "Acme-0001", "scan.json");
  const scan = JSON.parse(readFileSync(path, "utf8"));
  writeFileSync(path, JSON.stringify({ ...scan, stamp: { ...scan.stamp, grader: "0" } }));
  const instrument = async () => (await docliftJson(workspace.root, ["delta", "Acme"])).apis[0].instrument;
  expect(await instrument()).toEqual([`Grader: 0 → ${scan.stamp.grader}`]);
  await docliftJson(workspace.root, ["regrade"]);
  expect(await instrument()).toEqual([]);
});
