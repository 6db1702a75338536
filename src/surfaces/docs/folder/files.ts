import { lstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { codeOf } from "../../../util/errors.js";
import { compareText } from "../../../util/hash.js";
import { LEAVES_FOLDER, Miss } from "../net/miss.js";

const ABSENT = ["ENOENT", "ENOTDIR", "ENAMETOOLONG", "ELOOP", "ERR_INVALID_ARG_VALUE"];

export interface Found {
  /** With every symbolic link resolved. */
  real: string;
  size: number;
  isFolder: boolean;
}

/** The system's own message holds the path. */
export const fileMiss = (error: unknown): Miss =>
  error instanceof Miss ? error : new Miss("failed", `it could not be read from the folder (${codeOf(error)})`);

function namesBelow(folder: string, path: string): string[] | undefined {
  const way = relative(folder, path);
  const names = way.split(sep);
  return names[0] === ".." || isAbsolute(way) ? undefined : names;
}

const isHidden = (name: string): boolean => name.startsWith(".") && name !== ".well-known";

/** Whether a path lies below a folder, and in nothing hidden there, once symbolic links are resolved. */
export function isOpenlyBelow(folder: string, path: string): boolean {
  const names = namesBelow(realpathSync.native(folder), realpathSync.native(path));
  return names?.every((name) => name !== "" && !name.startsWith(".")) ?? false;
}

/** The files that a site made of a folder has: none outside it, no hidden one, and none of a workspace within it. */
export class Files {
  readonly #root: string;
  readonly #workspace: string | undefined;

  /** Both are real paths. */
  constructor(root: string, workspace: string) {
    this.#root = root;
    this.#workspace = root !== workspace && namesBelow(root, workspace) ? workspace : undefined;
  }

  /** Throws a `Miss` where something is there and may not or cannot be read. */
  find(path: string): Found | undefined {
    const asked = join(this.#root, path);
    if (!namesBelow(this.#root, asked)) return undefined;
    try {
      // Most names that are tried are absent, and an error for each is slow.
      if (!lstatSync(asked, { throwIfNoEntry: false })) return undefined;
      const real = realpathSync.native(asked);
      const names = namesBelow(this.#root, real);
      if (!names) throw new Miss("refused", LEAVES_FOLDER);
      if (names.some(isHidden) || (this.#workspace && namesBelow(this.#workspace, real))) return undefined;
      const stats = statSync(real);
      // Reading a pipe or a device may never end.
      return stats.isFile() || stats.isDirectory() ? { real, size: stats.size, isFolder: !stats.isFile() } : undefined;
    } catch (error) {
      if (ABSENT.includes(codeOf(error) ?? "")) return undefined;
      throw fileMiss(error);
    }
  }

  /** Every file by its path, in order. What cannot be read comes with its `Miss`. */
  *walk(path = "", seen = new Set<string>()): Generator<[path: string, found: Found | Miss]> {
    let names: string[] = [];
    try {
      const found = this.find(path);
      if (!found || seen.has(found.real)) return;
      seen.add(found.real);
      if (found.isFolder) names = readdirSync(found.real);
      else yield [path, found];
    } catch (error) {
      yield [path, fileMiss(error)];
    }
    for (const name of names.sort(compareText)) {
      if (!name.startsWith(".") && name !== "node_modules") yield* this.walk(path ? `${path}/${name}` : name, seen);
    }
  }
}
