import { AuthorCalls, Unanswered } from "../contract/author/calls.js";
import { chooseAuthor, configureAuthor, openAuthor } from "../contract/author/choose.js";
import { configureModels, defaultSpecs } from "../models/config.js";
import type { Model, ModelConfig, Waiting } from "../models/model.js";
import { openModels } from "../models/open.js";
import type { ModelSource } from "../models/own.js";
import { Budget } from "../quiz/budget.js";
import { type Estimate, estimateQuiz, estimateUnwritten, mergeEstimates } from "../quiz/estimate.js";
import type { RunOptions, Stop } from "../quiz/run.js";
import { emptyTally, type Tally } from "../quiz/tally.js";
import { readScan } from "../records/artifacts.js";
import { type Account, partId } from "../records/contract.js";
import type { Corpus } from "../records/corpus.js";
import { listCorpora, readDocs } from "../records/corpus-store.js";
import { BASELINE } from "../records/ids.js";
import { READING_NAMES, type ReadingName } from "../records/scan.js";
import { nameOn, type Surface, surfaceFlag } from "../records/surface.js";
import type { Workspace } from "../records/workspace.js";
import { FetchAhead } from "../surfaces/docs/ahead.js";
import type { FetchOptions } from "../surfaces/docs/options.js";
import { fetchSurface } from "../surfaces/fetch.js";
import { type Made, makeContract } from "../tasks/make.js";
import { loadTaskSources } from "../tasks/sources.js";
import { requireCounts } from "../util/arguments.js";
import { sumBy } from "../util/collections.js";
import type { Environment } from "../util/environment.js";
import { codeOf, DocliftError, InputError, messageOf } from "../util/errors.js";
import { type Progress, SILENT } from "../util/progress.js";
import { count } from "../util/text.js";
import { askCarried, awaitsBatches, estimateCarried } from "./carry.js";
import { type Authoring, authorEstimate, authoringOf } from "./contract.js";
import { type ApiScan, authorOfScan, fingerprintOf, historyOf } from "./history.js";
import { measure, stopOf } from "./measure.js";
import { continueScan, mostTasks, type Prepared, prepareScan, type Setup } from "./prepare.js";
import { probeInstrument } from "./probe.js";
import type { Target } from "./targets.js";

export interface ScanOptions {
  /** Specs, or your own models. By default the settings' tiers, else the providers whose keys are set, else baseline. */
  models?: readonly ModelSource[] | undefined;
  /** Reads prose into the contract. By default the settings', else the strongest model of the middle or frontier tier. */
  author?: ModelSource | undefined;
  /** Where keys and addresses are read. Nothing is read from `process.env` unless it is passed here. */
  env?: Environment | undefined;
  replicates?: number | undefined;
  concurrency?: number | undefined;
  maxCost?: number | undefined;
  /** Starts a new scan, and reuses no answer. */
  fresh?: boolean | undefined;
  /** By default, docs within a model's `docsBudget` are shown whole, and larger ones are browsed. */
  reading?: ReadingName | undefined;
  batch?: RunOptions["batch"];
  twins?: RunOptions["twins"];
  fetch?: Omit<FetchOptions, "url" | "api"> | undefined;
  progress?: Progress | undefined;
}

/** An API that could not be scanned. The others go on. */
export interface ScanFailure {
  api: string;
  /** Absent for docs. */
  surface?: Surface;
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
  /** An API whose author has yet to answer is among these, and may not be among those `scanned`. */
  authoring: Authoring[];
}

