// Measures facts, operations, request tasks and traps on the shared sites. The test and the figures both use it.
import { spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { readAccount } from "../../../src/contract/read.js";
import { readDocs } from "../../../src/records/corpus-store.js";
import { fetchDocs } from "../../../src/surfaces/docs/fetch.js";
import { readSpec } from "../../../src/surfaces/docs/spec/spec.js";
import { makeTasks } from "../../../src/tasks/make.js";
import { scoreFacts } from "../keys.js";

const shape = (path) => path.replace(/\{[^{}]*\}|<[^<>]*>|(?<=\/):\w+/g, "{}").replace(/\/$/, "");
const nameOf = ({ method, path }) => `${method} ${shape(path)}`;

async function fetchSite(shared, workspace, api) {
  const server = spawn(process.execPath, [join(shared, "serve-site.mjs"), join(shared, "data/sites", api)]);
  try {
    for await (const url of createInterface(server.stdout)) return await fetchDocs(workspace, { url, api, env: {} });
    throw new Error(`The server of the shared site ${api} did not start.`);
  } finally {
    server.kill();
  }
}

/** From the site's files, since a crawl may not reach every spec. A path counts with and without its server's. */
function specified(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((file) => /\.(?:json|ya?ml)$/.test(file));
  const specs = files.flatMap((file) => readSpec(readFileSync(join(folder, file), "utf8")) ?? []);
  return new Set(
    specs.flatMap(({ servers, operations }) =>
      ["", ...servers.map(({ url }) => url.replace(/^\w+:\/\/[^/]*|\/$/g, ""))].flatMap((prefix) =>
        operations.map(({ method, path }) => nameOf({ method, path: prefix + path })),
      ),
    ),
  );
}

async function measureSite(shared, workspace, api) {
  const folder = join(shared, "data/sites", api);
  const corpus = await fetchSite(shared, workspace, api);
  const { tasks, operations } = await makeTasks(workspace, corpus);
  const found = new Set(operations.map(nameOf));
  const key = JSON.parse(readFileSync(join(folder, "key.json"), "utf8"));
  const keyed = key.operations.filter(({ graphql }) => !graphql).map(nameOf);
  const inSpec = specified(join(folder, "site"));
  const pages = inSpec.size > 0 ? readDocs(workspace, corpus).filter(({ kind }) => kind !== "openapi") : [];
  const prose = (await readAccount(api, pages)).operations.map(nameOf);
  return {
    api,
    operations: operations.length,
    facts: scoreFacts(key, tasks),
    keyed,
    missed: keyed.filter((name) => !found.has(name)),
    prose,
    unspecified: prose.filter((name) => !inSpec.has(name)),
    requests: tasks.filter(({ kind }) => kind === "request"),
    traps: tasks.filter(({ kind }) => kind === "trap"),
  };
}

export async function measureSites(shared, workspace) {
  const folders = readdirSync(join(shared, "data/sites"), { withFileTypes: true }).filter((each) => each.isDirectory());
  const sites = [];
  for (const name of folders.map((each) => each.name).sort()) sites.push(await measureSite(shared, workspace, name));
  return sites;
}

export const total = (sites, field) => sites.reduce((sum, site) => sum + site[field].length, 0);
