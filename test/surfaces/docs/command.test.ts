import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { listCorpora } from "../../../src/records/corpus-store.js";
import { doclift, docliftJson } from "../../support/cli.js";
import { serveExample, serveRoutes } from "../../support/site.js";
import { tempWorkspace } from "../../support/workspace.js";
import { fetchFrom, reference } from "./support.js";

describe("doclift fetch", () => {
  it("prints the contract's fields, and the snapshot shows pages, receipts and signals", async () => {
    const { root } = tempWorkspace();
    const site = await serveExample("orchardly");
    const result = await docliftJson(root, ["fetch", site.url, "--api", "Orchardly"]);
    expect(result).toMatchObject({ status: "ok", reason: null, discovery: { score: 45 } });
    const page = result.pages.find(({ url }) => url.endsWith("/api.md"));
    expect(readFileSync(join(root, page.path), "utf8")).toContain("GET /");
    const counts =
      "SELECT (SELECT count(*) FROM pages) AS p, (SELECT count(*) FROM receipts) AS r, (SELECT count(*) FROM signals) AS s";
    expect((await docliftJson(root, ["sql", counts])).rows).toEqual([
      { p: result.pages.length, r: result.receipts.length, s: 6 },
    ]);
  });

  it("exits 0 for an unreachable site, with its reason and fixes", async () => {
    const { code, stdout } = await doclift(tempWorkspace().root, [
      "fetch",
      (await serveExample("glasshopper")).url,
      "--api",
      "g",
    ]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/docs-unreachable.*JavaScript shell[\s\S]*Publish \/llms.txt/);
  });

  it.each([
    [["docs.acme.invalid/api", "--api", "a"], "Did you mean https://docs.acme.invalid/api?"],
    [["file:///no/such/docs", "--api", "a"], "not an http or https URL"],
    [["http://docs.acme.invalid/", "--api", " "], "name is empty"],
    [["http://docs.acme.invalid/", "--api", "a", "--rewrite-origin", "https://a.invalid/docs"], "without a path"],
    [["http://docs.acme.invalid/", "--api", "a", "--max-pages", "0"], "from 1 up"],
  ])("refuses %j", async (args, message) => {
    expect(await doclift(tempWorkspace().root, ["fetch", ...args])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

describe("the stored corpus", () => {
  it("is new for each rescan, which asks only for what changed", async () => {
    const versioned =
      (tag, body) =>
      ({ headers }) =>
        headers["if-none-match"] === tag ? { status: 304 } : { headers: { etag: tag }, body };
    const routes = { "/": versioned('"1"', reference("home", "/a")), "/a": versioned('"1"', reference("old")) };
    const site = await serveRoutes(routes);
    const first = await fetchFrom(site);
    routes["/a"] = versioned('"2"', reference("new"));
    const second = await fetchFrom(site, { workspace: first.workspace });
    const third = await fetchFrom(site, { workspace: first.workspace });
    expect([second, third].map((got) => [got.receipt("/").status, got.receipt("/a").status])).toEqual([
      [304, 200],
      [304, 304],
    ]);
    expect(third.text).toBe(first.text.replaceAll("old", "new"));
    const stored = listCorpora(first.workspace, "acme");
    expect(stored.map(({ id }) => id)).toEqual(["0001", "0002", "0003"]);
    expect(stored[0].pages).toEqual(first.pages);
  });

  it("gets its own id when fetches run at once", async () => {
    const [site, workspace] = [await serveRoutes({ "/": reference("a") }), tempWorkspace()];
    const all = await Promise.all([1, 2, 3].map(() => fetchFrom(site, { workspace })));
    expect(all.map(({ id }) => id).sort()).toEqual(["0001", "0002", "0003"]);
  });

  it("holds no credentials, although they were sent", async () => {
    const headers = { etag: '"1"', "set-cookie": "id=hunter2" };
    const guarded = (request) =>
      request.headers.authorization === `Basic ${btoa("me:hunter2@")}`
        ? { headers, body: reference("a") }
        : { status: 401 };
    const site = await serveRoutes({ "/?access_token=hunter2": guarded });
    const got = await fetchFrom(site, { url: `${site.url.replace("//", "//me:hunter2%40@")}?access_token=hunter2` });
    expect(got.status).toBe("ok");
    expect(JSON.stringify(listCorpora(got.workspace, "acme"))).not.toMatch(/hunter2|Basic/);
  });
});