async function setUp<M extends ModelConfig>(
  workspace: Workspace,
  models: M[],
  { replicates = workspace.settings.quiz.replicates, fresh = false, reading, batch, progress }: ScanOptions,
): Promise<Setup<M>> {
  requireCounts({ replicates });
  const isOneTurn = batch === "submit";
  if (reading !== undefined && !READING_NAMES.includes(reading)) {
    throw new InputError(`"${reading}" is no way of reading. Give one of ${READING_NAMES.join(", ")}.`);
  }
  if (reading === "browse" && isOneTurn) {
    throw new InputError("A batch takes no turns, so it cannot browse. Leave out --batch, or give another --reading.");
  }
  if (reading === "browse" && models.some(({ name }) => name === BASELINE)) {
    progress?.warn(`${BASELINE} cannot browse. It reads the docs whole, or in passages where they are large.`);
  }
  const sources = await loadTaskSources(workspace);
  return {
    models,
    replicates,
    fresh,
    reading,
    isOneTurn,
    sources,
    digest: (await probeInstrument(sources.banks)).digest,
  };
}

/** Names the place in the list on every step. */
function withinList(progress: Progress, at: number, total: number): Progress {
  const step: Progress["step"] = (label, ...rest) => progress.step(`API ${at + 1}/${total}: ${label}`, ...rest);
  return total === 1 ? progress : { step, warn: (message) => progress.warn(message) };
}

/** An API whose turn has come. Its docs may be under way already. */
interface Turn {
  api: string;
  surface: Surface;
  fetch(): Promise<Corpus>;
}

function hasOpenBatches(workspace: Workspace, api: string): boolean {
  const [latest] = historyOf(workspace, api, "docs").scans;
  return latest !== undefined && awaitsBatches(workspace, latest.id);
}

/** Does `work` for each API until it returns false. One API's fault stops the others only if it is the machine's. */
async function forEachTarget(
  workspace: Workspace,
  targets: readonly Target[],
  { env, fetch, progress = SILENT }: ScanOptions,
  work: (target: Turn, progress: Progress) => Promise<boolean>,
): Promise<ScanFailure[]> {
  const all = targets.map((target) => ({ env: { ...env }, ...fetch, ...target, progress }));
  // A program starts only in its turn.
  const sites = all.filter(({ surface = "docs" }) => surface === "docs");
  const ahead = new FetchAhead(workspace, sites, (api) => !hasOpenBatches(workspace, api));
  const failures: ScanFailure[] = [];
  try {
    for (const [at, target] of all.entries()) {
      const { api, surface = "docs" } = target;
      const own = withinList(progress, at, targets.length);
      const take = (): Promise<Corpus> =>
        surface === "docs"
          ? ahead.take(sites.indexOf(target), own)
          : fetchSurface(workspace, { ...target, progress: own });
      try {
        if (!(await work({ api, surface, fetch: take }, own))) break;
      } catch (error) {
        if (targets.length === 1 || /^E[A-Z]+$/.test(codeOf(error) ?? "")) throw error;
        const exitCode = error instanceof DocliftError ? error.exitCode : 2;
        failures.push({ api, ...(surface !== "docs" && { surface }), message: messageOf(error), exitCode });
        progress.warn(`${nameOn(api, surface)} was not scanned. ${messageOf(error)}`);
      }
    }
  } finally {
    await ahead.close();
  }
  return failures;
}

/** The latest fetch with its contract, where no scan was made of them because the author had yet to answer. */
async function unscanned(
  workspace: Workspace,
  { api, surface }: Turn,
  calls: AuthorCalls,
  contractOf: (corpus: Corpus) => Promise<Made | undefined>,
): Promise<{ corpus: Corpus; made: Made | undefined } | undefined> {
  const corpus = listCorpora(workspace, api, surface).at(-1);
  const [latest] = historyOf(workspace, api, surface).scans;
  if (!corpus || (latest && awaitsBatches(workspace, latest.id))) return undefined;
  const made = await contractOf(corpus);
  const isScanned =
    latest?.fingerprint === fingerprintOf(corpus, readDocs(workspace, corpus)) &&
    calls.tally.asked + calls.wanted.length === 0 &&
    authorOfScan(workspace, latest) === (made?.account.author ?? null);
  return isScanned ? undefined : { corpus, made };
}

