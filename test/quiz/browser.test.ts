import fc from "fast-check";
import { expect, test } from "vitest";
import { fetchDocs } from "../../src/index.js";
import { Browser } from "../../src/quiz/browse/browser.js";
import { headingsOf, outlineOf, partsOf } from "../../src/quiz/browse/parts.js";
import { requestIn } from "../../src/quiz/browse/request.js";
import { readDocs } from "../../src/records/corpus-store.js";
import { SiteMap } from "../../src/surfaces/docs/site-map.js";
import { harborRoutes } from "../support/browsing.js";
import { serveRoutes } from "../support/site.js";
import { tempWorkspace } from "../support/workspace.js";

test.each([
  ["Let me look.\nOPEN /a", { action: "open", url: "/a" }],
  ["```\nOPEN ../a.md 3\n```", { action: "open", url: "../a.md", part: 3 }],
  ["**OPEN** `/a` [part 2]", { action: "open", url: "/a", part: 2 }],
  ["`OPEN [Keys](/a)`\nI will wait.", { action: "open", url: "/a" }],
  ["ANSWER: OPEN /a.", { action: "open", url: "/a" }],
  ['FIND <https://a.example/b> "page size"', { action: "find", url: "https://a.example/b", text: "page size" }],
  ["OPEN /a\nANSWER: 5", undefined],
  ["ANSWER: OPEN", undefined],
  ["<think>\nOPEN /a\n</think>7", undefined],
  ["Open the dashboard", undefined],
])("the request in %j", (reply, request) => expect(requestIn(reply)).toEqual(request));

test("parts tile any page within their size, and their list stays within its room", () => {
  const piece = fc.constantFrom("\n# A\n", "\n### Bee\n", "\n", "word ", "😀", "\n```\n", "x".repeat(70));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 400, size: "max" }), fc.integer({ min: 20, max: 300 }), (pieces, size) => {
      const text = pieces.join("");
      const parts = partsOf(text, headingsOf(text), size);
      const texts = parts.map(({ start, end }) => text.slice(start, end));
      expect([texts.join(""), texts.every((each) => each.length <= size && each.isWellFormed())]).toEqual([text, true]);
      expect(outlineOf(parts, headingsOf(text), 200).length).toBeLessThanOrEqual(200);
    }),
  );
});

async function browse(routes, options) {
  const [workspace, { url }] = [tempWorkspace(), await serveRoutes(routes)];
  const corpus = await fetchDocs(workspace, { api: "Harbor", url, env: {}, ...options });
  const docs = readDocs(workspace, corpus);
  const shelf = { site: new SiteMap(workspace, corpus), docs, urls: docs.map((doc) => doc.url), masks: [] };
  const browser = new Browser(shelf, 120_000);
  return { browser, follow: (line) => browser.follow(requestIn(line), [url, browser.start().url]) };
}

test("one long page is navigable by its list of parts, by FIND and by an anchor", async () => {
  const section = (at) =>
    `<h2>Get berth ${at}</h2><pre>GET /berths/${at}</pre><p>${"The tide turns. ".repeat(60)}Code c${at}c.</p>`;
  const { browser, follow } = await browse({
    "/": `<h1>Harbor API</h1>${Array.from({ length: 200 }, (_, at) => section(at)).join("")}`,
  });
  const { view, parts } = browser.start();
  const part = Number(/^(\d+): .*Get berth 150\b/m.exec(view.text)[1]);
  expect([parts > 15, view.text.length < 18_600]).toEqual([true, true]);
  expect(follow("FIND / C150C").view.text).toMatch(new RegExp(`Part ${part}, under Get berth 150:\n.*c150c`));
  expect(follow(`OPEN / ${part}`).view.text).toContain("GET /berths/150");
  expect([follow("OPEN /#get-berth-150").part, follow("FIND / (.*").result]).toEqual([part, "no-match"]);
  expect(follow("FIND / tide").view.text).toMatch(/200 lines with "tide", of which \d+ are shown/);
});

test("menus, redirects, Markdown twins, rewritten origins and a sitemap lead to the stored pages", async () => {
  const routes = harborRoutes({ guided: false });
  const { browser, follow } = await browse(
    {
      ...routes,
      "/": `${routes["/"]}<nav><a href="/old">Old <b>keys</b></a><a href="https://docs.harbor.example/limits">Limits</a><a href="/berths.md">Text</a><a href="/berths">Berths</a></nav>`,
      "/old": { status: 301, headers: { location: "/keys" } },
      "/berths":
        '<nav><a href="/errors">Faults</a></nav><main><h1>Berths</h1><p>Call GET /berths to list all the berths of a harbour.</p></main>',
      "/berths.md": "# Berths\n\nCall GET /berths to list all the berths of a harbour.\n",
      "/sitemap.xml": "<urlset><url><loc>{origin}/keys</loc></url><url><loc>{origin}/limits</loc></url></urlset>",
    },
    { rewriteOrigin: ["https://docs.harbor.example"] },
  );
  expect(browser.start().view.text).toContain("- [Old keys](/old)\n- [Limits](/limits)");
  const opened = (line) => /^Page (\S+)/m.exec(follow(line).view.text)[1];
  expect(["OPEN old", "OPEN https://docs.harbor.example/limits", "OPEN /berths", "OPEN /keys/"].map(opened)).toEqual([
    "/keys",
    "/limits",
    "/berths.md",
    "/keys",
  ]);
  expect(follow("OPEN /berths.md").view.text).toContain("[Faults](/errors)");
  expect([browser.doors, follow("OPEN /sitemap.xml").view.text]).toEqual([
    ["/sitemap.xml"],
    expect.stringContaining("(/limits)"),
  ]);
});

test("a linked page that a limit kept out is unfetched, also without a receipt, and a made-up address never is", async () => {
  const list = (folder, length) => Array.from({ length }, (_, at) => `- [Page ${at}](/${folder}/p${at})\n`).join("");
  const routes = harborRoutes();
  const index = (more) => ({ ...routes, "/llms.txt": routes["/llms.txt"] + more });
  const large = await browse(index(list("reference", 2100)), { maxPages: 7 });
  const lines = ["OPEN /reference/p2099", "OPEN /reference/mine", "OPEN /srv/notes.md"];
  expect(lines.map((line) => large.follow(line).result)).toEqual(["unfetched", "missing", "missing"]);
  const { follow } = await browse(index(list("features", 12)));
  expect(follow("OPEN /features/p11").result).toBe("unfetched");
});

test("an llms-full.txt that only repeats other pages is named too, and can be searched", async () => {
  const { browser, follow } = await browse({
    ...harborRoutes(),
    "/llms-full.txt": "# Authentication header key token\n\nSend your API key in the `X-Harbor-Key` header.\n",
  });
  expect(browser.doors).toEqual(["/", "/llms-full.txt"]);
  expect(follow("FIND /llms-full.txt api key").view.text).toContain("X-Harbor-Key");
});
