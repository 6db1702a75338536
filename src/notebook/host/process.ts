// The process that `runApart` starts: it gets one job, and reports one run.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { copyCohort } from "../../score/cohort.js";
import { withWorking } from "../../score/score.js";
import type { Working } from "../../score/working.js";
import { openSnapshot } from "../../snapshot/snapshot.js";
import { DocliftError, InputError, messageOf } from "../../util/errors.js";
import type { Progress } from "../../util/progress.js";
import { MissingData, type Notebook } from "../notebook.js";
import { runStudy } from "../run.js";
import type { Failure, Job, News } from "./apart.js";
import { loadNotebook } from "./load.js";

// A loop that never yields would outlive a command that was killed, so another thread looks out for that.
const WATCHDOG = `setInterval(() => {
  try {
    if (process.ppid === ${process.ppid}) return process.kill(process.ppid, 0);
  } catch {}
  process.kill(process.pid, "SIGKILL");
}, 500);`;
const STEP_MS = 100;

const tell = (news: News): void => void process.send?.(news);
const onFile = (path: string): void => tell({ kind: "file", path });

function failureOf(error: unknown): Failure {
  if (error instanceof MissingData) return { reason: error.reason, command: error.command };
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  return { message: messageOf(error), exitCode: error instanceof DocliftError ? error.exitCode : 2, stack };
}

function forwardedProgress(): Progress {
  let toldAt = Number.NEGATIVE_INFINITY;
  return {
    step(...step) {
      if (performance.now() - toldAt < STEP_MS) return;
      toldAt = performance.now();
      tell({ kind: "step", step });
    },
    warn: (message) => tell({ kind: "warning", message: String(message) }),
  };
}

function strayError(): Promise<never> {
  const stray = new Promise<never>((_, reject) => {
    process.on("uncaughtException", reject).on("unhandledRejection", reject);
    process.once("beforeExit", () => reject(new InputError("It awaits a promise that nothing will ever settle.")));
  });
  // One that comes after the run is over has nothing left to stop.
  stray.catch(() => {});
  return stray;
}

async function load(path: string): Promise<Notebook> {
  const notebook = await loadNotebook(path, onFile);
  const { timeLimit } = notebook;
  if (timeLimit !== undefined) {
    if (typeof timeLimit !== "number" || !(timeLimit > 0))
      throw new InputError("timeLimit must be a number of seconds above 0.");
    tell({ kind: "limit", seconds: timeLimit });
  }
  // With its own copy of the cohort, a notebook that sorts or edits it cannot change what SQL sees.
  return { ...notebook, run: (context) => notebook.run({ ...context, cohort: copyCohort(context.cohort) }) };
}

new Worker(WATCHDOG, { eval: true, execArgv: [] }).unref();
const [{ name, source, workspace, workings, ...inputs }] = (await once(process, "message")) as [Job];
for (const [at, { score }] of inputs.cohort.apis.entries()) withWorking(score, workings[at] as Working);
const snapshot = await openSnapshot({ ...workspace, now: () => new Date() });
const { error, ...run } = await runStudy(
  { name, source, load: () => load(source.path) },
  { ...inputs, snapshot, progress: forwardedProgress(), onFile, strayError: strayError() },
);
try {
  tell({ kind: "run", run, failure: run.problem && failureOf(error) });
} catch (cause) {
  const problem = { message: `Its cells must hold plain data. ${messageOf(cause)}`, line: undefined };
  const emptied = { ...run, cells: [], summary: [], verdict: undefined };
  tell({ kind: "run", run: { ...emptied, status: "failed", problem }, failure: failureOf(cause) });
}
