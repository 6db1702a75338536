// A rescan also asks those of the earlier scan's tasks that it did not draw itself, so that a delta is paired.

import type { Model, ModelConfig } from "../models/model.js";
import { openBatchesOf } from "../quiz/batch-store.js";
import { type Estimate, estimateQuiz } from "../quiz/estimate.js";
import type { Quiz } from "../quiz/plan.js";
import { type QuizResult, type RunOptions, runQuiz } from "../quiz/run.js";
import { addTallies } from "../quiz/tally.js";
import { readCells, readScan } from "../records/artifacts.js";
import type { Scan } from "../records/scan.js";
import { surfaceOf } from "../records/surface.js";
import { questionsOf, type Task, type TaskSet } from "../records/task.js";
import { standingTaskSet, tasksById, writeTaskSet } from "../records/task-store.js";
import type { Workspace } from "../records/workspace.js";
import { applyGuard } from "../score/guard.js";
import { isValid, resultsFromCells } from "../score/results.js";
import { sumBy } from "../util/collections.js";
import { hashOf } from "../util/hash.js";
import { type ApiScan, historyOf } from "./history.js";

/** The answers are kept as an experiment on the scan, which no score, profile or later scan reads. */
const carriedId = (scan: string): string => `${scan}-carried`;

/** The record of what `after` was asked of the tasks of `before`, if anything. */
export function carriedScan(workspace: Workspace, before: string, after: string): Scan | undefined {
  const scan = readScan(workspace, carriedId(after));
  return scan?.experiment?.arm === before ? scan : undefined;
}

export const awaitsBatches = (workspace: Workspace, scan: string): boolean =>
  [scan, carriedId(scan)].some((id) => openBatchesOf(workspace, id).length > 0);

const wordsOf = (task: Task): string => JSON.stringify(questionsOf(task).map(({ question }) => question));

/** The tasks that a scan counts and has open-book answers to, with the models that gave those. */
function countedIn(workspace: Workspace, scan: ApiScan): { ids: Set<string>; models: Set<string> } {
  const cells = [...readCells(workspace, scan.id).values()];
  const answered = cells.filter(({ condition, outcome }) => condition === "open" && isValid(outcome));
  const models = new Set(answered.map(({ model }) => model));
  const results = resultsFromCells(scan.api, scan.id, cells);
  const guards = (workspace.settings.guard === "own" ? [...models] : [undefined]).map((own) =>
    applyGuard(results, own),
  );
  const eligible = results.tasks.filter((_, at) => guards.some(({ standings }) => standings[at] === "eligible"));
  const open = new Set(answered.map(({ task }) => task));
  return { ids: new Set(eligible.map(({ id }) => id).filter((id) => open.has(id))), models };
}

interface Carried<M extends ModelConfig> {
  quiz: Quiz<M>;
  taskSet: TaskSet;
}

function draftOf(
  workspace: Workspace,
  { scan, tasks, twins = [] }: Quiz,
  earlier: ApiScan,
  counted: Set<string>,
): { scan: ApiScan; taskSet: TaskSet } | undefined {
  const old = standingTaskSet(workspace, earlier);
  // Keys that came from no contract are too often wrong to pay for again.
  if (old?.contract === undefined) return undefined;
  const own = new Map([...tasks, ...twins].map((task) => [task.id, wordsOf(task)]));
  const isOwed = (task: Task): boolean => counted.has(task.id) && own.get(task.id) !== wordsOf(task);
  const owed = [...tasksById(old).values()].filter(isOwed).map(({ id }) => id);
  if (owed.length === 0) return undefined;
  const { contract: _, ...rest } = old;
  const id = hashOf([old.id, owed]).slice(0, 16);
  const taskSet = {
    ...rest,
    id,
    tasks: old.tasks.filter(isOwed),
    twins: old.twins?.filter(isOwed),
    gaps: [],
    rejected: [],
  };
  const { format, createdAt, stamp, api, url, corpus } = scan;
  const experiment = { name: "carried", arm: earlier.id, of: scan.id };
  const record = { format, createdAt, stamp, api, url, corpus, taskSet: id, experiment };
  return { scan: { ...record, id: carriedId(scan.id), kind: "experiment" }, taskSet };
}

/** Open-book only, under the earlier keys and masks: the earlier scan has guarded them. */
function carriedOf<M extends ModelConfig>(workspace: Workspace, quiz: Quiz<M>): Carried<M> | undefined {
  const { scan, docs, readings, site, replicates } = quiz;
  if (scan.noDocs) return undefined;
  const earlier = historyOf(workspace, scan.api, surfaceOf(scan)).scans.find(
    ({ id, noDocs }) => id !== scan.id && !noDocs,
  );
  if (!earlier || earlier.fingerprint === scan.fingerprint) return undefined;
  const counted = countedIn(workspace, earlier);
  const models = quiz.models.filter(({ name }) => counted.models.has(name));
  if (models.length === 0) return undefined;
  const stored = readScan(workspace, carriedId(scan.id)) as ApiScan | undefined;
  const made = stored
    ? { scan: stored, taskSet: standingTaskSet(workspace, stored) as TaskSet }
    : draftOf(workspace, quiz, earlier, counted.ids);
  if (!made) return undefined;
  const { tasks, twins, masks } = made.taskSet;
  return {
    quiz: { scan: made.scan, docs, tasks, twins, masks, models, readings, site, replicates, conditions: ["open"] },
    taskSet: made.taskSet,
  };
}

const estimatesOf = (workspace: Workspace, { quiz }: Carried<ModelConfig>): Estimate[] =>
  estimateQuiz(workspace, quiz, "all");

/** What the earlier scan's tasks add to a quiz, by model. */
export function estimateCarried(workspace: Workspace, quiz: Quiz): Estimate[] {
  const carried = carriedOf(workspace, quiz);
  return carried ? estimatesOf(workspace, carried) : [];
}

/** Asks them after the scan's own cells, which `own` counts, so that a budget goes to the score first. */
export async function askCarried(
  workspace: Workspace,
  quiz: Quiz<Model>,
  own: QuizResult,
  options: RunOptions,
): Promise<QuizResult> {
  const carried = carriedOf(workspace, quiz);
  if (!carried) return own;
  if (own.stopped) return { ...own, left: own.left + sumBy(estimatesOf(workspace, carried), ({ cells }) => cells) };
  writeTaskSet(workspace, carried.taskSet);
  const more = await runQuiz(workspace, carried.quiz, { ...options, twins: "all" });
  return { ...addTallies(own, more), stopped: more.stopped, waiting: [...own.waiting, ...more.waiting] };
}
