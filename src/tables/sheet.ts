// Sheets that people fill in and hand back.
import { extname } from "node:path";
import { windows1252toString } from "@exodus/bytes/single-byte.js";
import { toCsv, unguarded } from "../util/csv.js";
import { InputError } from "../util/errors.js";
import { writeFileAtomic } from "../util/files.js";
import type { TableRow } from "./row.js";
import { readRows } from "./table.js";
import { toWorkbook, type WorkbookColumn } from "./workbook.js";

/** Excel holds 32,767 characters in a cell, and breaks the row on more. */
const MOST_CHARACTERS = 32_000;

/** Text that every spreadsheet can hold. */
function fit(given: string | null | undefined): string {
  const text = (given ?? "").replace(/[^\P{Cc}\n\r\t]/gu, "\uFFFD");
  if (text.length <= MOST_CHARACTERS) return text;
  return `${text.slice(0, MOST_CHARACTERS).toWellFormed()}\n[cut to fit a spreadsheet; the desk shows it all]`;
}

/** What a spreadsheet makes of UTF-8 text when it takes the file for windows-1252. */
const garbled = (text: string): string => windows1252toString(Buffer.from(text));

/** How an id may come back: the reader trims it, and some spreadsheets keep the apostrophe that guards a leading =. */
function spellingsOf(id: string): string[] {
  return [fit(id), garbled(id)].flatMap((text) => [text, `'${text}`]).map((text) => text.trim().normalize("NFC"));
}

/** Text as it comes back from a sheet, whatever saved that. */
export const asFilled = (text: string): string => fit(text).replace(/\r\n?/g, "\n").trim().normalize("NFC");

/** What stands in a column that people fill in; undefined where they deleted the column. */
export function filledIn(row: TableRow, column: string): string | undefined {
  return row.values.has(column) ? unguarded(row.text(column)).replace(/\r\n?/g, "\n") : undefined;
}

interface Filled {
  /** The first column, and the ids that were written in it. */
  id: string;
  ids: readonly string[];
  /** The one other column that must be there. */
  verdict: string;
  optional: readonly string[];
}

/** The rows of a filled sheet, however it was saved, each with its id as that was written. */
export async function readFilled(path: string, { id, ids, verdict, optional }: Filled): Promise<[string, TableRow][]> {
  const spellings = new Map([
    ...ids.flatMap((each) => spellingsOf(each).map((typed) => [typed, each] as const)),
    ...ids.map((each) => [each, each] as const),
  ]);
  const rows = await readRows(path, {
    required: [id, verdict],
    optional,
    written: spellings,
    aliases: { [id]: [garbled(`\uFEFF${id}`)] },
  });
  return rows.map((row) => [
    spellings.get(row.values.get(id) ?? "") ?? spellings.get(row.text(id)) ?? row.text(id),
    row,
  ]);
}

function csvOf(names: string[], rows: string[][]): string {
  const records = rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));
  const csv = toCsv(names, records);
  // Without the mark, Excel reads UTF-8 as a local code page and would spoil the ids.
  return /\P{ASCII}/u.test(csv) ? `\uFEFF${csv}` : csv;
}

export function checkSheetName(path: string): void {
  const extension = extname(path).toLowerCase();
  if ([".xls", ".ods", ".tsv", ".json", ".jsonl"].includes(extension)) {
    throw new InputError(`A sheet is not written as ${extension}. Name a .csv or .xlsx file.`);
  }
}

/** A workbook needs no guard, but may have been saved from a CSV. So an apostrophe that looks like one gets another. */
const keepApostrophe = (text: string): string => (unguarded(text) === text ? text : `'${text}`);

/** Writes xlsx or CSV, by the file's name. */
export async function saveSheet(
  path: string,
  title: string,
  columns: readonly WorkbookColumn[],
  cells: readonly (string | null | undefined)[][],
): Promise<void> {
  const names = columns.map(({ name }) => name);
  const isWorkbook = extname(path).toLowerCase() === ".xlsx";
  const rows = cells.map((row) =>
    row.map(fit).map((text, at) => (isWorkbook && columns[at]?.isReadBack ? keepApostrophe(text) : text)),
  );
  writeFileAtomic(path, isWorkbook ? await toWorkbook(title, columns, rows) : csvOf(names, rows));
}
