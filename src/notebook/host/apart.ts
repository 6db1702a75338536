// A workspace's own notebook runs in a process of its own, which can be ended whatever the notebook is doing.
import { fork } from "node:child_process";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { pathToFileURL } from "node:url";
import type { Workspace } from "../../records/workspace.js";
import type { Working } from "../../score/working.js";
import { DocliftError, InputError } from "../../util/errors.js";
import type { Progress } from "../../util/progress.js";
import { MissingData } from "../notebook.js";
import type { StudyInputs, StudyRun } from "../run.js";
import type { NotebookFile } from "../source.js";

/** What the notebook's process is sent. A copy of a score loses its working, so those go beside the cohort. */
export interface Job extends Pick<StudyInputs, "cohort" | "seed" | "parameters"> {
  name: string;
  source: NotebookFile;
  workspace: Omit<Workspace, "now">;
  workings: Working[];
}

/** An error as plain data, since a copy loses its class. */
export type Failure = Pick<MissingData, "reason" | "command"> | Pick<DocliftError, "message" | "exitCode" | "stack">;

export type News =
  | { kind: "step"; step: Parameters<Progress["step"]> }
  | { kind: "warning"; message: string }
  | { kind: "file"; path: string }
  | { kind: "limit"; seconds: number }
  | { kind: "run"; run: StudyRun; failure: Failure | undefined };

const DEFAULT_SECONDS = 600;
/** The longest wait that a timer can hold. */
const LONGEST_MS = 2 ** 31 - 1;

function errorOf(failure: Failure): Error {
  if ("reason" in failure) return new MissingData(failure.reason, failure.command);
  return Object.assign(new DocliftError(failure.message, failure.exitCode), { stack: failure.stack });
}

/** Where doclift itself runs from its sources, so must the process. */
function nodeFlags(): string[] {
  if (extname(import.meta.url) !== ".ts") return [];
  return ["--import", pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href];
}

export function runApart(name: string, source: NotebookFile, inputs: StudyInputs): Promise<StudyRun> {
  const { snapshot, cohort, seed, parameters, progress, onFile, signal } = inputs;
  const { root, settings } = snapshot.workspace;
  const workings = cohort.apis.map(({ score }) => score.working);
  const child = fork(new URL(`./process${extname(import.meta.url)}`, import.meta.url), {
    execArgv: nodeFlags(),
    serialization: "advanced",
    // What a notebook prints must not end up in the JSON on stdout.
    stdio: ["ignore", 2, 2, "ipc"],
    killSignal: "SIGKILL",
    ...(signal && { signal }),
  });
  let outcome: StudyRun | Error | undefined;
  let timer: NodeJS.Timeout | undefined;
  const end = (result: StudyRun | Error): void => {
    outcome ??= result;
    child.kill("SIGKILL");
  };
  const limitTo = (seconds: number): void => {
    const advice = `If it has no endless loop, give it longer: notebook({ timeLimit: ${seconds * 6}, ... }).`;
    clearTimeout(timer);
    timer = setTimeout(
      () => end(new InputError(`It was still running after ${seconds} s. ${advice}`)),
      Math.min(seconds * 1000, LONGEST_MS),
    );
  };
  limitTo(DEFAULT_SECONDS);
  child.on("error", end).on("message", (news: News) => {
    if (news.kind === "step") progress?.step(...news.step);
    else if (news.kind === "warning") progress?.warn(news.message);
    else if (news.kind === "file") onFile?.(news.path);
    else if (news.kind === "limit") limitTo(news.seconds);
    else if (news.kind === "run") end({ ...news.run, ...(news.failure && { error: errorOf(news.failure) }) });
  });
  child.send({ name, source, workspace: { root, settings }, cohort, workings, seed, parameters } satisfies Job);
  return new Promise((resolve, reject) => {
    child.on("close", (code, cause) => {
      clearTimeout(timer);
      outcome ??= new InputError(
        `Its process ended early (${cause ?? `exit code ${code}`}). It may have called process.exit, or run out of memory.`,
      );
      if (outcome instanceof Error) reject(outcome);
      else resolve(outcome);
    });
  });
}
