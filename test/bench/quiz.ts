import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import OpenAI from "openai";
import { openModels } from "../../src/models/open.js";
import { runQuiz } from "../../src/quiz/run.js";
import { initWorkspace } from "../../src/records/workspace.js";
import { limitsQuiz, readLimits } from "../quiz/support.js";
import { modelServer } from "../support/model-server.js";
import { cpuSeconds } from "./large.js";

const TASKS = 200;
const REPLICATES = 5;
const CELLS = TASKS * REPLICATES * 2;
const CONCURRENCY = 32;
const ROUNDS = 3;
const SERVE = "--serve-bench-model";

/** Prompts, calls, grading and storage. */
async function quiz(url) {
  const workspace = initWorkspace(mkdtempSync(join(tmpdir(), "doclift-bench-")));
  try {
    const models = await openModels([`openai:bench@${url}/v1`], workspace.settings, {});
    const given = limitsQuiz(TASKS, { models, replicates: REPLICATES });
    const { asked, invalid } = await runQuiz(workspace, given, { concurrency: CONCURRENCY });
    if (asked !== CELLS || invalid > 0) throw new Error(`The quiz stored ${asked} cells, ${invalid} of them invalid.`);
  } finally {
    rmSync(workspace.root, { recursive: true });
  }
}

/** The same questions and docs through the SDK alone, with the replies thrown away. */
async function bareLoop(url) {
  const client = new OpenAI({ baseURL: `${url}/v1`, apiKey: "unused" });
  const { docs, tasks } = limitsQuiz(TASKS);
  let next = 0;
  const worker = async () => {
    for (let at = next++; at < CELLS; at = next++) {
      const fenced = at < CELLS / 2 ? "" : `<documentation>\n${docs[0].text}\n</documentation>\n\n`;
      const messages = [
        { role: "system", content: "Answer." },
        { role: "user", content: fenced + tasks[at % TASKS].question },
      ];
      await client.chat.completions.create({ model: "bench", messages, max_tokens: 1024 });
    }
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, worker));
}

/**
 * CPU seconds for 2,000 cells against an instant model in another process. Both sides run through the same SDK code,
 * so they take turns, lest the first pay for compiling it; each gives its median.
 */
export async function measure(): Promise<{ work: number; floor: number }> {
  const child = fork(fileURLToPath(import.meta.url), [SERVE], { execArgv: ["--import", "tsx"] });
  try {
    const [url] = await once(child, "message");
    const [work, floor] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      floor.push(await cpuSeconds(() => bareLoop(url)));
      work.push(await cpuSeconds(() => quiz(url)));
    }
    const median = (seconds) => seconds.sort((a, b) => a - b)[Math.floor(ROUNDS / 2)];
    return { work: median(work), floor: median(floor) };
  } finally {
    child.kill();
  }
}

if (process.argv.includes(SERVE)) {
  process.send((await modelServer(readLimits)).url);
  process.on("disconnect", () => process.exit());
}
