import { join } from "node:path";
import { listFolder, parseJson } from "../records/files.js";
import { storedBanks } from "../records/task-store.js";
import type { Workspace } from "../records/workspace.js";
import { readText } from "../tables/text.js";
import { BANKS_FOLDER, type Bank, isBank, mergeBanks, parseBank, refuseChanged, shippedBanks } from "./banks.js";

/** What a workspace builds tasks with. Load it once for a list of APIs. */
export interface TaskSources {
  banks: Bank[];
}

export async function loadTaskSources(workspace: Workspace): Promise<TaskSources> {
  const folder = join(workspace.root, BANKS_FOLDER);
  const own: Bank[] = [];
  for (const name of listFolder(folder).filter((each) => /\.json$/i.test(each))) {
    const file = join(folder, name);
    const value = parseJson(await readText(file), file);
    if (isBank(value)) own.push(parseBank(value, file));
  }
  const banks = mergeBanks(shippedBanks(), own);
  for (const stored of storedBanks(workspace)) refuseChanged(banks, stored.banks, stored.path);
  return { banks };
}
