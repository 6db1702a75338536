import { describe, expect, it } from "vitest";
import { serveRoutes } from "../../support/site.js";
import { anchors, every, fetchRoutes, html, json, reference, referenceMd, SPEC, shell, urlset } from "./support.js";

const page = reference("widgets");
const CARD = { serverInfo: { name: "acme" }, transport: { endpoint: "https://mcp.acme.invalid/" } };

describe("the score", () => {
  it("finds every signal of a site under a sub-path", async () => {
    const got = await fetchRoutes(
      {
        "/team/acme/api/": page,
        "/team/acme/llms.txt": "# Acme\n\n- [API](api/index.md)\n",
        "/team/acme/api/index.md": referenceMd("widgets"),
        "/team/acme/AGENTS.md": "# For agents\n\nRead [the reference](api/) before you write code.\n",
        "/team/acme/openapi.json": json(SPEC),
        "/team/acme/sitemap.xml": "<urlset><url><loc>api/</loc></url></urlset>",
        "/team/acme/.well-known/mcp/server-card.json": json(CARD),
      },
      { entry: "/team/acme/api/" },
    );
    expect(got.states).toEqual(every("found"));
    expect(got.discovery.score).toBe(100);
  });

  it("leaves an unknown signal out of both sums, and counts a blocked one", async () => {
    const got = await fetchRoutes({
      "/": page,
      "/openapi.json": json(SPEC),
      "/llms.txt": { status: 500 },
      "/AGENTS.md": { status: 403 },
    });
    expect(got.states).toMatchObject({ llmsTxt: "unknown", agentsMd: "blocked", openapi: "found" });
    expect(got.discovery.score).toBeCloseTo((100 * 25) / 70);
  });

  it("takes a 403 for every missing file as absence, and gives each a fix", async () => {
    const got = await fetchRoutes({ "/": page, "*": { status: 403 } });
    expect(got.states).toEqual(every("absent"));
    for (const { evidence, fix } of Object.values(got.signals))
      expect(`${evidence}|${fix}`).toMatch(/^No .+\|(Publish|Serve|If) /);
  });

  it("gives no credit for a file that is there but invalid", async () => {
    const files = {
      "/llms.txt": "User-agent: *",
      "/openapi.json": '{"openapi": "3.0.0", "info": {',
      "/sitemap.xml": "<urlset/>",
    };
    const got = await fetchRoutes({ "/": page, ...files, "/AGENTS.md": "", "/.well-known/mcp.json": json({}) });
    expect(got.states).toEqual({ ...every("broken"), markdown: "absent" });
    expect(got).toMatchObject({ status: "ok", discovery: { score: 0 } });
  });
});

describe("llms.txt", () => {
  const api = { "/": page, "/api/a.md": referenceMd("a") };

  it.each([
    ["a nested index", { "/llms.txt": "# A\n- [More](/api/llms.txt)", "/api/llms.txt": "# B\n- [A](a.md)" }],
    ["a Base URL", { "/llms.txt": "# A\n\nBase URL: {origin}/api\n\n## Docs\n- [A](a.md)" }],
    ["a Base URL that is the API's", { "/llms.txt": "# A\n\nBase URL: {origin}/v1\n\n## Docs\n- [A](api/a.md)" }],
    ["a shell's twin", { "/llms.txt": "# A\n- [A](/api/a)", "/api/a": shell("app") }],
  ])("leads to the reference through %s", async (_, routes) => {
    const got = await fetchRoutes({ ...api, ...routes });
    expect(got.signals.llmsTxt).toMatchObject({ state: "found", evidence: expect.stringContaining("/api/a.md") });
  });

  it("counts a dead link beside a live one as a finding", async () => {
    const got = await fetchRoutes({ ...api, "/llms.txt": "# A\n- [A](/api/a.md)\n- [B](/api/b.md)" });
    expect(got).toMatchObject({ status: "ok", states: { llmsTxt: "found" }, kinds: ["dead-link"] });
  });

  it("is the surface that is graded where it leads to marketing, unless the user says otherwise", async () => {
    const routes = { ...api, "/llms.txt": "# A\n- [Plans](/pricing)", "/pricing": html("<p>Ten a month.</p>") };
    const graded = await fetchRoutes(routes);
    expect(graded).toMatchObject({ status: "docs-unreachable", paths: ["/llms.txt", "/pricing"] });
    expect(graded.kinds).toContain("reference-not-listed");
    expect(await fetchRoutes(routes, { ignoreLlmsTxt: true })).toMatchObject({
      status: "ok",
      states: { llmsTxt: "broken" },
    });
  });

  it("fails no site whose listed pages could not be read", async () => {
    const got = await fetchRoutes({ ...api, "/llms.txt": "# A\n- [B](/api/b.md)", "/api/b.md": { status: 503 } });
    expect(got).toMatchObject({ status: "ok", states: { llmsTxt: "unknown" } });
  });
});

