import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { codeOf, InputError, listSome } from "../../util/errors.js";
import { hashFile } from "../../util/files.js";
import { compareText } from "../../util/hash.js";
import { rename } from "../../util/rename.js";
import { count } from "../../util/text.js";
import type { Emit } from "./emit.js";

/** Every file and link under `folder`, hidden ones and empty folders too, as paths from it. */
function leavesOf(folder: string, prefix = ""): string[] {
  return fs.readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
    const inner = entry.isDirectory() ? leavesOf(folder, `${prefix}${entry.name}/`) : [];
    return inner.length > 0 ? inner : [prefix + entry.name];
  });
}

/** What is at a path. A file in the place of one of its folders blocks it. */
function entryAt(path: string): fs.Stats | "blocked" | undefined {
  try {
    return fs.lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (codeOf(error) === "ENOTDIR") return "blocked";
    throw error;
  }
}

/** Copies the paths into the new folder, and returns those whose place is taken by something else. */
function carryOver(paths: string[], folder: string, fresh: string): string[] {
  return paths.filter((path) => {
    const [from, to] = [join(folder, path), join(fresh, path)];
    const [theirs, ours] = [fs.lstatSync(from), entryAt(to)];
    if (ours === "blocked") return true;
    if (!ours) {
      fs.cpSync(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
      return false;
    }
    if (theirs.isDirectory()) return false;
    return !(theirs.isFile() && ours.isFile() && hashFile(from) === hashFile(to));
  });
}

function refuse(folder: string, paths: string[]): never {
  throw new InputError(
    `The report would replace ${count(paths.length, "file")} in ${folder} that no manifest lists as doclift's: ${listSome(paths, 5)}. Nothing was changed. Move what you want to keep, delete the rest, and publish again.`,
  );
}

/**
 * Fills a hidden sibling of `folder` and then renames it into place, so that `folder` is never half-written. Of the
 * old folder only the `owned` files go. `fill` can list the others, which are kept. The caller holds a lock.
 */
export async function replaceFolder<T>(
  target: string,
  owned: () => ReadonlySet<string>,
  fill: (emit: Emit, foreign: () => string[]) => Promise<T>,
): Promise<T> {
  const folder = fs.existsSync(target) ? fs.realpathSync(target) : target;
  const sibling = (suffix: string): string => join(dirname(folder), `.${basename(folder)}.${suffix}`);
  const [fresh, old] = [sibling("new"), sibling("old")];
  const remove = (path: string): void => fs.rmSync(path, { recursive: true, force: true });
  // A build that was killed between its two renames left the last site aside.
  if (fs.existsSync(old) && !fs.existsSync(folder)) rename(old, folder);
  remove(fresh);
  remove(old);
  function foreign(): string[] {
    const ours = owned();
    return fs.existsSync(folder) ? leavesOf(folder).filter((path) => !ours.has(path)) : [];
  }
  try {
    const made = new Set<string>();
    const emit: Emit = (path, content) => {
      const file = join(fresh, path);
      if (!made.has(dirname(file))) fs.mkdirSync(dirname(file), { recursive: true });
      made.add(dirname(file));
      fs.writeFileSync(file, content, { flag: "wx" });
    };
    const result = await fill(emit, foreign);
    const inTheWay = carryOver(foreign(), folder, fresh);
    if (inTheWay.length > 0) refuse(folder, inTheWay.sort(compareText));
    if (fs.existsSync(folder)) rename(folder, old);
    rename(fresh, folder);
    remove(old);
    return result;
  } finally {
    remove(fresh);
  }
}
