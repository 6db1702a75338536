import { basename } from "node:path";
import { dedent } from "./prose.js";

/** A notebook's file. */
export interface NotebookFile {
  path: string;
  text: string;
}

const indentOf = (line: string): number => line.search(/\S/);

/** The line of the notebook's own file at which `error` arose, counted from 1. */
export function lineOf(error: unknown, { path }: NotebookFile): number | undefined {
  const name = basename(path);
  const frames = String((error as Error | null)?.stack ?? "").split("\n");
  const frame = frames.find((line) =>
    [name, encodeURI(name)].some((each) => line.includes(`/${each}`) || line.includes(`\\${each}`)),
  );
  const line = /:(\d+):\d+/.exec(frame ?? "")?.[1];
  return line === undefined ? undefined : Number(line);
}

/** The lines around one, numbered, with that one marked. */
export function linesAround({ text }: NotebookFile, line: number): string {
  const first = Math.max(1, line - 2);
  return text
    .split(/\r?\n/)
    .slice(first - 1, line + 2)
    .map((each, at) => `${first + at === line ? ">" : " "} ${String(first + at).padStart(3)}  ${each}`.trimEnd())
    .join("\n");
}

/** The last line of the statement that starts at `line`. It is judged by layout, so it suits formatted code. */
function endOfStatement(lines: string[], line: number): number {
  const indent = indentOf(lines[line - 1] ?? "");
  let inTemplate = false;
  for (let at = line - 1; at < lines.length; at++) {
    if ((lines[at]?.match(/(?<!\\)`/g) ?? []).length % 2 === 1) inTemplate = !inTemplate;
    const next = lines[at + 1] ?? "";
    const continues = indentOf(next) > indent || (indentOf(next) === indent && /^\s*[)\]}]/.test(next));
    if (!inTemplate && !continues) return at + 1;
  }
  return lines.length;
}

/** The line that holds a word, as a string or a key: within the statement at `line` if it can, else the nearest above. */
export function lineWithWord({ text }: NotebookFile, line: number, word: string): number {
  const lines = text.split(/\r?\n/).slice(0, endOfStatement(text.split(/\r?\n/), line));
  const holds = (each: string): boolean => [`"${word}"`, `'${word}'`, ` ${word}:`].some((form) => each.includes(form));
  const within = lines.findIndex((each, at) => at >= line - 1 && holds(each));
  return (within >= 0 ? within : lines.findLastIndex(holds)) + 1 || line;
}

/** Hands out a notebook's code in order: each call gives what is new, up to the end of the statement at `line`. */
export function codeReader({ text }: NotebookFile): (line: number) => string {
  const lines = text.split(/\r?\n/);
  let read = lines.findIndex((line) => /^\s*(async\s+)?run\b/.test(line)) + 1;
  return (line) => {
    const end = endOfStatement(lines, line);
    const fresh = lines.slice(read, end);
    read = Math.max(read, end);
    return dedent(["", ...fresh].join("\n")).trim();
  };
}
