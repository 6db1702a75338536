import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { render } from "preact-render-to-string";
import { expect, test } from "vitest";
import { DocsColumn } from "../../src/desk/docs-column.js";
import { scanApis } from "../../src/index.js";
import { FOLDER_ORIGIN } from "../../src/surfaces/docs/folder/path.js";
import { HARBOR_PAGES, harborRoutes, openCells, seeker, serveHarbor } from "../support/browsing.js";
import { doclift, docliftJson } from "../support/cli.js";
import { modelServer } from "../support/model-server.js";
import { serveRoutes } from "../support/site.js";
import { tempWorkspace } from "../support/workspace.js";

async function scan({ url }, reader = seeker, workspace = tempWorkspace(), reading = "browse") {
  const models = [{ name: "mine", ask: reader(workspace) }];
  await scanApis(workspace, [{ api: "Harbor", url }], { models, replicates: 1, reading });
  const [line] = (await docliftJson(workspace.root, ["scores"])).apis;
  return { workspace, ...line, navigation: line.fixes.filter(({ need }) => need === "navigation") };
}

/** On the question of the credential it gives `lines` in turn and then gives up. Elsewhere it seeks. */
const straying =
  (...lines) =>
  (workspace) =>
  (prompt) => {
    if (prompt.docs === null || !prompt.question.includes("header carries")) return seeker(workspace)(prompt);
    return lines[prompt.question.match(/^\d\. /gm)?.length ?? 0] ?? "ANSWER: unknown";
  };

test("without its index and menus, a site costs more to read", async () => {
  const [guided, bare] = [await scan(await serveHarbor()), await scan(await serveHarbor({ guided: false }))];
  expect([guided.comprehension, bare.comprehension, bare.eligible]).toEqual([100, 100, guided.eligible]);
  expect(bare.readingCost).toBeGreaterThan(2 * guided.readingCost);
  expect(guided.navigation).toEqual([]);
});

test("without them, a deeper site loses comprehension, and a fix says that its index leads nowhere", async () => {
  const news = Array.from({ length: 4 }, (_, at) => [`/news-${at}`, [`Story ${at}`, `<p>Boat ${at} came in.</p>`]]);
  const pages = { ...Object.fromEntries(news), ...HARBOR_PAGES };
  const site = await serveHarbor({ guided: false, pages });
  const [guided, bare] = [
    await scan(await serveHarbor({ pages })),
    await scan(site, seeker, tempWorkspace({ fetch: { maxDepth: 12 } })),
  ];
  expect([guided.comprehension, bare.comprehension < 100, bare.eligible]).toEqual([100, true, guided.eligible]);
  expect(bare.navigation).toMatchObject([
    { id: "index", page: site.url, why: expect.stringContaining("never came to the page") },
  ]);
  expect(bare.navigation[0].points).toBeCloseTo((0.7 * (100 - bare.comprehension) * (bare.completeness ?? 100)) / 100);
});

test("reading cost is the median of passed cells, in JSON, SQL and the terminal, and is null for docs shown whole", async () => {
  const site = await serveHarbor();
  const { workspace, readingCost } = await scan(site, straying("OPEN /start", "OPEN /limits", "OPEN /errors"));
  const read = ({ trace }) => trace.calls.reduce((sum, { step }) => sum + step.characters, 0);
  const passed = openCells(workspace).filter(({ outcome }) => outcome === "pass");
  expect(readingCost).toBe(passed.map(read).sort((a, b) => a - b)[(passed.length - 1) >> 1]);
  const sql =
    "SELECT reading_cost, characters_read FROM scores JOIN cells USING (scan) WHERE condition = 'open' AND outcome = 'fail'";
  const failed = openCells(workspace).find(({ outcome }) => outcome === "fail");
  expect((await docliftJson(workspace.root, ["sql", sql])).rows).toEqual([
    { reading_cost: readingCost, characters_read: read(failed) },
  ]);
  expect((await doclift(workspace.root, ["scores"])).stdout).toMatch(
    new RegExp(`Reading cost[^]*${readingCost.toLocaleString("en-US")}`),
  );
  expect((await scan(site, seeker, tempWorkspace(), "whole")).readingCost).toBeNull();
});

test("a dead link of the index gets a fix, and an address that the reader made up does not", async () => {
  const routes = harborRoutes();
  routes["/llms.txt"] += "- [Credentials](/gone)\n";
  const site = await serveRoutes(routes);
  expect((await scan(site, straying("OPEN /gone"))).navigation).toMatchObject([
    { id: `links:${site.url}llms.txt`, tasks: [expect.any(String)] },
  ]);
  expect((await scan(site, straying("OPEN /openapi.json"))).navigation).toMatchObject([
    { id: "index:wording", why: expect.stringContaining("may be the model's") },
  ]);
});

