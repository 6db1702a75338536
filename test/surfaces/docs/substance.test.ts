import { buildSchema, introspectionFromSchema } from "graphql";
import { describe, expect, it } from "vitest";
import { anchors, every, fetchRoutes, html, json, reference, referenceMd, SPEC, shell, urlset } from "./support.js";

const page = reference("widgets");
const home = html("<h1>Welcome</h1><p>We run ferries between the islands all year round.</p>");
const signalOf = async (name, routes, options) => (await fetchRoutes({ "/": page, ...routes }, options)).signals[name];

describe("a stub", () => {
  it.each([
    "TODO",
    "# TODO\n",
    "# API reference\n\nTODO: document the authentication of the API.\n",
    "# Acme\n\nHier entsteht in Kürze eine ausführliche Anleitung, bitte schauen Sie später wieder vorbei.\n",
    "# Acme\n\nLorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor incididunt ut labore.\n",
  ])("earns nothing in any place: %j", async (text) => {
    const got = await fetchRoutes({
      "/": page,
      "/llms.txt": `${text}\n- [API reference](/api/auth.md)\n`,
      "/api/auth.md": text,
      "/index.md": text,
      "/AGENTS.md": text,
      "/openapi.json": json({ ...SPEC, info: { title: "TODO", description: text }, paths: {} }),
      "/.well-known/mcp.json": json({ name: "TODO", url: "TODO", repository: { url: "https://git.invalid/a" } }),
      "/sitemap.xml": urlset("/api/auth.md", "/todo"),
    });
    expect(got.states).toEqual(every("broken"));
    expect(got.discovery.score).toBe(0);
  });
});

it("gives nothing for a note to write the file, whatever it links to", async () => {
  const got = await fetchRoutes({
    "/": page,
    "/AGENTS.md": "# Agents\n\nTODO: write this when there is time, and take it from [the docs](/).\n",
    "/.well-known/mcp.json": json({ name: "TODO", url: "https://mcp.invalid/TODO" }),
  });
  expect(got.states).toMatchObject({ agentsMd: "broken", mcp: "broken" });
});

describe("llms.txt", () => {
  it.each([
    ["/style/autumn-style-guide.html", "Wear wool, choose brown boots and carry an umbrella."],
    ["/docs/manual", "The ring bearer walks ahead of the bride, and an X-Ray shows nothing of it."],
    ["/api/reference", "Requests, responses, errors and tokens will be explained here."],
  ])("earns nothing for the words of %s", async (path, text) => {
    const routes = { "/": home, "/llms.txt": `# A\n\n- [API guide](${path})\n`, [path]: html(`<p>${text}</p>`) };
    expect((await signalOf("llmsTxt", routes)).state).toBe("broken");
  });

  it("earns credit for a guide with code, where the site has no reference", async () => {
    const guide = "# Start\n\nInstall the client, and then ask it for all of your boats.\n\n```js\nacme.boats()\n```\n";
    const routes = { "/llms.txt": "# A\n\n- [Start](/start.md)\n", "/start.md": guide };
    expect((await signalOf("llmsTxt", { ...routes, "/": home })).state).toBe("found");
    expect((await signalOf("llmsTxt", routes)).state).toBe("broken");
  });

  it.each(["- API reference: /api/ref.md", "api/ref.md", "See `./api/ref.md`.", "- /api/ref: all calls"])(
    "is followed along the bare path in %j",
    async (line) => {
      const routes = { "/": home, "/api/ref.md": referenceMd("a"), "/api/ref": reference("a") };
      expect((await signalOf("llmsTxt", { ...routes, "/llms.txt": `# A\n\n## Docs\n${line}\n` })).state).toBe("found");
    },
  );

  it("has no operation called, and no site failed, for a path that is no link", async () => {
    const got = await fetchRoutes({ "/": page, "/llms.txt": "# A\n\nAll lies under /v1.\n\n| POST | /v1/boats |\n" });
    expect(got.asked).not.toContain("/v1/boats");
    expect(got).toMatchObject({ status: "ok", kinds: [] });
  });

  it("fails no site where a page behind a nested index could not be read", async () => {
    const got = await fetchRoutes({
      "/": home,
      "/llms.txt": "# A\n- [More](/api/llms.txt)",
      "/api/llms.txt": "# B\n- [A](a.md)",
      "/api/a.md": { status: 503 },
    });
    expect(got.states.llmsTxt).toBe("unknown");
    expect(got.status).not.toBe("docs-unreachable");
  });
});

describe("a GraphQL schema", () => {
  const sdl = "schema { query: Root }\ntype Root { boats(first: Int): [String] }\n";
  it.each([
    ["linked", { "/": html(anchors("/s.gql")), "/s.gql": { headers: { "content-type": "text/plain" }, body: sdl } }],
    ["at its usual address", { "/schema.graphql": sdl }],
    [
      "saved from introspection",
      { "/": html(anchors("/schema.json")), "/schema.json": json({ data: introspectionFromSchema(buildSchema(sdl)) }) },
    ],
  ])("earns what OpenAPI does: %s", async (_, routes) => {
    const got = await fetchRoutes({ "/": page, ...routes });
    expect(got).toMatchObject({ discovery: { score: 25 }, text: expect.stringContaining("boats(first: Int)") });
  });

  it.each(["type Query { _empty: String }", "type Boat { id: ID }", "type Query { TODO }"])(
    "earns nothing as %j",
    async (stub) => expect((await signalOf("openapi", { "/schema.graphql": stub })).state).toBe("broken"),
  );
});

