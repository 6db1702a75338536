// Judges the labelled requests of the shared sites. The test and the figures both use it.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { readAccount } from "../../../src/contract/read.js";
import { judge } from "../../../src/contract/validity/judge.js";
import { readDocs } from "../../../src/records/corpus-store.js";
import { fetchDocs } from "../../../src/surfaces/docs/fetch.js";

/** The contract that a shared site gives with no author. */
export async function accountOfSite(shared, site, workspace) {
  const server = spawn(process.execPath, [join(shared, "serve-site.mjs"), join(shared, "data", site)]);
  const api = basename(site);
  try {
    for await (const url of createInterface(server.stdout)) {
      const corpus = await fetchDocs(workspace, { url, api, env: {} });
      return await readAccount(api, readDocs(workspace, corpus));
    }
    throw new Error(`The server of the shared site ${site} did not start.`);
  } finally {
    server.kill();
  }
}

/** Each line of the site's requests.jsonl, with its judgement as `got`. */
export function judgeLabelled(shared, site, account) {
  return readFileSync(join(shared, "data", site, "requests.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .map((line) => ({ ...line, got: judge(account, line.answer) }));
}