test("a long page gets a fix, with points only where a reader got lost in it", async () => {
  const [title, body] = HARBOR_PAGES["/keys"];
  const padding = Array.from({ length: 2500 }, (_, at) => `<p>Berth ${at} lies along the northern quay.</p>`).join("");
  const site = await serveHarbor({ pages: { ...HARBOR_PAGES, "/keys": [title, padding + body] } });
  const id = `length:${site.url}keys`;
  const [lost] = (await scan(site, straying("OPEN /keys"))).navigation;
  expect([lost.id, lost.points > 0, lost.why]).toEqual([
    id,
    true,
    expect.stringContaining("not to the answer among its 9 parts"),
  ]);
  const found = await scan(site, (workspace) => (prompt) => {
    const reply = seeker(workspace)(prompt);
    return reply.endsWith("OPEN /keys") ? "FIND /keys api key" : reply;
  });
  expect([found.comprehension, found.navigation]).toMatchObject([100, [{ id, points: 0 }]]);
});

test("a short page that a reader came to is called neither too long nor unlinked, however long its menu", async () => {
  const routes = harborRoutes();
  const site = await serveRoutes(routes);
  const lost = straying("FIND /keys bearer");
  const plain = await scan(site, lost);
  const menu = Array.from({ length: 130 }, (_, at) => `<a href="/gone-${at}">${"Tab ".repeat(25)}</a>`);
  routes["/keys"] += `<nav>${menu.join("")}</nav>`;
  const parted = await scan(site, lost);
  expect(openCells(parted.workspace).find(({ outcome }) => outcome === "fail").trace.calls[0].citedAt.parts).toBe(2);
  expect([plain.comprehension < 100, plain.navigation, parted.navigation]).toEqual([true, [], []]);
});

test("the terminal, the profile, the desk and a sheet show the path, as text, and where the answer was", async () => {
  const [site, workspace] = [await serveHarbor(), tempWorkspace()];
  const { root } = workspace;
  const server = await modelServer(straying("OPEN /limits", "FIND /limits a <i>key</i> x")(workspace));
  const args = ["scan", site.url, "--api", "Harbor", "--replicates", "1", "--reading", "browse", "--model", "openai:m"];
  const { stdout } = await doclift(root, args, server.env);
  await docliftJson(root, ["audit", "sample", "a", "--design", "cell", "--size", "1", "--seed", "1"]);
  await docliftJson(root, ["audit", "sheet", "a", "--out", join(root, "sheet.csv")]);
  await docliftJson(root, ["report"]);
  const read = (path) => readFileSync(join(root, path), "utf8");
  const item = read("audits/a/evidence.jsonl")
    .trim()
    .split("\n")
    .map(JSON.parse)
    .find(({ subject }) => subject === "failure");
  const [{ id }] = JSON.parse(read("reports/api/index.json")).apis;
  const pages = [read(`reports/apis/${id}.html`), render(DocsColumn({ item, workspace }))];
  for (const text of [stdout.replace(/\s+/g, " "), read("sheet.csv"), ...pages]) {
    expect(text).toMatch(/Started at \S+llms.txt[\s\S]*OPEN \/limits: [\d,]+ characters[\s\S]*no line of the page/);
    expect(text).toContain(`The answer is at ${site.url}keys. The reader never came to it.`);
  }
  for (const page of pages) expect(page).toContain("FIND /limits a &lt;i");
  for (const text of [stdout, pages[0], read("reports/index.html")]) expect(text).toContain("Reading cost");
});

test("a delta puts another path on the same docs down to noise, and a lost menu down to the docs", async () => {
  const routes = harborRoutes();
  const [site, workspace] = [await serveRoutes(routes), tempWorkspace()];
  const causeAfter = async (reader, fresh) => {
    const models = [{ name: "mine", ask: reader(workspace) }];
    await scanApis(workspace, [{ api: "Harbor", url: site.url }], { models, replicates: 1, reading: "browse", fresh });
    return (await docliftJson(workspace.root, ["delta", "Harbor"])).apis[0].tasks.map(({ cause }) => cause);
  };
  await scan(site, straying("OPEN /errors"), workspace);
  expect(await causeAfter(straying("OPEN /limits", "OPEN /keys", "ANSWER: X-Harbor-Key"), true)).toEqual(["noise"]);
  routes["/limits"] = routes["/limits"].replace(/<nav>.*<\/nav>/, "");
  expect(await causeAfter(straying("OPEN /limits"), false)).toEqual(["docs"]);
});

test("a delta does not blame the docs for links that differ only in the host that serves them", async () => {
  const routes = harborRoutes();
  routes["/llms.txt"] = routes["/llms.txt"].replaceAll("](/", "]({origin}/");
  const [site, workspace, folder] = [await serveRoutes(routes), tempWorkspace(), join(tempWorkspace().root, "build")];
  mkdirSync(folder);
  for (const [path, text] of Object.entries(routes)) {
    const name = path === "/llms.txt" ? path : `${path.slice(1) || "index"}.html`;
    writeFileSync(join(folder, name), text.replaceAll("{origin}", FOLDER_ORIGIN));
  }
  await scan(site, straying("OPEN /errors"), workspace);
  await scan({ url: folder }, straying("OPEN /keys", "ANSWER: X-Harbor-Key"), workspace);
  expect((await docliftJson(workspace.root, ["delta", "Harbor"])).apis[0].tasks).toMatchObject([{ cause: "noise" }]);
});
