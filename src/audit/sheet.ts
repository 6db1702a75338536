import { existsSync, statSync } from "node:fs";
import { extname } from "node:path";
import { windows1252toString } from "@exodus/bytes/single-byte.js";
import { readRows } from "../tables/table.js";
import { keyword } from "../tables/values.js";
import { toCsv } from "../util/csv.js";
import { InputError } from "../util/errors.js";
import { writeFileAtomic } from "../util/files.js";
import { count } from "../util/text.js";
import { type Auditor, docketOf, type RulingEntry, readRulings } from "./rulings.js";
import { sheetColumns } from "./sheet-columns.js";
import type { Audit } from "./store.js";
import { toWorkbook } from "./workbook.js";

export interface SheetOptions {
  /** Fill in this auditor's own rulings. An adjudicator gets only the disputed cells, with everyone's rulings. */
  auditor?: Auditor | undefined;
  /** Add an imported table's other columns. */
  attributes?: boolean | undefined;
  /** Overwrite a file although it may hold rulings that were never recorded. */
  force?: boolean | undefined;
}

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

/** The ruled rows of a filled sheet, however it was saved. */
export async function readSheet(audit: Audit, path: string): Promise<RulingEntry[]> {
  const ids = audit.evidence.map(({ id }) => id);
  const spellings = new Map([
    ...ids.flatMap((id) => spellingsOf(id).map((typed) => [typed, id] as const)),
    ...ids.map((id) => [id, id] as const),
  ]);
  const aliases = { cell: [garbled("\uFEFFcell")] };
  const rows = await readRows(path, { required: ["cell", "ruling"], optional: ["cause", "note"], aliases });
  return rows
    .filter((row) => row.text("ruling") !== "")
    .map((row) => ({
      cell: spellings.get(row.values.get("cell") ?? "") ?? spellings.get(row.text("cell")) ?? row.text("cell"),
      ruling: row.text("ruling"),
      cause: row.text("cause"),
      note: row.text("note"),
      where: row.where,
    }));
}

async function refuseToLoseWork(audit: Audit, path: string): Promise<void> {
  if (!existsSync(path) || statSync(path).size === 0) return;
  const advice = "Give another --out, or --force to overwrite it.";
  const entries = await readSheet(audit, path).catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(`${path} exists and is not an audit sheet. ${advice}`) : error;
  });
  const recorded = new Set(readRulings(audit).map(({ cell, ruling }) => `${keyword(ruling ?? "")} ${cell}`));
  const unsaved = entries.filter(({ cell, ruling }) => !recorded.has(`${keyword(ruling ?? "")} ${cell}`));
  if (unsaved.length > 0) {
    throw new InputError(`${path} holds ${count(unsaved.length, "ruling")} not recorded in this audit. ${advice}`);
  }
}

function csvOf(names: string[], rows: string[][]): string {
  const records = rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));
  const csv = toCsv(names, records);
  // Without the mark, Excel reads UTF-8 as a local code page and would spoil the ids.
  return /\P{ASCII}/u.test(csv) ? `\uFEFF${csv}` : csv;
}

/** Writes a sheet to rule in, as xlsx or CSV by the file's name, and returns its number of rows. */
export async function writeSheet(audit: Audit, path: string, options: SheetOptions = {}): Promise<number> {
  const extension = extname(path).toLowerCase();
  if ([".xls", ".ods", ".tsv", ".json", ".jsonl"].includes(extension)) {
    throw new InputError(`A sheet is not written as ${extension}. Name a .csv or .xlsx file.`);
  }
  if (!options.force) await refuseToLoseWork(audit, path);
  const docket = options.auditor && docketOf(audit, options.auditor);
  const columns = sheetColumns(audit, docket, options.attributes ?? false);
  const rows = (docket?.items ?? audit.evidence).map((item) => columns.map(({ of }) => fit(of(item))));
  const names = columns.map(({ name }) => name);
  writeFileAtomic(path, extension === ".xlsx" ? await toWorkbook(columns, rows) : csvOf(names, rows));
  return rows.length;
}
