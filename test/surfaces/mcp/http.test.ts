import { getRequestListener } from "@hono/node-server";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { expect, test } from "vitest";
import { z } from "zod";
import { recoveryOf } from "../../../src/contract/mcp/recovery.js";
import { everythingStored, fetched, tool } from "../../support/mcp.js";
import { serveRoutes } from "../../support/site.js";

const SECRET = "open-sesame-kiln";
const AUTH = { headers: ["Authorization=KILN_AUTH"], env: { KILN_AUTH: `Bearer ${SECRET}` } };

function official() {
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: "kiln", version: "2" }, { instructions: "Load before you fire." });
    server.registerTool("fire", { inputSchema: z.object({ kiln_id: z.string() }) }, () => ({ content: [] }));
    return server;
  });
  const listener = getRequestListener((request) => handler.fetch(request), { overrideGlobalObjects: false });
  return (request, response) => void listener(request, response);
}

test("reads the official server in the new protocol, with a header and a URL that are not stored", async () => {
  const site = await serveRoutes({ "/old": { status: 307, headers: { location: "/mcp" } }, "/mcp": official() });
  const { workspace, corpus, docs } = await fetched(`${site.origin}/old?api_key=url-secret`, {
    ...AUTH,
    allowCalls: ["fire"],
  });
  expect(corpus.mcp).toMatchObject({ transport: "http", protocol: "2026-07-28", name: "kiln" });
  expect(docs[0].text).toContain("Load before you fire.");
  expect(recoveryOf(docs, "fire").state).toBe("stated");
  expect(new Set(site.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([`Bearer ${SECRET}`]));
  expect(everythingStored(workspace)).not.toMatch(/sesame|url-secret|127\.0\.0\.1/);
});

test("reads an old server through its session, and ends that", async () => {
  const seen = [];
  const site = await serveRoutes({
    "/": async (request) => {
      const { id, method = request.method } = JSON.parse(Buffer.concat(await request.toArray()).toString() || "{}");
      seen.push([method, request.headers["mcp-session-id"]]);
      if (method === "server/discover") return { status: 400, body: "No session" };
      if (id === undefined) return { status: 202 };
      const info = { protocolVersion: "2025-03-26", capabilities: {}, serverInfo: { name: "kiln", version: "1" } };
      const result = method === "initialize" ? info : { tools: [tool("fire"), 7] };
      const headers = { "content-type": "text/event-stream", "mcp-session-id": "s1" };
      return { headers, body: `data: ${JSON.stringify({ jsonrpc: "2.0", id, result })}\n\n` };
    },
  });
  const { corpus, names } = await fetched(site.url.replace("//", "//me:p%40ss@"));
  expect([corpus.mcp.protocol, names]).toEqual(["2025-03-26", ["fire"]]);
  expect(seen.slice(-2)).toEqual([
    ["tools/list", "s1"],
    ["DELETE", "s1"],
  ]);
  expect(site.requests[0].headers.authorization).toBe(`Basic ${btoa("me:p@ss")}`);
});

test.each([302, 307])("sends nothing to another origin on a %i", async (status) => {
  const other = await serveRoutes({ "*": official() });
  const site = await serveRoutes({ "*": { status, headers: { location: `${other.origin}/mcp?t=${SECRET}` } } });
  const { corpus } = await fetched(site.url, AUTH);
  expect(corpus.reason).toBe(`The server redirects to another origin, which was not followed: ${other.origin}`);
  expect(other.requests).toEqual([]);
});

const typed = (type, body) => ({ headers: { "content-type": type }, body });
test.each([
  [
    "refuses",
    ({ headers, url }) => ({ status: 401, body: `${headers.authorization.slice(7)} at ${url}` }),
    {},
    /HTTP 401; give its credential with --mcp-header: REDACTED at/,
  ],
  ["is not there", { status: 404 }, {}, /HTTP 404; check that the URL/],
  ["is a web page", "<h1>Kiln</h1>", {}, /content type: text\/html/],
  ["sends junk", typed("application/json", `${SECRET} is ready`), {}, /is no JSON\.$/],
  ["hangs", () => undefined, { timeoutSeconds: 0.3 }, /did not answer the handshake within 0.3 s/],
  ["floods", typed("text/event-stream", ": x\n".repeat(1e5)), { maxPageBytes: 1e4 }, /limit of 10,000 bytes/],
  ["hangs up", (request) => void request.socket.destroy(), {}, /The connection failed \(\w+\)/],
])("a server that %s is a result", async (_, route, limits, reason) => {
  const site = await serveRoutes({ "*": route });
  const { workspace, corpus } = await fetched(`${site.origin}/s/path-secret/mcp?k=query-secret`, {
    ...AUTH,
    ...limits,
  });
  expect(corpus).toMatchObject({ status: "fetch-failed", reason: expect.stringMatching(reason) });
  expect(everythingStored(workspace)).not.toMatch(/open-ses|path-secret|query-secret/);
});

test.each([`Authorization: Bearer ${SECRET}`, "X-Key=sesame123", "X-Key=UNSET"])(
  "refuses the header %s unrepeated",
  async (header) => {
    const site = await serveRoutes({});
    const error = await fetched(site.url, { headers: [header], env: {} }).catch((thrown) => thrown);
    expect(error.message).toContain("HEADER=VARIABLE");
    expect([error.message.includes("sesame"), site.requests]).toEqual([false, []]);
  },
);
