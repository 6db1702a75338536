import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { join as commandLine } from "shlex";
import { accountOfProgram } from "../../src/contract/cli/operations.js";
import { readProgram } from "../../src/contract/cli/program.js";
import { readDocs } from "../../src/records/corpus-store.js";
import { addressOf } from "../../src/surfaces/cli/address.js";
import { fetchCli } from "../../src/surfaces/cli/fetch.js";
import { sha256 } from "../../src/util/hash.js";
import { tempFolder, tempWorkspace } from "./workspace.js";

export const KILNWORKS_CLI = commandLine([
  process.execPath,
  join(import.meta.dirname, "../../example/programs/kilnworks-cli.mjs"),
]);

/** A scripted program's command line, and what it logged of each start. */
export function scriptedCli(pages) {
  const folder = tempFolder();
  const [file, log] = [join(folder, "script.json"), join(folder, "log.jsonl")];
  writeFileSync(file, JSON.stringify({ pages, log }));
  const program = commandLine([process.execPath, join(import.meta.dirname, "help-script.mjs"), file]);
  const starts = () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n").map(JSON.parse) : []);
  return { program, starts, ran: () => starts().map(({ args }) => args.join(" ")) };
}

export async function walked(program, options = {}) {
  const workspace = tempWorkspace();
  const corpus = await fetchCli(workspace, { api: "loom", program, ...options });
  const docs = readDocs(workspace, corpus);
  return { workspace, corpus, docs, account: accountOfProgram("loom", readProgram(corpus, docs)) };
}

/** The pages of the program `loom`, from each command's words and help, with no program run. */
export const helpDocs = (pages) =>
  Object.entries(pages).map(([words, text]) => ({
    url: addressOf(words.split(" ").filter(Boolean)),
    title: `loom ${words}`.trim(),
    ...{ kind: "help", role: "reference", hash: sha256(text), body: sha256(text), text },
  }));

export const helpAccount = (pages) => accountOfProgram("loom", readProgram({ receipts: [] }, helpDocs(pages)));
