// How often retrieval shows the cited passage, in docs/results.md.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Library } from "../../src/quiz/library.js";
import { readDocs } from "../../src/records/corpus-store.js";
import { questionsOf } from "../../src/records/task.js";
import { initWorkspace } from "../../src/records/workspace.js";
import { fetchDocs } from "../../src/surfaces/docs/fetch.js";
import { makeTasks } from "../../src/tasks/make.js";
import { textTable } from "../../src/util/text.js";

const BUDGETS = [3000, 16_000, 24_000];
const KINDS = ["fact", "detail", "request", "trap"];

const shared = process.env.DOCLIFT_SHARED ?? join(import.meta.dirname, "../../../shared");
const sites = join(shared, "data", "sites");
const workspace = initWorkspace(mkdtempSync(join(tmpdir(), "doclift-")));

async function fetchSite(api) {
  const server = spawn(process.execPath, [join(shared, "serve-site.mjs"), join(sites, api)]);
  try {
    const [url] = await once(createInterface(server.stdout), "line");
    return await fetchDocs(workspace, { url, api });
  } finally {
    server.kill();
  }
}

const trials = [];
try {
  for (const { name } of readdirSync(sites, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
    const corpus = await fetchSite(name);
    const library = new Library(readDocs(workspace, corpus));
    for (const task of (await makeTasks(workspace, corpus)).tasks) {
      for (const budget of BUDGETS) {
        const budgets = { docsBudget: budget, passageBudget: budget };
        const shown = questionsOf(task).map((question) => library.asking(question, "open", budgets).record.citedShown);
        trials.push(...shown.map((cited) => ({ kind: task.kind, budget, cited })));
      }
    }
  }
} finally {
  rmSync(workspace.root, { recursive: true, force: true });
}

function share(budget, kind) {
  const own = trials.filter((trial) => trial.budget === budget && trial.kind === kind);
  return `${own.filter(({ cited }) => cited).length}/${own.length}`;
}
const rows = BUDGETS.map((budget) => [String(budget), ...KINDS.map((kind) => share(budget, kind))]);
console.log(textTable(["Characters", ...KINDS], rows));