/** Else a scan whose author gave nothing usable on the operations would only look short of tasks. */
function warnOfUnread({ api, author, operations, rejected }: Account, surface: Surface, progress: Progress): void {
  const unread = new Set(operations.filter(({ forms }) => forms.length === 0).map(partId.operation));
  const lost = new Set(rejected.map(({ id }) => id).filter((id) => unread.has(id)));
  if (author === null || lost.size === 0) return;
  progress.warn(
    `${api}: the author's replies on ${count(lost.size, "operation")} could not be used, and give no task. "doclift contract ${api}${surfaceFlag(surface)}" says why.`,
  );
}

/** There is no `prepared` while the author has yet to answer. */
async function prepare<M extends ModelConfig>(
  workspace: Workspace,
  target: Turn,
  setup: Setup<M>,
  { batch, progress = SILENT, calls }: ScanOptions & { calls: AuthorCalls },
  dryRun: boolean,
): Promise<{ prepared?: Prepared<M>; made?: Made | undefined }> {
  const collects = batch === "collect";
  const contractOf = async (corpus: Corpus): Promise<Made | undefined> =>
    corpus.status === "ok" ? makeContract(workspace, corpus, setup.sources, { calls, progress }) : undefined;
  const read = collects && calls.canAsk ? await unscanned(workspace, target, calls, contractOf) : undefined;
  const going = read ? undefined : continueScan(workspace, target, setup, collects);
  if (going) return { prepared: going };
  if (collects && !read)
    throw new InputError(`${nameOn(target.api, target.surface)} has no scan to collect. Submit one with --batch.`);
  const corpus = read?.corpus ?? (await target.fetch());
  const made = read ? read.made : await contractOf(corpus);
  if (made && calls.canAsk && !made.waits) warnOfUnread(made.account, target.surface, progress);
  return made?.waits ? { made } : { made, prepared: await prepareScan(workspace, corpus, made, setup, dryRun) };
}

/** The models that were named, else the default ones. */
export const readersOf = (
  { settings }: Workspace,
  { models, env = {} }: Pick<ScanOptions, "models" | "env">,
): readonly ModelSource[] => (models?.length ? models : defaultSpecs(settings, env));

/** Collecting calls no model, so then only an exchange is opened. */
async function authorOf(
  workspace: Workspace,
  options: ScanOptions,
  warn: (message: string) => void,
): Promise<ModelConfig | undefined> {
  const choice = chooseAuthor(options.author, readersOf(workspace, options), workspace.settings);
  const config = choice && configureAuthor(choice, workspace.settings);
  const isAsked = choice && (options.batch !== "collect" || config?.provider === "exchange");
  return isAsked ? openAuthor(choice, workspace, options.env ?? {}, warn) : config;
}

/** Fetches each API's docs, builds its contract and tasks, quizzes the models and stores the graded answers. */
export async function scanApis(
  workspace: Workspace,
  targets: readonly Target[],
  options: ScanOptions = {},
): Promise<ScanRun> {
  const { env = {}, progress: overall = SILENT, concurrency, maxCost, batch, twins } = options;
  if (concurrency !== Infinity) requireCounts({ concurrency });
  const warn = (message: string): void => overall.warn(message);
  const models = await openModels(options.models ?? [], workspace.settings, env, { warn, root: workspace.root });
  const author = await authorOf(workspace, options, warn);
  const budget = maxCost === undefined ? undefined : new Budget(maxCost, author ? [...models, author] : models);
  const setup = await setUp<Model>(workspace, models, options);
  const names = models.map(({ name }) => name);
  const run: ScanRun = { models: names, scanned: [], failures: [], stopped: null, waiting: [], authoring: [] };

  async function scanOne(target: Turn, progress: Progress, calls: AuthorCalls): Promise<Stop | null> {
    const { prepared } = await prepare(workspace, target, setup, { ...options, progress, calls }, false);
    if (!prepared) return null;
    const { quiz, newBecause } = prepared;
    const running = { concurrency, budget, progress, batch, twins };
    const { stopped, waiting, ...tally } = quiz.scan.noDocs
      ? { ...emptyTally(), stopped: null, waiting: [] }
      : await askCarried(workspace, quiz, await measure(workspace, quiz, calls, running), running);
    // The quiz has added its models, with their tiers, to the record.
    run.scanned.push({
      scan: { ...(readScan(workspace, quiz.scan.id) ?? quiz.scan), api: target.api },
      newBecause,
      ...tally,
    });
    run.waiting.push(...waiting);
    return stopped;
  }

  run.failures = await forEachTarget(workspace, targets, options, async (target, progress) => {
    const calls = new AuthorCalls(workspace, target.api, {
      surface: target.surface,
      author,
      allowance: budget,
      concurrency,
      progress,
    });
    try {
      run.stopped = await scanOne(target, progress, calls);
    } catch (error) {
      if (error instanceof Unanswered && targets.length > 1) throw error;
      run.stopped = stopOf(error);
    } finally {
      run.waiting.push(...calls.waiting());
      run.authoring.push(...[authoringOf(target.api, calls)].filter((each) => each !== null));
    }
    return run.stopped === null;
  });
  return run;
}