describe("OpenAPI", () => {
  const viewer = (rest) => shell("swagger-ui", rest);
  const catalog = json({ linkset: [{ anchor: "/", "service-desc": [{ href: "/x/d" }] }] });
  it.each([
    ["an API catalog", { "/": page, "/.well-known/api-catalog": catalog }],
    ["a service-desc link", { "/": html("<p>Hi</p>", '<link rel="service-desc" href="/x/d">') }],
    ["Redoc", { "/": html('<redoc spec-url="/x/d"></redoc><script src="r.js"></script>') }],
    ["Stoplight", { "/": html('<elements-api apiDescriptionUrl="/x/d"></elements-api>') }],
    ["Scalar", { "/": html('<script id="api-reference" data-url="/x/d"></script>') }],
    [
      "an initializer",
      {
        "/": viewer('<script src="swagger-initializer.js"></script>'),
        "/swagger-initializer.js": 'SwaggerUIBundle({urls: [{url: "x/d"}]})',
      },
    ],
    [
      "a config file",
      { "/": viewer('<script>SwaggerUIBundle({configUrl: "c.json"})</script>'), "/c.json": json({ url: "x/d" }) },
    ],
    [
      "an inline spec",
      { "/": viewer(`<script>SwaggerUIBundle({spec: ${JSON.stringify(SPEC)}, dom_id: "#a"})</script>`) },
    ],
  ])("is found through %s", async (_, routes) => {
    const got = await fetchRoutes({ ...routes, "/x/d": json(SPEC) });
    expect(got).toMatchObject({
      status: "ok",
      states: { openapi: "found" },
      text: expect.stringContaining("List widgets"),
    });
  });

  it("gives the viewer's demo no credit", async () => {
    const got = await fetchRoutes({
      "/": viewer('<script>SwaggerUIBundle({url: "https://petstore.swagger.io/v2/swagger.json"})</script>'),
    });
    expect(got).toMatchObject({ status: "docs-unreachable", states: { openapi: "absent" } });
  });

  it("is broken where the named spec is missing", async () => {
    const got = await fetchRoutes({ "/": viewer('<script>SwaggerUIBundle({url: "/gone.yaml"})</script>') });
    expect(got).toMatchObject({ status: "docs-unreachable", states: { openapi: "broken" } });
  });
});

