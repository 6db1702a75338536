import type { Corpus } from "../records/corpus.js";
import { readDocs } from "../records/corpus-store.js";
import type { TaskSet } from "../records/task.js";
import { writeTaskSet } from "../records/task-store.js";
import type { Workspace } from "../records/workspace.js";
import { buildTaskSet } from "./build.js";
import { loadTaskSources, type TaskSources } from "./sources.js";

/** Builds and stores the tasks of a fetched corpus, with the workspace's banks and its researchers' ground truth. */
export async function makeTasks(workspace: Workspace, corpus: Corpus, sources?: TaskSources): Promise<TaskSet> {
  const options = { ...(sources ?? (await loadTaskSources(workspace))), surface: corpus.stamp.surface };
  const taskSet = await buildTaskSet(corpus.api, readDocs(workspace, corpus), options);
  writeTaskSet(workspace, taskSet);
  return taskSet;
}
