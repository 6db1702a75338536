import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { InputError } from "../util/errors.js";
import { isWorkspace } from "./workspace.js";

/** Within a workspace: its settings, and the kinds of file that it stores. A page or a sheet beside them is not one. */
const STORED =
  /^(doclift\.json$|corpus\/|(analyses|artifacts|audits|scorecards|task-banks)\/.*\.(jsonl?|ya?ml|m?[jt]s)$)/i;

function isStored(file: string): boolean {
  for (let folder = dirname(file); ; folder = dirname(folder)) {
    if (isWorkspace(folder) && STORED.test(relative(folder, file).replaceAll(sep, "/"))) return true;
    if (folder === join(folder, "..")) return false;
  }
}

interface Replaceable {
  /** The files that the command reads. */
  inputs?: readonly string[];
  /** What the command writes, where that can be told from its text. Nothing else is replaced. */
  only?: { what: string; pattern: RegExp };
}

/** Refuses a file named for output if writing it would lose something other than an earlier output. */
export function checkOutput(flag: string, path: string, { inputs = [], only }: Replaceable = {}): void {
  if (!existsSync(path)) return;
  const file = realpathSync.native(path);
  function refuse(what: string): never {
    throw new InputError(`${flag} would overwrite ${path}, which is ${what}. Name another file.`);
  }
  if (!statSync(file).isFile()) refuse("not a plain file");
  if (inputs.some((input) => existsSync(input) && realpathSync.native(input) === file)) refuse("an input");
  const text = only ? readFileSync(file, "utf8") : "";
  if (only && text !== "" && !only.pattern.test(text)) refuse(`not ${only.what}`);
  if (!only && isStored(file)) refuse("one of a workspace's own files");
}
