import { setTimeout as sleep } from "node:timers/promises";
import { brotliCompressSync, deflateSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { Network } from "../../../src/surfaces/docs/net/network.js";
import { isLoopback, isPublic, vendorDomain } from "../../../src/util/addresses.js";
import { proxyFor } from "../../../src/util/proxy.js";
import { serveRoutes } from "../../support/site.js";
import { fetchFrom, fetchRoutes, redirect, reference, referenceMd } from "./support.js";

/** Fetches a loopback server under a public name. Every name resolves to loopback, so nothing leaves this machine. */
function fetchAsPublic(site, { allowHosts = [], ...options } = {}) {
  const origin = `http://docs.acme.test:${site.port}`;
  const settings = {
    resolve: async () => ["127.0.0.1"],
    allowHosts: ["docs.acme.test", ...allowHosts],
    mcpRegistry: false,
  };
  return fetchFrom({ ...site, origin, url: `${origin}/` }, { ...settings, ...options });
}

describe("where a scan may go", () => {
  it("stays on its origin from loopback, and lists the other links", async () => {
    const other = await serveRoutes({ "*": reference("other") });
    const got = await fetchRoutes({
      "/": reference("home", `${other.url}api`, "https://elsewhere.invalid/api", "/out"),
      "/out": redirect(other.url),
    });
    expect(other.requests).toEqual([]);
    for (const url of [`${other.url}api`, "https://elsewhere.invalid/api", "/out"])
      expect(got.receipt(url).outcome).toBe("not-fetched");
  });

  it("follows no link or redirect from a public site to an inner host, until that host is allowed", async () => {
    const inner = await serveRoutes({ "/api": reference("inner") });
    const target = `http://inner.acme.test:${inner.port}/api`;
    const site = await serveRoutes({
      "/": reference("home", target, "/a", "/b"),
      "/a": redirect(target),
      "/b": redirect(`${inner.url}api`),
    });
    const got = await fetchAsPublic(site);
    expect(inner.requests).toEqual([]);
    for (const url of [target, "/a", "/b"])
      expect(got.receipt(url)).toMatchObject({ outcome: "refused", detail: expect.stringContaining("--allow-host") });
    expect((await fetchAsPublic(site, { allowHosts: ["inner.acme.test"] })).text).toContain("GET /v1/inner");
  });

  it("refuses a host if any of its addresses is not public, and resolves it once", async () => {
    const asked = [];
    const resolve = async (host) => (asked.push(host) === 1 ? ["203.0.114.1"] : ["203.0.114.1", "10.0.0.1"]);
    // Routing opens no connection.
    const network = new Network({ entry: new URL("https://docs.acme.test/"), allowHosts: [], env: {}, resolve });
    for (const path of ["a", "b"])
      await expect(network.route(new URL(`https://api.acme.test/${path}`), false)).rejects.toThrow(
        "10.0.0.1 is not a public",
      );
    expect(asked).toEqual(["docs.acme.test", "api.acme.test"]);
    await network.close();
  });

  it("knows inner addresses in every spelling", () => {
    const inner = [
      "127.9.9.9",
      "0.0.0.0",
      "10.1.2.3",
      "172.16.0.1",
      "192.168.1.1",
      "169.254.1.1",
      "100.64.0.1",
      "::1",
      "fe80::1",
      "fd00::1",
      "::ffff:10.0.0.1",
      "64:ff9b::a00:1",
    ];
    expect(inner.filter(isPublic)).toEqual([]);
    expect(["203.0.114.1", "2a00::1"].every(isPublic)).toBe(true);
    expect(["localhost", "app.localhost", "::ffff:7f00:1", "localhost.acme.test"].map(isLoopback)).toEqual([
      true,
      true,
      true,
      false,
    ]);
    expect(["docs.acme.com", "api.acme.co.uk", "acme.github.io"].map(vendorDomain)).toEqual([
      "acme.com",
      "acme.co.uk",
      "acme.github.io",
    ]);
  });

  it("reports a name that does not resolve, and a server that does not answer, as fetch-failed", async () => {
    const unnamed = await fetchFrom({ url: "https://docs.acme.invalid/", origin: "https://docs.acme.invalid" });
    expect(unnamed).toMatchObject({
      status: "fetch-failed",
      reason: expect.stringContaining("does not resolve"),
      discovery: { score: null },
    });
    const silent = await fetchRoutes({ "*": () => undefined }, { timeoutSeconds: 0.05 });
    expect(silent).toMatchObject({ status: "fetch-failed", reason: expect.stringContaining("timed out") });
  });
});

describe("--rewrite-origin", () => {
  const routes = { "/llms.txt": "# Acme\n\n- [API](https://docs.acme.invalid/api.md)\n", "/api.md": referenceMd("a") };

  it("is suggested where a copy links to its published origin, which fails the fetch and not the docs", async () => {
    const got = await fetchRoutes(routes, { entry: "/llms.txt" });
    expect(got).toMatchObject({ status: "fetch-failed", states: { llmsTxt: "unknown" } });
    expect(got.findings[0].message).toContain("--rewrite-origin https://docs.acme.invalid");
  });

  it("takes FROM, or FROM=TO", async () => {
    const site = await serveRoutes(routes);
    const short = await fetchFrom(site, { entry: "/llms.txt", rewriteOrigin: ["https://docs.acme.invalid"] });
    const long = await fetchFrom(site, {
      entry: "https://docs.acme.invalid/llms.txt",
      rewriteOrigin: [`https://docs.acme.invalid=${site.origin}`],
    });
    for (const got of [short, long])
      expect(got).toMatchObject({ paths: ["/llms.txt", "/api.md"], states: { llmsTxt: "found" }, findings: [] });
  });
});

describe("proxies", () => {
  it("go between a scan and a public site, but never loopback", async () => {
    const proxy = await serveRoutes({ "http://docs.acme.invalid/": reference("proxied") });
    const env = { HTTP_PROXY: proxy.origin.replace("//", "//user:hunter2@") };
    const got = await fetchFrom(
      { url: "http://docs.acme.invalid/", origin: "http://docs.acme.invalid" },
      { env, mcpRegistry: false },
    );
    expect(got.text).toContain("GET /v1/proxied");
    expect(proxy.requests[0].headers["proxy-authorization"]).toBe(`Basic ${btoa("user:hunter2")}`);
    proxy.requests.length = 0;
    expect((await fetchRoutes({ "/": reference("direct") }, { env })).status).toBe("ok");
    expect(proxy.requests).toEqual([]);
  });

  it.each([
    [{ https_proxy: "s.invalid:1", HTTP_PROXY: "http://p.invalid" }, "http://s.invalid:1/"],
    [{ HTTPS_PROXY: "http://s.invalid", NO_PROXY: "x.test, .acme.test" }, undefined],
    [{ HTTPS_PROXY: "http://s.invalid", NO_PROXY: "me.test,acme.test:80" }, "http://s.invalid/"],
    [{ ALL_PROXY: "http://s.invalid", no_proxy: "*" }, undefined],
  ])("are chosen from %o", (env, proxy) => {
    expect(proxyFor(new URL("https://docs.acme.test/"), env)).toBe(proxy);
  });
});

describe("manners", () => {
  const busyOnce = (after) => {
    let calls = 0;
    return () => (calls++ === 0 ? { status: 429, headers: { "retry-after": after } } : reference("a"));
  };

  it("waits as long as Retry-After says", async () => {
    const got = await fetchRoutes({ "/": busyOnce("90") });
    expect(got.status).toBe("ok");
    expect(got.waits).toContain(90_000);
  });

  it("leaves a host alone that asks for too long a wait", async () => {
    const got = await fetchRoutes({
      "/": reference("home", "/a"),
      "/a": busyOnce(new Date(Date.now() + 3_600_000).toUTCString()),
    });
    expect(got.asked.at(-1)).toBe("/a");
    expect(got).toMatchObject({ paths: ["/"], states: { openapi: "unknown" }, kinds: ["page-unread"] });
  });

  it("obeys the robots.txt group that names it, also after a redirect, and its Crawl-delay", async () => {
    const robots = "User-agent: *\nDisallow: /\n\nUser-agent: DocLift\nDisallow: /private\nCrawl-delay: 2\n";
    const got = await fetchAsPublic(
      await serveRoutes({
        "/robots.txt": robots,
        "/": reference("home", "/private/a", "/b"),
        "/b": redirect("/private/b"),
      }),
    );
    expect(got.asked.filter((path) => path.includes("private"))).toEqual([]);
    expect(got.receipt("/b").outcome).toBe("robots");
    expect(got.waits).toEqual(got.asked.slice(1).map(() => 2000));
  });

  it("keeps to the limit of requests at once", async () => {
    let [open, most] = [0, 0];
    const paths = Array.from({ length: 8 }, (_, at) => `/p${at}`);
    const slow = async ({ url }) => {
      most = Math.max(most, ++open);
      await sleep(20);
      open--;
      return reference(url.slice(1));
    };
    const got = await fetchRoutes(
      { "/": reference("home", ...paths), ...Object.fromEntries(paths.map((path) => [path, slow])) },
      { concurrency: 2 },
    );
    expect(got.pages).toHaveLength(9);
    expect(most).toBeLessThanOrEqual(2);
  });

  it("stops at its time limit", async () => {
    const got = await fetchRoutes({ "/robots.txt": () => sleep(30, ""), "/": reference("a") }, { maxSeconds: 0.02 });
    expect(got).toMatchObject({ status: "fetch-failed", reason: expect.stringContaining("time limit") });
  });

  it.each([
    ["br", brotliCompressSync],
    ["deflate", deflateSync],
  ])("reads a body in %s", async (encoding, compress) => {
    const got = await fetchRoutes({
      "/": { headers: { "content-encoding": encoding }, body: compress(reference("a")) },
    });
    expect(got.text).toContain("GET /v1/a");
  });
});
