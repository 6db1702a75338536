import { GRADER_VERSION } from "../graders/grade.js";
import type { ModelConfig } from "../models/model.js";
import type { Quiz } from "../quiz/plan.js";
import { chooseReading, type ReadingWish, stampedReading } from "../quiz/readings/choose.js";
import { changedModel } from "../quiz/store.js";
import { readCells } from "../records/artifacts.js";
import type { Corpus } from "../records/corpus.js";
import { readCorpus, readDocs } from "../records/corpus-store.js";
import { FORMAT } from "../records/format.js";
import { numberedId } from "../records/git.js";
import { withLock } from "../records/lock.js";
import { makeStamp, type Scan } from "../records/scan.js";
import { type Surface, surfaceOf } from "../records/surface.js";
import type { Task } from "../records/task.js";
import { standingNeeds, standingTaskSet } from "../records/task-store.js";
import type { Workspace } from "../records/workspace.js";
import { SiteMap } from "../surfaces/docs/site-map.js";
import { unfetchedPages } from "../surfaces/docs/unfetched.js";
import { banksFor } from "../tasks/banks.js";
import { type Made, tasksOfContract } from "../tasks/make.js";
import type { TaskSources } from "../tasks/sources.js";
import { factTemplates } from "../tasks/templates/fact.js";
import { canonicalJson } from "../util/hash.js";
import { awaitsBatches } from "./carry.js";
import { addsToSharedScan, beginScan, sequelOf } from "./clones.js";
import {
  type ApiScan,
  fingerprintOf,
  type History,
  hashOfLinks,
  hashOfTasks,
  historyOf,
  reusableBy,
  scanPrefix,
} from "./history.js";

/** What stays the same for every API of one command. */
export interface Setup<M extends ModelConfig = ModelConfig> extends ReadingWish {
  models: readonly M[];
  replicates: number;
  sources: TaskSources;
  digest: string;
  fresh: boolean;
}

/** The most tasks that an API can get, twins aside. */
export function mostTasks({ settings }: Workspace, { sources }: Setup): number {
  const { requests, details, traps } = settings.tasks;
  return requests + details + traps + factTemplates(sources.banks).length;
}

function tasksOf(workspace: Workspace, scan: ApiScan): Task[] {
  const { tasks = [], twins = [] } = standingTaskSet(workspace, scan) ?? {};
  return [...tasks, ...twins];
}

/** The record that a new scan of the corpus would have. */
async function draftScan(
  workspace: Workspace,
  corpus: Corpus,
  made: Made | undefined,
  setup: Setup,
): Promise<Omit<ApiScan, "id">> {
  const { api, url, status, reason } = corpus;
  const taskSet = made && (await tasksOfContract(workspace, corpus, setup.sources, made));
  const own = banksFor(setup.sources.banks, surfaceOf(corpus));
  const banks = Object.fromEntries(own.map(({ id, version }) => [id, version]));
  return {
    format: FORMAT,
    kind: "scan",
    createdAt: workspace.now().toISOString(),
    stamp: { ...makeStamp(corpus.stamp.surface), grader: GRADER_VERSION, banks, digest: setup.digest },
    api,
    url,
    corpus: corpus.id,
    ...(taskSet && { taskSet: taskSet.id }),
    discovery: corpus.discovery.score,
    ...(status !== "ok" && { noDocs: { status, reason: reason ?? status } }),
    fingerprint: fingerprintOf(corpus, readDocs(workspace, corpus)),
    ...(setup.fresh && { fresh: true }),
  };
}

/** A model that is no longer asked, and whose closed-book cells all failed. It would leave their tasks unknown for good. */
function abandonedModel(workspace: Workspace, scan: ApiScan, { models }: Setup): string | undefined {
  const absent = scan.models?.filter(({ name }) => !models.some((model) => model.name === name)) ?? [];
  if (absent.length === 0) return undefined;
  const closed = [...readCells(workspace, scan.id).values()].filter(({ condition }) => condition === "closed");
  return absent.find(({ name }) => {
    const own = closed.filter(({ model }) => model === name);
    return own.length > 0 && own.every(({ outcome }) => outcome === "invalid");
  })?.name;
}

const corpusOf = (workspace: Workspace, { api, corpus, noDocs }: ApiScan): Corpus | undefined =>
  corpus === undefined || noDocs ? undefined : readCorpus(workspace, api, corpus);

/** Menus are no part of a page's text, and so of no fingerprint, but a browsing reader depends on them. */
function changedReading(workspace: Workspace, latest: ApiScan, draft: ApiScan, setup: Setup): string | undefined {
  const [before, after] = [corpusOf(workspace, latest), corpusOf(workspace, draft)];
  if (!before || !after) return undefined;
  const docs = readDocs(workspace, before);
  const other = setup.models.find((model) => {
    const stamped = stampedReading(latest, model, docs);
    return stamped !== undefined && stamped !== chooseReading(model, docs, setup, stamped);
  });
  if (other) return `${other.name} is to read the docs another way`;
  const browses =
    latest.models?.some(({ reading }) => reading === "browse") ||
    setup.models.some((model) => chooseReading(model, docs, setup, stampedReading(latest, model, docs)) === "browse");
  const links = (corpus: Corpus): string => hashOfLinks(new SiteMap(workspace, corpus), corpus);
  return browses && links(before) !== links(after) ? "the links between the pages changed" : undefined;
}

