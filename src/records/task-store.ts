import { existsSync } from "node:fs";
import { join } from "node:path";
import { listFolder } from "../util/files.js";
import { readRegrades } from "./artifacts.js";
import type { Contract } from "./contract.js";
import { contractPath, readContract } from "./contract-store.js";
import { newCopy, standingCopy } from "./git.js";
import { slug } from "./ids.js";
import type { Need } from "./needs.js";
import { readRecord, writeRecord } from "./record-file.js";
import type { Scan } from "./scan.js";
import { type Task, type TaskSet, taskSetSchema } from "./task.js";
import type { Workspace } from "./workspace.js";

/** No scan's folder can have this name, since a slug never starts with an underscore. */
export const TASK_SETS_FOLDER = "_tasks";

export function taskSetPath(workspace: Workspace, api: string, id: string): string {
  return standingCopy(join(workspace.root, "artifacts", TASK_SETS_FOLDER, slug(api), `${slug(id)}.json`));
}

export function writeTaskSet(workspace: Workspace, taskSet: TaskSet): void {
  const path = taskSetPath(workspace, taskSet.api, taskSet.id);
  if (!existsSync(path)) writeRecord(newCopy(workspace.root, path, taskSet), taskSetSchema, taskSet);
}

export function readTaskSet(workspace: Workspace, api: string, id: string): TaskSet {
  return readRecord(taskSetPath(workspace, api, id), taskSetSchema);
}

/** The keys that stand for a scan: those of the last regrade that names a task set, else its own. An import has none. */
export function standingTaskSet(workspace: Workspace, scan: Pick<Scan, "id" | "api" | "taskSet">): TaskSet | undefined {
  if (scan.api === undefined || scan.taskSet === undefined) return undefined;
  const id = readRegrades(workspace, scan.id).findLast(({ taskSet }) => taskSet)?.taskSet ?? scan.taskSet;
  return readTaskSet(workspace, scan.api, id);
}

/** A set of instrument 1 has none. */
export function contractOfSet(workspace: Workspace, { api, contract }: TaskSet): Contract | undefined {
  const isStored = contract !== undefined && existsSync(contractPath(workspace, api, contract));
  return isStored ? readContract(workspace, api, contract) : undefined;
}

/** The needs behind a scan's completeness. A scan that was made without any gains none by a regrade. */
export function standingNeeds(workspace: Workspace, scan: Pick<Scan, "id" | "api" | "taskSet">): Need[] {
  const standing = standingTaskSet(workspace, scan);
  if (!standing) return [];
  const needsOf = (taskSet: TaskSet): Need[] => contractOfSet(workspace, taskSet)?.needs ?? [];
  const isRekeyed = standing.id !== scan.taskSet;
  if (isRekeyed && needsOf(readTaskSet(workspace, standing.api, scan.taskSet as string)).length === 0) return [];
  return needsOf(standing);
}

/** A set's tasks and their masked twins, by id. */
export function tasksById(taskSet: TaskSet | undefined): Map<string, Task> {
  return new Map([...(taskSet?.tasks ?? []), ...(taskSet?.twins ?? [])].map((task) => [task.id, task]));
}

const banksOnlySchema = taskSetSchema.pick({ format: true, banks: true });

/** The banks that each stored task set was built with. */
export function storedBanks(workspace: Workspace): { path: string; banks: TaskSet["banks"] }[] {
  const root = join(workspace.root, "artifacts", TASK_SETS_FOLDER);
  return listFolder(root)
    .flatMap((api) => listFolder(join(root, api)).map((name) => join(root, api, name)))
    .filter((path) => path.endsWith(".json"))
    .map((path) => ({ path, banks: readRecord(path, banksOnlySchema).banks }));
}
