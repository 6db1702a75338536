import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { serveRoutes } from "../../support/site.js";
import {
  anchors,
  fetchFrom,
  fetchRoutes,
  html,
  json,
  redirect,
  reference,
  referenceMd,
  SPEC,
  shell,
  urlset,
} from "./support.js";

const range = (n, make) => Array.from({ length: n }, (_, at) => make(at));
const pagesAt = (paths) =>
  Object.fromEntries(paths.map((path) => [path, reference(path.replace(/\W/g, ""), ...paths)]));

describe("requests", () => {
  it.each(["/", "/docs/", "/en/docs/api/v2/"])(
    "a six-page site at %s costs at most 45, and none is made twice",
    async (folder) => {
      const paths = ["", "auth", "errors", "widgets", "gadgets", "limits"].map((name) => folder + name);
      const got = await fetchRoutes(pagesAt(paths), { entry: folder });
      expect(got.pages).toHaveLength(6);
      expect(got.asked.length).toBeLessThanOrEqual(45);
      expect(got.asked).toEqual([...new Set(got.asked)]);
    },
  );

  it("asks once for a page that redirects, fragments and tracking queries all lead to", async () => {
    const routes = {
      "/": reference("home", "/old", "/older", "/a#x", "/a?utm_source=y"),
      "/old": redirect("/a"),
      "/older": redirect("/a"),
    };
    const got = await fetchRoutes({ ...routes, "/a": reference("a") });
    expect(got.asked.filter((path) => /^\/a($|\?)/.test(path))).toEqual(["/a"]);
    expect(got.paths).toEqual(["/", "/a"]);
  });

  it("calls no endpoint that a page only mentions", async () => {
    const got = await fetchRoutes(
      { "/a.md": `${referenceMd("a")}\nCall {origin}/v1/ping to check in.` },
      { entry: "/a.md" },
    );
    expect(got.asked).not.toContain("/v1/ping");
  });

  it("gives the same corpus whichever response comes first", async () => {
    const paths = range(20, (at) => `/api/p${at}`);
    let delayOf = (at) => at % 5;
    const slow = (path, at) => [
      path,
      () => sleep(4 * delayOf(at), reference(`p${at % 17}`, `/api/p${(at * 7 + 3) % 20}`)),
    ];
    const site = await serveRoutes({
      "/": reference("home", ...paths.slice(0, 9)),
      ...Object.fromEntries(paths.map(slow)),
    });
    const first = await fetchFrom(site, { maxPages: 12 });
    delayOf = (at) => 4 - (at % 5);
    const second = await fetchFrom(site, { maxPages: 12, concurrency: 8 });
    const untimed = ({ receipts }) => receipts.map((receipt) => ({ ...receipt, ms: 0 }));
    expect(first.pages).toHaveLength(12);
    expect(second.pages).toEqual(first.pages);
    expect(untimed(second)).toEqual(untimed(first));
  });
});

describe("the page budget", () => {
  const late = ["/blog/a", "/docs/changelog", "/fr/api/widgets"];
  const guides = range(10, (at) => `/guides/g${at}`);
  const wanted = ["/docs/authentication", "/api/widgets", "/api/gadgets"];
  const routes = { ...pagesAt([...late, ...guides, ...wanted]), "/": html(anchors(...late, ...guides, ...wanted)) };

  it("goes to the API reference first, and says what was left", async () => {
    const got = await fetchRoutes(routes, { maxPages: 3 });
    expect(got.paths).toEqual(wanted);
    expect(got.kinds).toContain("budget-spent");
    expect(got.receipt("/guides/g0")).toMatchObject({
      outcome: "not-fetched",
      detail: expect.stringContaining("budget"),
    });
  });

  it("goes to translations, changelogs and blogs last", async () => {
    expect((await fetchRoutes(routes, { maxPages: 13 })).paths).toEqual([...wanted, ...guides]);
  });

  it("ends an endless chain of pages at the depth limit", async () => {
    const next = ({ url }) => (/^(\/x)+$/.test(url) ? reference(url.replaceAll("/", ""), `${url}/x`) : { status: 404 });
    const got = await fetchRoutes({ "/": reference("home", "/x"), "*": next }, { maxDepth: 3 });
    expect(got.paths).toEqual(["/", "/x", "/x/x", "/x/x/x"]);
    expect(got.receipt("/x/x/x/x").detail).toContain("deeper");
  });
});

