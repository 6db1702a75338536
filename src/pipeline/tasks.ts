import { relative } from "node:path";
import type { Waiting } from "../models/model.js";
import { waitingOf } from "../models/model.js";
import { openModel } from "../models/open.js";
import type { ModelSource } from "../models/own.js";
import { listCorpora } from "../records/corpus-store.js";
import { latestCorpus } from "../records/latest-corpus.js";
import { type Surface, surfaceOf } from "../records/surface.js";
import type { TaskSet } from "../records/task.js";
import { taskSetPath } from "../records/task-store.js";
import type { Workspace } from "../records/workspace.js";
import { addTruth, makeTasks } from "../tasks/make.js";
import type { Proposal } from "../tasks/propose.js";
import { proposeTruth } from "../tasks/propose.js";
import { lapsesOf } from "../tasks/review/keys.js";
import { loadTaskSources, readTruth } from "../tasks/sources.js";
import type { TruthFile } from "../tasks/written/file.js";
import type { Environment } from "../util/environment.js";
import { didYouMean, InputError } from "../util/errors.js";
import { type Progress, SILENT } from "../util/progress.js";

/** A file whose API is misspelt would be passed over in silence. */
function strayFiles(workspace: Workspace, api: string, truth: TruthFile[]): string[] {
  return truth
    .filter((each) => each.api.toLowerCase() !== api.toLowerCase() && didYouMean(each.api, [api]))
    .filter((each) => listCorpora(workspace, each.api, each.surface).length === 0)
    .map((each) => `${each.file} is about "${each.api}", which was never fetched. Did you mean "${api}"?`);
}

export interface TaskOptions {
  /** By default the first of docs, mcp and cli that is there. */
  surface?: Surface | undefined;
  /** Files of a researcher's ground truth, JSON or YAML. They are kept for later scans. */
  truth?: readonly string[] | undefined;
  /** A model to ask for the facts that the rules missed. */
  propose?: ModelSource | undefined;
  env?: Environment | undefined;
  progress?: Progress | undefined;
}

/** Paths start at the workspace. */
export interface BuiltTasks {
  taskSet: TaskSet;
  /** The id of the fetch that they were built from. */
  corpus: string;
  path: string;
  proposals: Proposal[];
  waiting: Waiting[];
  /** Where the ground truth that was given is kept. */
  kept: string[];
}

/** Builds and stores cited tasks from an API's latest fetch, with the workspace's banks, ground truth and reviews. */
export async function buildTasks(workspace: Workspace, api: string, options: TaskOptions = {}): Promise<BuiltTasks> {
  const { env = {}, progress = SILENT } = options;
  const corpus = latestCorpus(workspace, api, options.surface, progress);
  if (options.propose && surfaceOf(corpus) !== "docs") throw new InputError("--propose is for the facts of docs.");
  if (corpus.status !== "ok") progress.warn(`The latest fetch of ${api} is ${corpus.status}: ${corpus.reason}`);
  const kept: string[] = [];
  for (const file of options.truth ?? []) kept.push(await addTruth(workspace, corpus, await readTruth(file, api)));
  const model =
    options.propose &&
    (await openModel(options.propose, workspace.settings, env, {
      warn: (text) => progress.warn(text),
      root: workspace.root,
      named: true,
    }));
  const proposals = model ? await proposeTruth(workspace, corpus, model, progress) : [];
  const waiting = model ? waitingOf([model]) : [];
  const sources = await loadTaskSources(workspace);
  for (const warning of strayFiles(workspace, api, sources.truth)) progress.warn(warning);
  const taskSet = await makeTasks(workspace, corpus, sources, progress);
  for (const warning of lapsesOf(taskSet)) progress.warn(warning);
  const path = relative(workspace.root, taskSetPath(workspace, taskSet.api, taskSet.id));
  return {
    taskSet,
    corpus: corpus.id,
    path,
    proposals,
    waiting,
    kept: kept.map((file) => relative(workspace.root, file)),
  };
}
