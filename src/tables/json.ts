import { InputError, messageOf } from "../util/errors.js";
import { collect, type Peeked } from "./bytes.js";
import { fileTooLarge, LIMITS, rowTooLong } from "./limits.js";
import { countLineEnds } from "./text.js";

/** A whole JSON document, or the value on one line of JSONL. */
export interface JsonItem {
  value: unknown;
  line?: number;
}

export function looksLikeJson(head: string): boolean {
  return /^\s*(\[\s*[[\]{"]|\{\s*["}])/.test(head);
}

function stringEnd(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let slashes = 0;
    while (text[at - 1 - slashes] === "\\") slashes++;
    if (slashes % 2 === 0) return at + 1;
  }
  return text.length;
}

/**
 * Checks the nesting, turns Python's NaN and Infinity into null, and quotes whole numbers that a double would round,
 * so that two long ids stay two. Strings are stepped over.
 */
function prepare(text: string, where: string): string {
  const token = /["[\]{}]|NaN|-?Infinity|-?\d[\d.eE+-]*/g;
  let [prepared, copied, depth] = ["", 0, 0];
  for (let found = token.exec(text); found; found = token.exec(text)) {
    const [word] = found;
    if (word === '"') token.lastIndex = stringEnd(text, found.index);
    else if (word === "]" || word === "}") depth--;
    else if (word === "[" || word === "{") depth++;
    else if (/^(NaN|-?Infinity|-?\d{16,})$/.test(word) && !Number.isSafeInteger(Number(word))) {
      prepared += text.slice(copied, found.index) + (/\d/.test(word) ? `"${word}"` : "null");
      copied = token.lastIndex;
    }
    if (depth > LIMITS.nesting) {
      throw new InputError(`${where} is nested deeper than the limit of ${LIMITS.nesting} levels. Flatten it.`);
    }
  }
  return prepared + text.slice(copied);
}

/** JSON as other tools write it. */
export function parseForeignJson(text: string, where: string): unknown {
  const prepared = prepare(text.replace(/^\uFEFF/, ""), where);
  try {
    return JSON.parse(prepared);
  } catch (error) {
    const position = /at position (\d+)/.exec(messageOf(error))?.[1];
    const multiline = position && prepared.includes("\n");
    const line = multiline ? `, line ${1 + countLineEnds(prepared.slice(0, Number(position)))}` : "";
    throw new InputError(`${where}${line}: this is not valid JSON (${messageOf(error)}). Mend it, or export it again.`);
  }
}

/** JSONL starts with a line that closes the object it opens; a document on one line is then a file of one line. */
function isJsonLines(head: string): boolean {
  const [first = "", second] = head.trimStart().split(/[\r\n]+/, 2);
  if (!first.startsWith("{")) return false;
  if (second === undefined || /^\s*\{\s*"/.test(second)) return !/[[,:]\s*$/.test(first) || second === undefined;
  return /\}\s*$/.test(first) && !/^\s*[,\]}]/.test(second);
}

async function* jsonLines(path: string, chunks: AsyncIterable<string>): AsyncGenerator<JsonItem[]> {
  let [rest, line] = ["", 0];
  const parse = (text: string): JsonItem[] =>
    text.split(/\r\n?|\n/).flatMap((item) => {
      line++;
      return item.trim() === "" ? [] : [{ value: parseForeignJson(item, `${path}, line ${line}`), line }];
    });
  for await (const chunk of chunks) {
    const end = chunk.lastIndexOf("\n");
    if (end >= 0) yield parse((rest + chunk.slice(0, end)).replace(/\r$/, ""));
    rest = end >= 0 ? chunk.slice(end + 1) : rest + chunk;
    if (line > 0 && rest.length > LIMITS.rowBytes) throw rowTooLong(`${path}, line ${line + 1}`);
    if (rest.length > LIMITS.wholeBytes) throw fileTooLarge(path);
  }
  yield parse(rest);
}

/** The values in a JSON or JSONL file, a batch at a time. */
export async function* jsonItems(path: string, text: Peeked<string>): AsyncGenerator<JsonItem[]> {
  if (isJsonLines(text.head)) yield* jsonLines(path, text.all);
  else yield [{ value: parseForeignJson((await collect(path, text.all)).join(""), path) }];
}
