// What lets git carry a workspace: rules for its files, and names that two clones never both choose.
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { listFolder } from "../util/files.js";
import { hashOf } from "../util/hash.js";

const STORED = [
  "doclift.json",
  "analyses/**",
  "artifacts/**",
  "audits/**",
  "corpus/**",
  "reports/**",
  "scorecards/**",
  "task-banks/**",
];
const MERGE_RULES = ["/artifacts/_contracts/**/*.jsonl merge=union", "/task-banks/*.reviews.jsonl merge=union"];

interface Rules {
  file: string;
  why: string;
  lines: string[];
  /** One line that does for all of them, where the file is ours. It would change the rest of a repository. */
  sweeping?: string;
}

const RULES: Rules[] = [
  { file: ".gitignore", why: "doclift rebuilds these when needed.", lines: [".doclift/", ".reports.*/"] },
  { file: ".gitignore", why: "Prompts and replies on their way. Scans store the answers.", lines: ["/exchange/"] },
  {
    file: ".gitattributes",
    why: "doclift cites stored files by hash, so git must not change their line ends.",
    lines: STORED.map((path) => `/${path} -text`),
    sweeping: "* -text",
  },
  {
    file: ".gitattributes",
    why: "These only grow, so a merge keeps the lines of both sides.",
    lines: MERGE_RULES,
  },
];

/** Appends the rules that the folder's git files lack, and returns the names of those that gained some. */
export function addGitRules(folder: string): string[] {
  const changed = new Set<string>();
  for (const { file, why, lines, sweeping } of RULES) {
    const path = join(folder, file);
    const text = existsSync(path) ? readFileSync(path, "utf8") : undefined;
    const held = (text ?? "").split("\n").map((line) => line.trim());
    if (sweeping && held.includes(sweeping)) continue;
    const missing = sweeping && text === undefined ? [sweeping] : lines.filter((line) => !held.includes(line));
    if (missing.length === 0) continue;
    const gap = !text || text.endsWith("\n") ? [] : [""];
    appendFileSync(path, [...gap, `# ${why}`, ...missing, ""].join(text?.includes("\r\n") ? "\r\n" : "\n"));
    changed.add(file);
  }
  return [...changed];
}

function isInGit(folder: string): boolean {
  return existsSync(join(folder, ".git")) || (dirname(folder) !== folder && isInGit(dirname(folder)));
}

/**
 * Whether the last commit holds our rules for merging. Until someone commits them, ids and file names stay plain, as
 * programs written against the first release expect.
 */
export function isShared(root: string): boolean {
  if (!isInGit(root)) return false;
  const { status, stdout } = spawnSync("git", ["-C", root, "cat-file", "blob", "HEAD:./.gitattributes"]);
  return status === 0 && MERGE_RULES.some((rule) => stdout.includes(rule));
}

/** An id that counts up. In a shared workspace another clone may reach the same number, so a hash of the content follows it. */
export function numberedId(root: string, number: number, content: unknown): string {
  return String(number).padStart(4, "0") + (isShared(root) ? `-${hashOf(content).slice(0, 6)}` : "");
}

/** A numbered id less its hash, as people type it. */
export const shortId = (id: string): string => id.replace(/(?<=\d{4})-[0-9a-f]{6}$/, "");

const COPY = /(?<=.)\.by-[\w-]+(?=\.json$)/;

/** The name of the record that a file is a copy of: `scan.json` for `scan.by-TAG.json`. */
export const recordName = (name: string): string => name.replace(COPY, "");

/**
 * Where to store a record that is written once. Two clones may both write it, differing only in when and where they
 * did, so in a shared workspace each has a copy of its own. `order` decides which stands after a merge.
 */
export function newCopy(root: string, path: string, record: object, order = ""): string {
  return isShared(root) ? path.replace(/\.json$/, `.by-${order}${hashOf(record).slice(0, 8)}.json`) : path;
}

/** Of a folder's sorted names, those that are not a further copy of a record. */
export function standingNames(names: readonly string[]): string[] {
  const first = new Map<string, string>();
  for (const name of names) if (!first.has(recordName(name))) first.set(recordName(name), name);
  return [...first.values()];
}

/** The stored copies of a record, the one that stands first. */
export function copiesOf(path: string): string[] {
  const names = listFolder(dirname(path)).filter((name) => recordName(name) === basename(path));
  return names.map((name) => join(dirname(path), name));
}

/** The copy that stands; `path` itself where there is none. */
export const standingCopy = (path: string): string => copiesOf(path)[0] ?? path;
