import { describe, expect, it } from "vitest";
import { unreadOf } from "../../../src/contract/listings.js";
import { SiteMap } from "../../../src/surfaces/docs/site-map.js";
import { unfetchedPages } from "../../../src/surfaces/docs/unfetched.js";
import { tempWorkspace } from "../../support/workspace.js";
import { anchors, fetchRoutes, html, reference, referenceMd, urlset } from "./support.js";

const range = (n, make) => Array.from({ length: n }, (_, at) => make(at));

describe("a page with a placeholder in its address", () => {
  it.each([
    ["/api/boats/%7Bid%7D/get", "/api/boats/%7Bid%7D/get"],
    ["/api/boats/{id}", "/api/boats/%7Bid%7D"],
    ["/api/boats/%3Cid%3E", "/api/boats/%3Cid%3E"],
    ["/api/boats/:id", "/api/boats/:id"],
    ["/api/$batch", "/api/$batch"],
    ["/api?op=boats/%7Bid%7D", "/api?op=boats/%7Bid%7D"],
  ])("is read from a page, llms.txt or a sitemap: %s", async (href, path) => {
    const site = { "/": reference("home"), [path]: reference("boats") };
    for (const route of [
      { "/": reference("home", href) },
      { "/llms.txt": `# A\n\n- [Get a boat](${href})\n` },
      { "/sitemap.xml": urlset(href) },
    ])
      expect((await fetchRoutes({ ...site, ...route })).paths).toContain(path);
  });

  it.each(["{origin}/api/get-{id}.md", "/api/get-{id}.md"])("is read where llms.txt spells out %s", async (bare) => {
    const routes = { "/llms.txt": `# A\n\n- Get a boat: ${bare}\n`, "/api/get-%7Bid%7D.md": referenceMd("boats") };
    expect((await fetchRoutes({ "/": reference("home"), ...routes })).paths).toContain("/api/get-%7Bid%7D.md");
  });

  it("is missed where its server fails", async () => {
    const got = await fetchRoutes({ "/": reference("home", "/api/{id}"), "/api/%7Bid%7D": { status: 503 } });
    expect(unfetchedPages(got)).toEqual([`${got.site.origin}/api/%7Bid%7D`]);
  });
});

it("gives every link that it does not follow a reason, and still counts as complete", async () => {
  const reasons = {
    "/logo.png": /extension/,
    "/login": /signing in/,
    "/cdn-cgi/trace": /machinery/,
    "/%7B%7Burl%7D%7D": /template/,
    "/llms-small.txt": /joins other pages/,
    "/v1/boats/%7Bid%7D": /endpoint/,
    "/v1/piers": /endpoint/,
    "/from-pricing": /marketing page/,
    "/from-full": /joins other pages/,
    "/from-agents": /discovery/,
  };
  const spelled = '<a href="/v1/boats/{id}">{origin}/v1/boats/{id}</a>';
  const hrefs = ["/logo.png", "/login", "/cdn-cgi/trace", "/{{url}}", "/llms-full.txt", "/llms-small.txt"];
  const got = await fetchRoutes({
    "/": reference("home", ...hrefs, "/api/a.md", "/pricing") + spelled,
    "/api/a.md": `${referenceMd("a")}\nOr call {origin}/v1/piers instead.\n`,
    "/pricing": html(`<p>Ten a month, and the first is free.</p>${anchors("/from-pricing")}`),
    "/llms-full.txt": `${referenceMd("b")}\nSee [more](/from-full).\n`,
    "/AGENTS.md": "# Agents\n\nTo list all of the widgets, call `GET /v1/widgets`. See [more](/from-agents).\n",
  });
  for (const [path, reason] of Object.entries(reasons)) {
    expect(got.receipt(path), path).toMatchObject({ outcome: "not-fetched", detail: expect.stringMatching(reason) });
    expect(got.asked).not.toContain(path);
  }
  expect(new Set(got.receipts.map(({ url }) => url)).size).toBe(got.receipts.length);
  expect([got.kinds, unreadOf(got)]).toEqual([[], []]);
});

describe("a page that one of our limits kept out leaves the corpus incomplete", () => {
  it("past the depth", async () => {
    const routes = { "/": reference("home", "/api/a"), "/api/a": reference("a", "/api/b") };
    const got = await fetchRoutes(routes, { maxDepth: 1 });
    expect([got.kinds, unreadOf(got)]).toEqual([["budget-spent"], [`${got.site.origin}/api/b`]]);
  });

  it("past the queries of one path", async () => {
    const page = ({ url }) => reference(url.replace(/\W/g, ""));
    const got = await fetchRoutes({ "/": reference("home", ...range(52, (at) => `/api?p=${at}`)), "/api": page });
    expect(got.kinds).toEqual(["budget-spent"]);
    expect(unreadOf(got)).toHaveLength(2);
  });

  it("and links too many to list are counted", async () => {
    const routes = { "/": reference("home"), "/sitemap.xml": urlset(...range(2100, (at) => `/api/p${at}`)) };
    const got = await fetchRoutes(routes, { maxPages: 1 });
    const listed = got.receipts.filter(({ url }) => url.includes("/api/p")).length;
    const { message } = got.findings.find(({ kind }) => kind === "links-unlisted");
    expect(message).toContain(`leave out ${2100 - listed} further links, each not fetched because the page budget`);
    expect(new SiteMap(tempWorkspace(), got).locate(`${got.site.origin}/api/p2099`)).toEqual({ kind: "unfetched" });
  });

  it.each([
    ["whatever the receipts' wording", (receipt) => ({ ...receipt, detail: "in other words" })],
    ["also in a corpus that has only the wording", ({ limit: _, ...receipt }) => receipt],
  ])("%s", async (_, change) => {
    const routes = {
      "/": reference("home", "/api/a", "/api/deep", "/logo.png"),
      "/api/a": reference("a", "/api/b"),
      "/api/deep": html("<div>".repeat(600)),
    };
    const got = await fetchRoutes(routes, { maxDepth: 1 });
    const corpus = { ...got, receipts: got.receipts.map(change) };
    const [b, deep, logo] = ["/api/b", "/api/deep", "/logo.png"].map((path) => got.site.origin + path);
    const site = new SiteMap(tempWorkspace(), corpus);
    expect([b, logo].map((url) => site.locate(url).kind)).toEqual(["unfetched", "missing"]);
    expect([unreadOf(corpus), unfetchedPages(corpus)]).toEqual([[deep, b], [deep]]);
  });
});
