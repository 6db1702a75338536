import { configureModels, defaultSpecs } from "../models/config.js";
import type { Environment, Model, ModelConfig, Waiting } from "../models/model.js";
import { openModels } from "../models/open.js";
import type { ModelSource } from "../models/own.js";
import { Budget } from "../quiz/budget.js";
import { type Estimate, estimateQuiz } from "../quiz/estimate.js";
import { type RunOptions, runQuiz, type Stop } from "../quiz/run.js";
import { emptyTally, type Tally } from "../quiz/tally.js";
import { readScan } from "../records/artifacts.js";
import type { Workspace } from "../records/workspace.js";
import { fetchDocs } from "../surfaces/docs/fetch.js";
import type { FetchOptions } from "../surfaces/docs/options.js";
import { loadTaskSources } from "../tasks/sources.js";
import { codeOf, DocliftError, InputError, messageOf } from "../util/errors.js";
import { type Progress, SILENT } from "../util/progress.js";
import type { ApiScan } from "./history.js";
import { continueScan, type Prepared, prepareScan, type Setup } from "./prepare.js";
import { probeInstrument } from "./probe.js";
import type { Target } from "./targets.js";

export interface ScanOptions {
  /** Specs, or your own models. By default the settings' tiers, else the providers whose keys are set, else baseline. */
  models?: readonly ModelSource[] | undefined;
  /** Where keys and addresses are read. Nothing is read from `process.env` unless it is passed here. */
  env?: Environment | undefined;
  replicates?: number | undefined;
  concurrency?: number | undefined;
  maxCost?: number | undefined;
  /** Starts a new scan, and reuses no answer. */
  fresh?: boolean | undefined;
  batch?: RunOptions["batch"];
  twins?: RunOptions["twins"];
  fetch?: Omit<FetchOptions, "url" | "api"> | undefined;
  progress?: Progress | undefined;
}

/** An API that could not be scanned. The others go on. */
export interface ScanFailure {
  api: string;
  message: string;
  exitCode: number;
}

export interface Scanned extends Tally {
  scan: ApiScan;
  /** Why this is a new scan; null where the latest one went on. */
  newBecause: string | null;
}

export interface ScanRun {
  /** The names of the models. */
  models: string[];
  scanned: Scanned[];
  failures: ScanFailure[];
  stopped: Stop | null;
  /** The files of prompts that exchanges have yet to answer. */
  waiting: Waiting[];
}

async function setUp<M extends ModelConfig>(
  workspace: Workspace,
  models: M[],
  { replicates = workspace.settings.quiz.replicates, fresh = false }: ScanOptions,
): Promise<Setup<M>> {
  const sources = await loadTaskSources(workspace);
  return { models, replicates, fresh, sources, digest: (await probeInstrument(sources.banks)).digest };
}

/** Names the place in the list on every step. */
function withinList(progress: Progress, at: number, total: number): Progress {
  const step: Progress["step"] = (label, ...rest) => progress.step(`API ${at + 1}/${total}: ${label}`, ...rest);
  return total === 1 ? progress : { step, warn: (message) => progress.warn(message) };
}

/** Does `work` for each API until it returns false. One API's fault stops the others only if it is the machine's. */
async function forEachTarget(
  targets: readonly Target[],
  progress: Progress,
  work: (target: Target, progress: Progress) => Promise<boolean>,
): Promise<ScanFailure[]> {
  const failures: ScanFailure[] = [];
  for (const [at, target] of targets.entries()) {
    try {
      if (!(await work(target, withinList(progress, at, targets.length)))) break;
    } catch (error) {
      if (targets.length === 1 || /^E[A-Z]+$/.test(codeOf(error) ?? "")) throw error;
      const exitCode = error instanceof DocliftError ? error.exitCode : 2;
      failures.push({ api: target.api, message: messageOf(error), exitCode });
      progress.warn(`${target.api} was not scanned. ${messageOf(error)}`);
    }
  }
  return failures;
}

async function prepare<M extends ModelConfig>(
  workspace: Workspace,
  target: Target,
  setup: Setup<M>,
  { env, fetch, batch, progress = SILENT }: ScanOptions,
  dryRun: boolean,
): Promise<Prepared<M>> {
  const waiting = continueScan(workspace, target.api, setup, batch === "collect");
  if (waiting) return waiting;
  if (batch === "collect") throw new InputError(`${target.api} has no scan to collect. Submit one with --batch.`);
  const corpus = await fetchDocs(workspace, { env: { ...env }, ...fetch, ...target, progress });
  return prepareScan(workspace, corpus, setup, dryRun);
}

/** Fetches each API's docs, builds its tasks, quizzes the models and stores the graded answers. */
export async function scanApis(
  workspace: Workspace,
  targets: readonly Target[],
  options: ScanOptions = {},
): Promise<ScanRun> {
  const { env = {}, progress: overall = SILENT, concurrency, maxCost, batch } = options;
  const warn = (message: string): void => overall.warn(message);
  const models = await openModels(options.models ?? [], workspace.settings, env, { warn, root: workspace.root });
  const budget = maxCost === undefined ? undefined : new Budget(maxCost, models);
  const setup = await setUp<Model>(workspace, models, options);
  const run: ScanRun = {
    models: models.map(({ name }) => name),
    scanned: [],
    failures: [],
    stopped: null,
    waiting: [],
  };
  run.failures = await forEachTarget(targets, overall, async (target, progress) => {
    const { quiz, newBecause } = await prepare(workspace, target, setup, { ...options, progress }, false);
    const { stopped, waiting, ...tally } = quiz.scan.noDocs
      ? { ...emptyTally(), stopped: null, waiting: [] }
      : await runQuiz(workspace, quiz, { concurrency, budget, progress, batch, twins: options.twins });
    // The quiz has added its models, with their tiers, to the record.
    run.scanned.push({ scan: { ...quiz.scan, ...readScan(workspace, quiz.scan.id) }, newBecause, ...tally });
    run.waiting.push(...waiting);
    run.stopped = stopped;
    return stopped === null;
  });
  return run;
}

export interface DryRun {
  models: string[];
  apis: (Pick<Prepared<ModelConfig>, "newBecause"> & { scan: ApiScan; tasks: number; estimates: Estimate[] })[];
  failures: ScanFailure[];
}

/** What `scanApis` would ask. It fetches the docs and builds the tasks, but needs no key and stores no scan. */
export async function estimateScan(
  workspace: Workspace,
  targets: readonly Target[],
  options: ScanOptions = {},
): Promise<DryRun> {
  const { settings } = workspace;
  const specs = options.models?.length ? options.models : defaultSpecs(settings, options.env ?? {});
  const setup = await setUp(workspace, configureModels(specs, settings), options);
  const apis: DryRun["apis"] = [];
  const failures = await forEachTarget(targets, options.progress ?? SILENT, async (target, progress) => {
    const { quiz, newBecause } = await prepare(workspace, target, setup, { ...options, progress }, true);
    apis.push({
      scan: quiz.scan,
      newBecause,
      tasks: quiz.tasks.length,
      estimates: estimateQuiz(workspace, quiz, options.twins),
    });
    return true;
  });
  return { models: setup.models.map(({ name }) => name), apis, failures };
}
