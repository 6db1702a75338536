import { isUtf8 } from "node:buffer";
import { type Node, type ParseError, parse, parseTree, printParseErrorCode } from "jsonc-parser";
import { InputError } from "../util/errors.js";
import { readBytes } from "../util/files.js";

const MAX_BYTES = 4 << 20;
const MAX_DEPTH = 64;

function decode(bytes: Buffer, path: string): string {
  if (bytes[0] === 0xff || (bytes[0] && bytes[1] === 0)) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  // windows-1252 agrees with Latin-1 outside this range.
  const text = bytes.toString("latin1");
  if (/[\x80-\x9f]/.test(text)) throw new InputError(`${path} is not in UTF-8. Save it as UTF-8.`);
  return text;
}

function repeatedKey(node: Node): Node | undefined {
  const keys = node.type === "object" ? (node.children ?? []).flatMap((entry) => entry.children?.[0] ?? []) : [];
  const seen = new Set<unknown>();
  return keys.find(({ value }) => seen.size === seen.add(value).size) ?? node.children?.map(repeatedKey).find(Boolean);
}

function isTooDeep(text: string): boolean {
  let depth = 0;
  for (const [token] of text.matchAll(/"(?:[^"\\\n]|\\.)*"|[[\]{}]/g)) {
    if (token.length === 1) depth += "[{".includes(token) ? 1 : -1;
    if (depth > MAX_DEPTH) return true;
  }
  return false;
}

/** A JSON file that a person typed: comments, trailing commas and Windows encodings pass, and a repeated key does not. */
export function readTypedJson(path: string): unknown {
  const bytes = readBytes(path);
  const text = bytes.length > MAX_BYTES ? undefined : decode(bytes, path);
  if (text === undefined || isTooDeep(text)) {
    throw new InputError(`${path} is larger than ${MAX_BYTES >> 20} MiB or nested deeper than ${MAX_DEPTH} levels.`);
  }
  const lineOf = (offset: number): string => `${path}, line ${text.slice(0, offset).split(/\r\n?|\n/).length}`;
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) {
    const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&");
    const advice = /^[“”'‘]/.test(text.slice(error.offset)) ? ' Put names and text in plain double quotes (").' : "";
    throw new InputError(`${lineOf(error.offset)}: not valid JSON (${cause.toLowerCase()}).${advice}`);
  }
  const repeated = tree && repeatedKey(tree);
  if (repeated) throw new InputError(`${lineOf(repeated.offset)}: "${repeated.value}" is given twice. Keep one.`);
  return parse(text, [], { allowTrailingComma: true });
}