it("credits a spec whose operations lie in another file, and blames none for a file that failed", async () => {
  const spec = { "/openapi.json": json({ ...SPEC, paths: { "/widgets": { $ref: "w.json" } } }) };
  expect((await signalOf("openapi", { ...spec, "/w.json": json(SPEC.paths["/widgets"]) })).state).toBe("found");
  expect((await signalOf("openapi", { ...spec, "/w.json": { status: 503 } })).state).toBe("unknown");
});

it("credits the mirror of docs in plain prose only where it says what the page does", async () => {
  const prose =
    "Every request carries a token that you make in the settings of your account, and each response lists the boats which that account may book today.";
  const routes = { "/": html(anchors("/docs/a")), "/docs/a": html(`<p>${prose}</p>`) };
  expect((await signalOf("markdown", { ...routes, "/docs/a.md": prose })).state).toBe("found");
  expect((await signalOf("markdown", { ...routes, "/docs/a.md": "# Docs\n\nSoon." })).state).toBe("broken");
});

it.each([
  ["found", "Before you write any code, read [the reference](/)."],
  ["found", "Before you write any code, read /llms.txt to the end."],
  ["found", "To list all of the widgets, call `GET /v1/widgets`."],
  ["found", "Always page through the lists with after_id, never by number."],
  ["broken", "Before you write any code, read [the reference](/gone)."],
  ["broken", "TODO: tell agents about the API, its authentication and its reference."],
  ["broken", "[TODO](/)"],
  ["unknown", "Before you write any code, read [the reference](/api/down)."],
])("AGENTS.md is %s as %j", async (state, text) => {
  const routes = {
    "/": `${page}<p>Pass after_id.</p>`,
    "/llms.txt": "# A\n- [API](/)",
    "/api/down": { status: 503 },
    "/AGENTS.md": `# Agents\n\n${text}\n`,
  };
  expect((await signalOf("agentsMd", routes)).state).toBe(state);
});

describe("a sitemap", () => {
  const site = { "/": html(anchors("/api/a")), "/api/a": reference("a"), "/pricing": html("<p>Ten a month.</p>") };
  it.each([
    ["broken", "dead pages", urlset("/api/gone")],
    ["broken", "the home page and marketing", urlset("/", "/pricing")],
    ["found", "the published origin", "<urlset><url><loc>https://docs.acme.invalid/api/a</loc></url></urlset>"],
    ["found", "a shell with a twin", urlset("/api/b"), { "/api/b": shell("app"), "/api/b.md": referenceMd("b") }],
    ["unknown", "a page that failed", urlset("/api/b"), { "/api/b": { status: 503 } }],
    [
      "unknown",
      "a sitemap that failed",
      "<sitemapindex><sitemap><loc>{origin}/b.xml</loc></sitemap></sitemapindex>",
      { "/b.xml": { status: 503 } },
    ],
  ])("is %s where it lists %s", async (state, _, sitemap, routes = {}) => {
    expect((await signalOf("sitemap", { ...site, ...routes, "/sitemap.xml": sitemap })).state).toBe(state);
  });

  it("keeps its credit under a small page budget", async () => {
    const routes = { "/sitemap.xml": urlset("/api/a"), "/api/a": reference("a") };
    expect((await signalOf("sitemap", routes, { maxPages: 1 })).state).toBe("found");
  });

  it.each([
    ["RSS", "<rss><channel><link>{origin}/no</link><item><link>{origin}/a</link></item></channel></rss>"],
    ["Atom", '<feed><link href="/no"/><entry><link rel="edit" href="/no"/><link href="{origin}/a"/></entry></feed>'],
  ])("may be an %s feed", async (_, feed) => {
    const robots = "Sitemap: {origin}/feed.xml";
    const got = await fetchRoutes({ "/": home, "/robots.txt": robots, "/feed.xml": feed, "/a": reference("a") });
    expect(got).toMatchObject({ paths: ["/", "/a"], states: { sitemap: "found" } });
    expect(got.asked).not.toContain("/no");
  });
});

describe("an MCP card", () => {
  const card = { $schema: "s", name: "com.acme/mcp", version: "1", description: "Tools" };
  const catalog = json({ entries: [{ type: "application/mcp-server-card+json", url: "/card" }] });
  it.each([
    ["found", { "/mcp/server-card": json(card) }],
    ["broken", { "/.well-known/ai-catalog.json": catalog, "/card": json(card) }],
    ["unknown", { "/.well-known/ai-catalog.json": catalog, "/card": { status: 503 } }],
    ["found", { "/.well-known/mcp.json": json({ mcpServers: { acme: { command: "npx", args: ["acme"] } } }) }],
    ["broken", { "/.well-known/mcp.json": json({ mcpServers: { acme: { command: "TODO" } } }) }],
  ])("needs a way to its server: %s, case %#", async (state, routes) => {
    expect((await signalOf("mcp", routes)).state).toBe(state);
  });

  it("is advised where SEP-2127 puts it", async () => {
    expect((await signalOf("mcp", {})).fix).toMatch(/<endpoint>\/server-card.*\/\.well-known\/ai-catalog\.json/);
  });
});

it.each([
  ["a 403", { "/llms.txt": { status: 403 } }],
  ["a login", { "/llms.txt": { status: 401 } }],
  ["robots.txt", { "/robots.txt": "User-agent: *\nDisallow: /llms.txt" }],
  ["a challenge", { "/llms.txt": { headers: { "cf-mitigated": "challenge" }, body: "Wait" } }],
])("a signal blocked by %s scores as an absent one", async (_, routes) => {
  const got = await fetchRoutes({ "/": page, "/openapi.json": json(SPEC), ...routes });
  expect(got).toMatchObject({ states: { llmsTxt: "blocked" }, discovery: { score: 25 } });
});
