import { DEGRADE_FOLDER } from "../records/artifacts.js";
import { recordName, standingNames } from "../records/git.js";
import { fingerprint, listFolder } from "../util/files.js";
import type { TableSource } from "./source.js";
import { SOURCES } from "./tables.js";

type Watched = Pick<TableSource, "path">;

/** These fill no table, but a study reads them, so the hash on its page must cover them. */
const DEGRADE_TRIALS: Watched = { path: ["artifacts", DEGRADE_FOLDER, /\.json$/] };

function matches(step: string | RegExp | undefined, name: string): boolean {
  return typeof step === "string" ? step === recordName(name) : (step?.test(name) ?? false);
}

export function feeds(file: string, source: TableSource): boolean {
  const names = file.split("/");
  return names.length === source.path.length && names.every((name, at) => matches(source.path[at], name));
}

/** The fingerprint of every file behind the snapshot, by its path in the workspace. */
export function inventory(root: string): Record<string, string> {
  const files: Record<string, string> = {};
  function visit(folder: string, depth: number, sources: Watched[]): void {
    for (const name of standingNames(listFolder(`${root}/${folder}`))) {
      const live = sources.filter((source) => matches(source.path[depth], name));
      const deeper = live.filter((source) => source.path.length > depth + 1);
      const print = deeper.length < live.length ? fingerprint(`${root}/${folder}${name}`) : undefined;
      if (print) files[folder + name] = print;
      else if (deeper.length > 0) visit(`${folder}${name}/`, depth + 1, deeper);
    }
  }
  visit("", 0, [...SOURCES, DEGRADE_TRIALS]);
  return files;
}