export interface DryRun {
  models: string[];
  apis: (Pick<Prepared<ModelConfig>, "newBecause"> & {
    scan: ApiScan;
    tasks: number;
    /** The most that an author's reading may add. */
    unwritten: number;
    /** Of the cells, those that ask the earlier scan's tasks of these docs. */
    carried: number;
    estimates: Estimate[];
  })[];
  failures: ScanFailure[];
}

/** What `scanApis` would ask. It fetches the docs and builds the tasks, but needs no key and stores no scan. */
export async function estimateScan(
  workspace: Workspace,
  targets: readonly Target[],
  options: ScanOptions = {},
): Promise<DryRun> {
  const { settings } = workspace;
  const sources = readersOf(workspace, options);
  const setup = await setUp(workspace, configureModels(sources, settings), options);
  const choice = chooseAuthor(options.author, sources, settings);
  const author = choice && configureAuthor(choice, settings);
  const apis: DryRun["apis"] = [];
  const failures = await forEachTarget(workspace, targets, options, async (target, progress) => {
    const calls = new AuthorCalls(workspace, target.api, { surface: target.surface, author });
    const { prepared, made } = await prepare(workspace, target, setup, { ...options, progress, calls }, true);
    const { quiz, newBecause } = prepared as Prepared<ModelConfig>;
    const isUnread = author !== undefined && calls.wanted.length > 0;
    // The author's tasks take the place of those that specs and rules give meanwhile.
    const written = isUnread && made?.account.author === null ? [] : quiz.tasks;
    const unwritten = isUnread ? Math.max(0, mostTasks(workspace, setup) - written.length) : 0;
    const estimates = mergeEstimates([
      ...(written.length > 0 ? estimateQuiz(workspace, quiz, options.twins) : []),
      ...estimateUnwritten(quiz, unwritten),
    ]);
    if (author) {
      const open = sumBy(estimates, ({ model, openCells = 0 }) => (model === BASELINE ? 0 : openCells));
      const work = {
        docs: quiz.docs,
        operations: settings.tasks.operations,
        cells: open + (quiz.scan.unsearched ?? 0),
      };
      if (!quiz.scan.noDocs) estimates.push(authorEstimate(calls, author, work, made?.account));
    }
    // Until the author has written its tasks, any of the earlier ones may be missing among them.
    const more = estimateCarried(workspace, isUnread ? { ...quiz, tasks: [], twins: [] } : quiz);
    const carried = sumBy(more, ({ cells }) => cells);
    const all = mergeEstimates([...estimates, ...more]);
    apis.push({ scan: quiz.scan, newBecause, tasks: written.length, unwritten, carried, estimates: all });
    return true;
  });
  return { models: setup.models.map(({ name }) => name), apis, failures };
}
