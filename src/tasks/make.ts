import { resolve } from "node:path";
import { unreadOf } from "../contract/listings.js";
import type { Corpus } from "../records/corpus.js";
import { readDocs } from "../records/corpus-store.js";
import type { TaskSet } from "../records/task.js";
import { writeTaskSet } from "../records/task-store.js";
import type { Workspace } from "../records/workspace.js";
import { buildTaskSet } from "./build.js";
import { loadTaskSources, storeTruth, type TaskSources, truthPath } from "./sources.js";
import type { TruthFile } from "./written/file.js";

function build(workspace: Workspace, corpus: Corpus, sources: TaskSources): Promise<TaskSet> {
  const options = { ...sources, surface: corpus.stamp.surface, unread: unreadOf(corpus) };
  return buildTaskSet(corpus.api, readDocs(workspace, corpus), options);
}

/** Builds and stores the tasks of a fetched corpus, with the workspace's banks and its researchers' ground truth. */
export async function makeTasks(workspace: Workspace, corpus: Corpus, sources?: TaskSources): Promise<TaskSet> {
  const taskSet = await build(workspace, corpus, sources ?? (await loadTaskSources(workspace)));
  writeTaskSet(workspace, taskSet);
  return taskSet;
}

/** Keeps ground truth in the workspace, in place of an earlier file of the same name, and returns its path. */
export async function addTruth(workspace: Workspace, corpus: Corpus, truth: TruthFile): Promise<string> {
  const { banks } = await loadTaskSources(workspace);
  // A malformed entry must throw now: once stored, it would stop every later scan.
  await build(workspace, corpus, { banks, truth: [truth] });
  const path = truthPath(workspace, truth);
  if (path !== resolve(truth.file)) storeTruth(path, truth);
  return path;
}
