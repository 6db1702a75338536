import * as fs from "node:fs";
import { dirname } from "node:path";
import type { z } from "zod";
import { parseJson, toJson, writeFileAtomic } from "../util/files.js";
import { parseRecord } from "./format.js";
import { withoutOverlongReplies } from "./overlong.js";

const NEWLINE = 0x0a;
const CHUNK_BYTES = 1 << 20;
/** The snapshot cannot load a longer line as it stands. */
export const LONGEST_LINE_BYTES = 32 << 20;

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** The lines of a JSONL file, less a torn last one: a write that never finished was never acknowledged. */
export function* wholeLines(path: string): Generator<string> {
  const file = fs.openSync(path, "r");
  try {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    let rest: Buffer[] = [];
    for (let size = fs.readSync(file, chunk); size > 0; size = fs.readSync(file, chunk)) {
      const end = chunk.lastIndexOf(NEWLINE, size - 1);
      if (end >= 0) {
        const text = Buffer.concat([...rest, chunk.subarray(0, end)]).toString();
        rest = [];
        yield* text.split("\n");
      }
      rest.push(Buffer.from(chunk.subarray(end + 1, size)));
    }
    const last = Buffer.concat(rest).toString();
    if (isJson(last)) yield last;
  } finally {
    fs.closeSync(file);
  }
}

export function* readLines<S extends z.ZodType>(path: string, schema: S): Generator<z.output<S>> {
  let number = 0;
  for (const line of wholeLines(path)) {
    const where = `${path}, line ${++number}`;
    if (line.trim() === "") continue;
    const record = parseJson(line, where);
    const isLong = line.length > CHUNK_BYTES && Buffer.byteLength(line) > LONGEST_LINE_BYTES;
    yield parseRecord(schema, isLong ? withoutOverlongReplies(record) : record, where);
  }
}

function* encode<S extends z.ZodType>(path: string, schema: S, records: Iterable<z.input<S>>): Generator<string> {
  let batch = "";
  for (const record of records) {
    batch += `${toJson(parseRecord(schema, record, path))}\n`;
    if (batch.length < CHUNK_BYTES) continue;
    yield batch;
    batch = "";
  }
  yield batch;
}

/** Writes a JSONL file whole or not at all. */
export function writeLines<S extends z.ZodType>(path: string, schema: S, records: Iterable<z.input<S>>): void {
  writeFileAtomic(path, encode(path, schema, records));
}

/** Ends the file at a line end, so that the next record does not join a torn one. */
function mendTail(file: number, path: string): void {
  const { size } = fs.fstatSync(file);
  const last = Buffer.alloc(1);
  if (size === 0 || (fs.readSync(file, last, 0, 1, size - 1) === 1 && last[0] === NEWLINE)) return;
  const bytes = fs.readFileSync(path);
  const end = bytes.lastIndexOf(NEWLINE) + 1;
  if (isJson(bytes.toString("utf8", end))) fs.writeFileSync(file, "\n");
  else fs.truncateSync(path, end);
}

/**
 * Appends records; hold the file's lock. They survive a killed process once this returns, and with `durable`
 * (the default) a power cut too. A failed write, as on a full disk, is taken back.
 */
export function appendLines<S extends z.ZodType>(
  path: string,
  schema: S,
  records: Iterable<z.input<S>>,
  { durable = true }: { durable?: boolean } = {},
): void {
  const text = [...encode(path, schema, records)].join("");
  fs.mkdirSync(dirname(path), { recursive: true });
  const file = fs.openSync(path, "a+");
  try {
    mendTail(file, path);
    const { size } = fs.fstatSync(file);
    try {
      fs.writeFileSync(file, text);
      if (durable) fs.fsyncSync(file);
    } catch (error) {
      fs.truncateSync(path, size);
      throw error;
    }
  } finally {
    fs.closeSync(file);
  }
}

/** As `appendLines`, for records that belong together: a kill midway would leave some, so the file is replaced. */
export function appendAllOrNone<S extends z.ZodType>(path: string, schema: S, records: Iterable<z.input<S>>): void {
  const kept = fs.existsSync(path) ? [...wholeLines(path)].map((line) => `${line}\n`).join("") : "";
  writeFileAtomic(path, [kept, ...encode(path, schema, records)]);
}
