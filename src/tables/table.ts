import { InputError } from "../util/errors.js";
import { count } from "../util/text.js";
import { collect, openBytes, type Peeked, peek, startsWith } from "./bytes.js";
import type { Wanted } from "./columns.js";
import { type JsonItem, jsonItems, looksLikeJson } from "./json.js";
import { jsonRows } from "./json-rows.js";
import { LIMITS } from "./limits.js";
import type { TableRow } from "./row.js";
import { decodeText } from "./text.js";
import { xlsxRows } from "./xlsx.js";

/** How much text is searched for the header. */
const HEAD_LENGTH = 1 << 16;

/** A file, recognised by its content and not by its name. */
export type Content =
  | { kind: "zip"; bytes: Buffer }
  | { kind: "json"; items: AsyncGenerator<JsonItem[]> }
  | { kind: "delimited"; text: Peeked<string> };

export async function openContent(path: string): Promise<Content> {
  const bytes = await openBytes(path);
  if (startsWith(bytes.head, "504b0304")) return { kind: "zip", bytes: Buffer.concat(await collect(path, bytes.all)) };
  const text = await peek(decodeText(path, bytes), HEAD_LENGTH, (parts) => parts.join(""));
  return looksLikeJson(text.head) ? { kind: "json", items: jsonItems(path, text) } : { kind: "delimited", text };
}

/** The rows of a file that is already open, a batch at a time. */
export async function* tableBatches(path: string, content: Content, wanted: Wanted): AsyncGenerator<TableRow[]> {
  if (content.kind === "zip") yield await xlsxRows(path, content.bytes, wanted);
  else if (content.kind === "json") yield* jsonRows(path, content.items, wanted);
  else yield* (await import("./delimited.js")).delimitedRows(path, content.text, wanted);
}

export function checkRowCount(path: string, rows: number): void {
  if (rows > LIMITS.rows) {
    throw new InputError(`${path} goes past the limit of ${count(LIMITS.rows, "row")}. Split it into smaller parts.`);
  }
}

/** Streams the rows of CSV, TSV, xlsx, JSON or JSONL, gzipped or not, as people and spreadsheets save them. */
async function* readTable(path: string, wanted: Wanted): AsyncGenerator<TableRow> {
  let rows = 0;
  for await (const batch of tableBatches(path, await openContent(path), wanted)) {
    rows += batch.length;
    checkRowCount(path, rows);
    yield* batch;
  }
}

/** Every row at once, for tables that are small by nature. */
export async function readRows(path: string, wanted: Wanted): Promise<TableRow[]> {
  const rows: TableRow[] = [];
  for await (const row of readTable(path, wanted)) rows.push(row);
  return rows;
}
