import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { join as commandLine } from "shlex";
import { readDocs } from "../../src/records/corpus-store.js";
import { fetchMcp } from "../../src/surfaces/mcp/fetch.js";
import { tempFolder, tempWorkspace } from "./workspace.js";

export const LANTERNPOST_MCP = commandLine([
  process.execPath,
  join(import.meta.dirname, "../../example/programs/lanternpost-mcp.mjs"),
]);

export const tool = (name, fields = {}) => ({
  name,
  description: `Works on a kiln, as ${name}.`,
  inputSchema: { type: "object", properties: { kiln_id: { type: "string" } }, required: ["kiln_id"] },
  ...fields,
});

/** A scripted server's command line, and what it logged: each start, and each message that it got. */
export function scriptedMcp(script, ...args) {
  const folder = tempFolder();
  const [file, log] = [join(folder, "script.json"), join(folder, "log.jsonl")];
  writeFileSync(file, JSON.stringify({ pages: { first: { tools: script.tools ?? [tool("fire")] } }, ...script, log }));
  const server = commandLine([process.execPath, join(import.meta.dirname, "mcp-script.mjs"), file, ...args]);
  const logged = () =>
    existsSync(log) ? readFileSync(log, "utf8").trim().split("\n").filter(Boolean).map(JSON.parse) : [];
  return { server, logged };
}

export async function fetched(server, options = {}) {
  const workspace = tempWorkspace();
  const corpus = await fetchMcp(workspace, { api: "kiln", server, ...options });
  const docs = readDocs(workspace, corpus);
  return { workspace, corpus, docs, names: docs.filter(({ kind }) => kind === "mcp").map(({ title }) => title) };
}

export const everythingStored = ({ root }) =>
  readdirSync(root, { recursive: true })
    .map((name) => join(root, name))
    .filter((path) => statSync(path).isFile())
    .map((path) => readFileSync(path, "utf8"))
    .join("\n");
