import { basename, extname, join, resolve } from "node:path";
import { slug } from "../records/ids.js";
import type { TaskCounts } from "../records/settings.js";
import { surfaceSlug } from "../records/surface.js";
import { storedBanks } from "../records/task-store.js";
import type { Workspace } from "../records/workspace.js";
import { InputError } from "../util/errors.js";
import { listFolder, toJson, writeFileAtomic } from "../util/files.js";
import { isObject } from "../util/objects.js";
import { BANKS_FOLDER, type Bank, isBank, mergeBanks, parseBank, refuseChanged, shippedBanks } from "./banks.js";
import { parseTruthFile, type TruthFile } from "./written/file.js";
import { DATA_FILE, readDataFile } from "./written/read.js";

/** What a workspace builds tasks with. Load it once for a list of APIs. */
export interface TaskSources {
  banks: Bank[];
  truth: TruthFile[];
  counts?: TaskCounts;
}

/** The banks in force, and the ground truth in the workspace's task-banks folder. Refuses a changed bank. */
export async function loadTaskSources(workspace: Workspace): Promise<TaskSources> {
  const folder = join(workspace.root, BANKS_FOLDER);
  const own: Bank[] = [];
  const truth: TruthFile[] = [];
  for (const name of listFolder(folder).filter((each) => DATA_FILE.test(each))) {
    const file = join(folder, name);
    const value = await readDataFile(file);
    if (isBank(value)) own.push(parseBank(value, file));
    else truth.push(parseTruthFile(value, file));
  }
  const banks = mergeBanks(shippedBanks(), own);
  for (const stored of storedBanks(workspace)) refuseChanged(banks, stored.banks, stored.path);
  return { banks, truth, counts: workspace.settings.tasks };
}

/** Ground truth from a file outside the workspace. It may leave out the API's name, or be a bare list of tasks. */
export async function readTruth(file: string, api: string): Promise<TruthFile> {
  const value = await readDataFile(file);
  const truth = parseTruthFile(isObject(value) ? { api, ...value } : { api, tasks: value }, file);
  if (truth.api.toLowerCase() === api.toLowerCase()) return truth;
  throw new InputError(`${file} is about the API "${truth.api}", not "${api}". Change its "api", or name that API.`);
}

/** Where a workspace keeps ground truth for later scans. A file that lies there already keeps its place. */
export function truthPath(workspace: Workspace, { api, surface = "docs", file }: TruthFile): string {
  const folder = join(workspace.root, BANKS_FOLDER);
  if (resolve(file) === join(folder, basename(file)) && DATA_FILE.test(file)) return resolve(file);
  return join(folder, `${surfaceSlug(api, surface)}.${slug(basename(file, extname(file)))}.json`);
}

export function storeTruth(path: string, { format, api, surface, tasks }: TruthFile): void {
  writeFileAtomic(path, `${toJson({ format, api, surface, tasks }, 2)}\n`);
}
