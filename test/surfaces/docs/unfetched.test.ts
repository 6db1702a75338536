import { describe, expect, it } from "vitest";
import { unfetchedPages } from "../../../src/surfaces/docs/unfetched.js";
import { tempWorkspace } from "../../support/workspace.js";
import { every, fetchRoutes, html, json, redirect, reference, SPEC } from "./support.js";

const site = { "/": reference("widgets"), "/robots.txt": "", "/openapi.json": json(SPEC) };
const lostIn = (got) => unfetchedPages(got).map((url) => url.replace(got.site.origin, ""));

describe("a signal", () => {
  const files = ["/llms.txt", "/AGENTS.md", "/.well-known/mcp.json", "/sitemap.xml", "/index.md"];
  it.each(files.flatMap((path) => [429, 500].map((status) => [path, status])))(
    "at %s that gives %i is unfetched",
    async (path, status) => {
      expect(lostIn(await fetchRoutes({ ...site, [path]: { status } }))).toEqual([path]);
    },
  );

  it("is unfetched where the file that it points to fails", async () => {
    const index = "<sitemapindex><sitemap><loc>{origin}/docs.xml</loc></sitemap></sitemapindex>";
    const got = await fetchRoutes({ ...site, "/sitemap.xml": index, "/docs.xml": { status: 503 } });
    expect(lostIn(got)).toEqual(["/docs.xml"]);
  });

  it("is unfetched, and not broken, where its spec is past a limit of ours", async () => {
    const deep = `{"openapi": "3.0.0", "paths": {}, "x-deep": ${"[".repeat(300)}${"]".repeat(300)}}`;
    const got = await fetchRoutes({ ...site, "/openapi.json": deep });
    expect([got.states.openapi, lostIn(got)]).toEqual(["unknown", ["/openapi.json"]]);
  });

  it("is absent where the site gives 500 for all that it lacks", async () => {
    const got = await fetchRoutes({ ...site, "*": { status: 500 } });
    expect(got).toMatchObject({ states: { ...every("absent"), openapi: "found" }, discovery: { score: 25 } });
    expect(lostIn(got)).toEqual([]);
  });

  it("is unfetched, and not absent, where the site went down after its entry", async () => {
    const replies = [site["/"]];
    const got = await fetchRoutes({ ...site, "/": () => replies.pop() ?? { status: 500 }, "*": { status: 500 } });
    expect(got.states).toEqual({ ...every("unknown"), openapi: "found" });
    expect(lostIn(got)).toContain("/AGENTS.md");
  });
});

describe("a page past a limit", () => {
  const big = "x".repeat(20_000);
  it.each([
    ["of redirects", "/api/a", { "/api/a": redirect("/b"), "/b": redirect("/c"), "/c": reference("a") }, true],
    ["of size", "/api/a", { "/api/a": html(big) }, true],
    ["of depth", "/api/a", { "/api/a": html("<div>".repeat(600)) }, true],
    ["that is a download", "/get", { "/get": { headers: { "content-type": "application/zip" }, body: big } }, false],
    ["that is marketing", "/pricing", { "/pricing": html(big) }, false],
  ])("%s: %s", async (_, path, routes, isLost) => {
    const workspace = tempWorkspace({ format: 1, fetch: { maxRedirects: 1, maxPageBytes: 10_000 } });
    const got = await fetchRoutes({ ...site, "/": reference("widgets", path), ...routes }, { workspace });
    expect(got.receipt(path).detail).toContain("limit");
    expect(lostIn(got)).toEqual(isLost ? [path] : []);
  });
});