/** Why the latest scan cannot be continued, if so. */
function whatChanged(workspace: Workspace, latest: ApiScan, draft: ApiScan, setup: Setup): string | undefined {
  const instrument = ({ stamp }: Scan): string =>
    canonicalJson([stamp.instrument, stamp.grader, stamp.banks, stamp.digest]);
  const tasks = (scan: ApiScan): string => hashOfTasks(tasksOf(workspace, scan), scan.url);
  const needs = (scan: ApiScan): string =>
    canonicalJson(
      standingNeeds(workspace, scan).map(({ need, operation, state, share }) => [need, operation, state, share ?? 1]),
    );
  const unfetched = ({ api, corpus }: ApiScan): number =>
    corpus === undefined ? 0 : unfetchedPages(readCorpus(workspace, api, corpus)).length;
  if (setup.fresh) return "a fresh scan was asked for";
  if (latest.fingerprint !== draft.fingerprint) return "the docs or their discovery changed";
  if (unfetched(latest) !== unfetched(draft)) return "other pages could be fetched";
  if (instrument(latest) !== instrument(draft)) return "the instrument changed";
  if (tasks(latest) !== tasks(draft)) return "the tasks changed";
  if (needs(latest) !== needs(draft)) return "the needs changed";
  const model = changedModel(latest, setup.models);
  if (model) return `the settings of ${model} changed`;
  const reading = changedReading(workspace, latest, draft, setup);
  if (reading) return reading;
  const abandoned = abandonedModel(workspace, latest, setup);
  return abandoned && `${abandoned} gave no valid closed-book answer and is no longer asked`;
}

export interface Prepared<M extends ModelConfig> {
  quiz: Quiz<M>;
  /** Why this is a new scan; null where the latest one goes on. */
  newBecause: string | null;
}

/** A scan is always quizzed on its own corpus and tasks, which its traces point into. */
function quizOf<M extends ModelConfig>(
  workspace: Workspace,
  scan: ApiScan,
  history: History,
  setup: Setup<M>,
): Quiz<M> {
  const { models, replicates } = setup;
  const corpus = corpusOf(workspace, scan);
  const docs = corpus ? readDocs(workspace, corpus) : [];
  const { tasks = [], twins, masks } = standingTaskSet(workspace, scan) ?? {};
  const readings = new Map(
    models.map((model) => [model.name, stampedReading(scan, model, docs) ?? chooseReading(model, docs, setup)]),
  );
  const site = corpus && [...readings.values()].includes("browse") ? new SiteMap(workspace, corpus) : undefined;
  return { scan, docs, tasks, twins, masks, models, readings, site, replicates, reuse: reusableBy(scan, history) };
}

/**
 * The API's latest scan, to go on with unfetched, if it waits for batches or only they are wanted. Docs that change
 * daily would otherwise start a new scan each time that the answers are collected.
 */
export function continueScan<M extends ModelConfig>(
  workspace: Workspace,
  { api, surface }: { api: string; surface: Surface },
  setup: Setup<M>,
  collectOnly: boolean,
): Prepared<M> | undefined {
  const history = historyOf(workspace, api, surface);
  const [latest] = history.scans;
  if (!latest || (!collectOnly && !awaitsBatches(workspace, latest.id))) return undefined;
  // Collecting adds no model and no replicate to the scan.
  const models = setup.models.filter((model) => latest.models?.some(({ name }) => name === model.name));
  const own = collectOnly ? { ...setup, models, replicates: latest.replicates ?? 1 } : setup;
  return { quiz: quizOf(workspace, latest, history, own), newBecause: null };
}

/** Builds a contract's tasks, and continues the API's latest scan or starts a new one. A dry run stores no scan. */
export async function prepareScan<M extends ModelConfig>(
  workspace: Workspace,
  corpus: Corpus,
  made: Made | undefined,
  setup: Setup<M>,
  dryRun: boolean,
): Promise<Prepared<M>> {
  const fields = await draftScan(workspace, corpus, made, setup);
  return withLock(workspace, `the scans of ${corpus.api}`, () => {
    const history = historyOf(workspace, corpus.api, surfaceOf(corpus));
    const [latest] = history.scans;
    const number = numberedId(workspace.root, history.next, [fields, setup.models.map(({ name }) => name)]);
    const draft = { ...fields, id: scanPrefix(corpus.api, surfaceOf(corpus)) + number };
    const changed = latest ? whatChanged(workspace, latest, draft, setup) : "it is the first";
    const going = latest && changed === undefined ? quizOf(workspace, latest, history, setup) : undefined;
    // A dry run stores no sequel, and the shared scan lacks the same cells.
    if (going && (dryRun || !addsToSharedScan(workspace, going))) return { quiz: going, newBecause: null };
    // A clock that was set back must not hide the new scan behind the old one.
    if (latest && Date.parse(latest.createdAt) > Date.parse(draft.createdAt)) draft.createdAt = latest.createdAt;
    const scan = going ? sequelOf(workspace, going.scan, draft) : draft;
    if (!dryRun) beginScan(workspace, scan, going?.scan);
    const newBecause = changed ?? "the latest was begun in another clone, and its answers are carried over";
    return { quiz: quizOf(workspace, scan, history, setup), newBecause };
  });
}
