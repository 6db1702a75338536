// A fictional MCP server that does what a script says, right or wrong. See mcp.ts.
import { spawn } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const script = JSON.parse(readFileSync(process.argv[2], "utf8"));
const log = (entry) => appendFileSync(script.log, `${JSON.stringify(entry)}\n`);
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const echo = (value) =>
  JSON.parse(JSON.stringify(value).replaceAll("{given}", [...process.argv.slice(3), process.env.KILN_KEY].join(" ")));

const pids = [process.pid];
if (script.clings) {
  for (const detached of [false, ...(script.clings === "apart" ? [true] : [])]) {
    pids.push(spawn("sleep", ["600"], { detached, stdio: "inherit" }).pid);
  }
  process.on("SIGTERM", () => {});
  setInterval(() => {}, 1000);
}
log({ pids, env: Object.keys(process.env), args: process.argv.slice(3) });

const ACTS = {
  hang: () => {},
  crash: () => {
    console.error(echo("Error: no kiln at /srv/kiln/data/kilns.db for {given}\n    at main (/srv/kiln/main.js:1:1)"));
    process.exit(3);
  },
  junk: () => console.log("Kiln server is ready!"),
  flood: () => setInterval(() => process.stdout.write("x".repeat(1e5)), 1),
  chatter: () => setInterval(() => send({ method: "notifications/message", params: { data: "x".repeat(1e5) } }), 1),
  endless: (id) => send({ id, result: { tools: [], nextCursor: `after-${id}` } }),
};
const info = { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "kiln", version: "2" } };
const modern = { resultType: "complete", supportedVersions: ["2026-07-28"], capabilities: { tools: {} } };

function replyTo({ method, params }) {
  if (method === "initialize") return { result: { ...info, instructions: script.instructions } };
  if (method === "server/discover" && script.modern) return { result: { ...modern, ttlMs: 0, cacheScope: "private" } };
  const page = method === "tools/list" ? script.pages[params?.cursor ?? "first"] : undefined;
  if (page) return { result: page };
  return script.calls?.[params?.name] ?? { error: { code: method === "tools/list" ? -32602 : -32601, message: "No" } };
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  log(request);
  if (request.id === undefined) continue;
  const act = script.on?.[request.method] ?? script.on?.all;
  if (act) ACTS[act](request.id);
  else send({ id: request.id, ...echo(replyTo(request)) });
}