describe("each text once", () => {
  it("keeps the Markdown of a page and its twin, and drops an llms-full.txt that joins them", async () => {
    const got = await fetchRoutes({
      "/": html(anchors("/a", "/b")),
      "/llms.txt": "# Acme\n\n- [A](/a.md)\n- [B](/source/b.md)\n",
      "/llms-full.txt": referenceMd("a") + referenceMd("b"),
      "/a": reference("a"),
      "/b": reference("b"),
      "/a.md": referenceMd("a"),
      "/source/b.md": referenceMd("b"),
    });
    expect(got.paths.toSorted()).toEqual(["/", "/a.md", "/llms.txt", "/source/b.md"]);
    expect(["/a", "/b", "/llms-full.txt"].map((path) => got.receipt(path).outcome)).toEqual(Array(3).fill("duplicate"));
  });

  it("keeps what only llms-full.txt says", async () => {
    const extra = "# Limits\n\nEach key may make 60 requests a minute.\n";
    const got = await fetchRoutes({ "/": reference("a"), "/llms-full.txt": referenceMd("a") + extra });
    expect(got.text).toContain(extra);
    expect(got.text.split("GET /v1/a")).toHaveLength(2);
  });

  it("keeps the HTML where the twin is a stub, and both of two pages that differ in a word", async () => {
    const long = (n) =>
      reference("a").replace(
        "</pre>",
        `</pre><p>Each key may make ${n} requests a minute, counted over all of its servers and regions.</p>`,
      );
    const got = await fetchRoutes({
      "/": html(anchors("/v1/a", "/v1/a.md", "/v2/a")),
      "/v1/a": long(60),
      "/v2/a": long(90),
      "/v1/a.md": referenceMd("a"),
    });
    expect(got.paths).toEqual(["/", "/v1/a", "/v2/a"]);
  });
});

describe("entries", () => {
  it.each([
    ["a spec", "/files/acme.json", { "/files/acme.json": json(SPEC) }, "/files/acme.json"],
    ["an llms.txt", "/x/llms.txt", { "/x/llms.txt": "# A\n\n- [A](a.md)", "/x/a.md": referenceMd("a") }, "/x/a.md"],
    [
      "a listing",
      "/",
      { "/": html('<ul><li><a href="s.graphql">s.graphql</a></ul>'), "/s.graphql": "type Query { a: Int }" },
      "/s.graphql",
    ],
    [
      "a meta refresh",
      "/",
      { "/": html("", '<meta http-equiv="refresh" content="0; url=/a">'), "/a": reference("a") },
      "/a",
    ],
    ["a frameset", "/", { "/": '<html><frameset><frame src="a"></frameset></html>', "/a": reference("a") }, "/a"],
    ["a dead URL on a site with a sitemap", "/gone", { "/sitemap.xml": urlset("/a"), "/a": reference("a") }, "/a"],
  ])("reads the docs from %s", async (_, entry, routes, path) => {
    const got = await fetchRoutes(routes, { entry });
    expect(got.status).toBe("ok");
    expect(got.pages[got.paths.indexOf(path)].role).toBe("reference");
  });

  const login = html('<h1>Sign in</h1><form><input type="password"></form>');
  it.each([
    ["a 404", {}, "docs-unreachable", /404/],
    ["a 401", { "*": { status: 401 } }, "docs-unreachable", /login/],
    ["a redirect to a login", { "/": redirect("/session"), "/session": login }, "docs-unreachable", /login/],
    [
      "a challenge in the body",
      { "/": html('<p>Checking</p><script id="anubis_challenge"></script>') },
      "docs-unreachable",
      /Anubis/,
    ],
    ["an error page with a 200", { "*": html("<h1>Page not found</h1><p>Sorry.</p>") }, "docs-unreachable", /any path/],
    [
      "a home page whose docs are a shell",
      { "/": html(`<p>Start a free trial. ${anchors("/docs")}</p>`), "/docs": shell("root") },
      "docs-unreachable",
      /shell/,
    ],
    ["a list of dead links", { "/": html(anchors("/a")) }, "docs-unreachable", /only lists links.*404/],
    ["a 500", { "/": { status: 500 } }, "fetch-failed", /500 on 3 attempts/],
    ["a list of failing links", { "/": html(anchors("/a")), "/a": { status: 502 } }, "fetch-failed", /502/],
    ["a dropped connection", { "/": (request) => void request.socket.destroy() }, "fetch-failed", /connection/],
  ])("reports %s", async (_, routes, status, reason) => {
    const got = await fetchRoutes(routes);
    expect(got).toMatchObject({ status, reason: expect.stringMatching(reason), pages: [] });
    expect(got.receipt("/")).toBeDefined();
  });
});
