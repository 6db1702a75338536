import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../util/errors.js";
import { toJson, writeFileAtomic } from "../util/files.js";
import { FORMAT, parseRecord } from "./format.js";
import { addGitRules } from "./git.js";
import { type Settings, settingsSchema } from "./settings.js";
import { readTypedJson } from "./typed-json.js";

/** A folder of plain files, with its settings and the clock that dates what is added to it. */
export interface Workspace {
  readonly root: string;
  readonly settings: Settings;
  readonly now: () => Date;
}

export interface WorkspaceOptions {
  now?: () => Date;
}

export const SETTINGS_FILE = "doclift.json";
const FOLDERS = ["analyses", "artifacts", "audits", "corpus", "task-banks"];

/** Whether the folder has a doclift.json. */
export function isWorkspace(folder: string): boolean {
  return existsSync(join(folder, SETTINGS_FILE));
}

export function openWorkspace(folder: string, { now = () => new Date() }: WorkspaceOptions = {}): Workspace {
  const root = resolve(folder);
  if (!isWorkspace(root)) {
    throw new InputError(
      `${root} is not a workspace: it has no ${SETTINGS_FILE}. Run "doclift init" there, or name one with -C DIR.`,
    );
  }
  const path = join(root, SETTINGS_FILE);
  return { root, settings: parseRecord(settingsSchema, readTypedJson(path), path), now };
}

/** Makes a workspace, or opens the one that is there. Git's files gain the rules that they lack, and no other is changed. */
export function initWorkspace(folder: string, options: WorkspaceOptions = {}): Workspace {
  if (!isWorkspace(folder)) {
    for (const name of FOLDERS) mkdirSync(join(folder, name), { recursive: true });
    addGitRules(folder);
    const { title, guard } = settingsSchema.parse({});
    writeFileAtomic(join(folder, SETTINGS_FILE), `${toJson({ format: FORMAT, title, guard }, 2)}\n`);
  }
  return openWorkspace(folder, options);
}

/** As `initWorkspace`, but a workspace that is there gains git's rules too. `extended` names the files that gained some. */
export function setUpWorkspace(folder: string): { root: string; created: boolean; extended: string[] } {
  const created = !isWorkspace(folder);
  const extended = existsSync(folder) ? addGitRules(folder) : [];
  return { root: initWorkspace(folder).root, created, extended };
}

/** A path in the folder of things that can be deleted and rebuilt. */
export function cachePath(workspace: Workspace, ...parts: string[]): string {
  return join(workspace.root, ".doclift", ...parts);
}