describe("Markdown mirrors and AGENTS.md", () => {
  const negotiated =
    (name, ...links) =>
    ({ headers }) =>
      headers.accept.includes("text/markdown")
        ? { headers: { "content-type": "text/markdown", vary: "Accept" }, body: referenceMd(name) }
        : { headers: { vary: "Accept" }, body: reference(name, ...links) };

  it.each([
    ["a guessed URL", { "/": html(anchors("/a.html")), "/a.html": reference("a"), "/a.html.md": referenceMd("a") }],
    [
      "a declared link",
      {
        "/": `${page}<link rel="alternate" type="text/markdown" href="/raw/1">`,
        "/raw/1": { headers: { "content-type": "text/markdown" }, body: referenceMd("widgets") },
      },
    ],
    ["negotiation on an inner page", { "/": html(anchors("/a")), "/a": negotiated("a") }],
  ])("are found by %s", async (_, routes) => {
    expect((await fetchRoutes(routes)).states.markdown).toBe("found");
  });

  it("still follows the HTML's menu where the entry negotiates, or refuses Markdown", async () => {
    const got = await fetchRoutes({ "/": negotiated("home", "/a"), "/a": reference("a") });
    expect(got).toMatchObject({ paths: ["/", "/a"], states: { markdown: "found" } });
    const refusing = await fetchRoutes({
      "/": ({ headers }) => (headers.accept.includes("markdown") ? { status: 406 } : page),
    });
    expect(refusing).toMatchObject({ paths: ["/"], states: { markdown: "absent" } });
  });

  it("takes the mirror of a page about agents for no AGENTS.md", async () => {
    const got = await fetchRoutes({
      "/": reference("home", "/agents"),
      "/agents": reference("agents"),
      "/agents.md": referenceMd("agents"),
    });
    expect(got.states.agentsMd).toBe("absent");
  });
});

describe("MCP", () => {
  const type = "application/mcp-server-card+json";
  const current = {
    $schema: "s",
    name: "com.acme/mcp",
    version: "1",
    description: "Tools",
    remotes: [{ type: "sse", url: "https://{tenant}.acme.invalid/" }],
  };
  it.each([
    [
      "an AI catalog",
      { "/.well-known/ai-catalog.json": json({ entries: [{ type, url: "/mcp/card" }] }), "/mcp/card": json(current) },
    ],
    ["a server card", { "/.well-known/mcp/server-card.json": json(CARD) }],
    ["mcp.json", { "/.well-known/mcp.json": json({ mcpServers: { acme: { url: "https://mcp.acme.invalid" } } }) }],
  ])("is found in %s", async (_, routes) => {
    expect((await fetchRoutes({ "/": page, ...routes })).states.mcp).toBe("found");
  });

  const entry = (name, status = "active") => ({
    server: { name },
    _meta: { "io.modelcontextprotocol.registry/official": { status } },
  });
  const ask = async (servers, options) => {
    const registry = await serveRoutes({ "/v0.1/servers": servers });
    const got = await fetchRoutes(
      { "/": page },
      { mcpRegistry: registry.url, rewriteOrigin: ["https://docs.acme.test"], ...options },
    );
    return got.signals.mcp;
  };
  const impostors = [entry("io.github.other/test.acme"), entry("test.acmecorp/mcp"), entry("test.acme/old", "deleted")];

  it("credits only an entry of the registry under the vendor's namespace, on any page", async () => {
    expect((await ask(json({ servers: impostors }))).state).toBe("absent");
    const paged = ({ url }) =>
      json(
        url.includes("cursor=a%2Fb")
          ? { servers: [entry("test.acme.api/mcp")] }
          : { servers: impostors, metadata: { nextCursor: "a/b" } },
      );
    expect(await ask(paged)).toMatchObject({ state: "found", evidence: expect.stringContaining("test.acme.api/mcp") });
    expect((await ask(json({ servers: impostors }), { mcpNamespaces: ["io.github.other"] })).state).toBe("found");
  });

  it("takes a failing registry as unknown, and asks none from loopback unless it is set", async () => {
    expect((await ask({ status: 503 })).state).toBe("unknown");
    expect((await ask(json({}), { mcpRegistry: undefined })).evidence).toContain("not asked");
  });
});

it("reads the text sitemap that robots.txt names, and every other that it names", async () => {
  const robots = "Sitemap: {origin}/one.txt\nSitemap: {origin}/two.xml";
  const got = await fetchRoutes({
    "/": page,
    "/robots.txt": robots,
    "/one.txt": "{origin}/a\n",
    "/two.xml": urlset("/b"),
    "/a": reference("a"),
    "/b": reference("b"),
  });
  expect(got.paths).toEqual(["/", "/a", "/b"]);
});
