import { existsSync } from "node:fs";
import { distinct } from "../records/collections.js";
import { toCsv } from "../records/csv.js";
import { InputError } from "../records/errors.js";
import { writeFileAtomic } from "../records/files.js";
import { count } from "../records/text.js";
import { readRows } from "../tables/table.js";
import { keyword } from "../tables/values.js";
import type { Evidence } from "./records.js";
import { type RulingEntry, rulingHistory } from "./rulings.js";
import type { Audit } from "./store.js";

export interface SheetOptions {
  /** Add an imported table's other columns. */
  attributes?: boolean | undefined;
  /** Overwrite a file although it may hold rulings that were never recorded. */
  force?: boolean | undefined;
}

/** Excel holds 32,767 characters in a cell, and breaks the row on more. */
const MOST_CHARACTERS = 32_000;
const UNREACHABLE =
  "The docs were graded F as unreachable. Is that their fault (doc-failure) or ours (instrument-error)?";

/** The sheet's columns. None shows a stratum or another auditor's ruling. */
const COLUMNS: Record<string, (item: Evidence) => string | undefined> = {
  cell: (item) => item.id,
  ruling: () => "",
  cause: () => "",
  note: () => "",
  question: (item) => (item.subject === "unreachable" ? UNREACHABLE : item.question),
  expected: (item) => item.expected,
  answer: (item) => item.answer,
  extracted: (item) => item.extracted,
  reason: (item) => item.reason,
  doc: (item) => item.doc,
  closed_book: (item) =>
    item.closedBook
      .map((cell) => `${cell.model} #${cell.replicate} (${cell.outcome}): ${cell.answer ?? ""}`)
      .join("\n"),
  api: (item) => item.api,
  task: (item) => item.task,
  model: (item) => item.model,
};

function fit(text = ""): string {
  if (text.length <= MOST_CHARACTERS) return text;
  return `${text.slice(0, MOST_CHARACTERS).toWellFormed()}\n[cut to fit a spreadsheet; evidence.jsonl has it all]`;
}

function sheetColumns(items: readonly Evidence[], attributes: boolean | undefined): typeof COLUMNS {
  const names = attributes ? distinct(items.flatMap((item) => Object.keys(item.attributes ?? {}))) : [];
  const taken = Object.keys(COLUMNS).map(keyword);
  const extra = names.map((name) => [
    taken.includes(keyword(name)) ? `attributes.${name}` : name,
    (item: Evidence) => item.attributes?.[name],
  ]);
  return { ...COLUMNS, ...Object.fromEntries(extra) };
}

/** The ruled rows of a filled sheet, however it was saved. */
export async function readSheet(audit: Audit, path: string): Promise<RulingEntry[]> {
  const ids = audit.evidence.map(({ id }) => id);
  // The reader trims and normalises, and CSV guards a leading = with an apostrophe that some spreadsheets keep.
  const spellings = new Map([
    ...ids.flatMap((id) => [id, `'${id}`].map((typed) => [typed.trim().normalize("NFC"), id] as const)),
    ...ids.map((id) => [id, id] as const),
  ]);
  const rows = await readRows(path, { required: ["cell", "ruling"], optional: ["cause", "note"] });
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
  if (!existsSync(path)) return;
  const advice = "Give another --out, or --force to overwrite it.";
  const entries = await readSheet(audit, path).catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(`${path} exists and is not an audit sheet. ${advice}`) : error;
  });
  const recorded = new Set(rulingHistory(audit).map(({ cell, ruling }) => `${keyword(ruling ?? "")} ${cell}`));
  const unsaved = entries.filter(({ cell, ruling }) => !recorded.has(`${keyword(ruling ?? "")} ${cell}`));
  if (unsaved.length > 0) {
    throw new InputError(`${path} holds ${count(unsaved.length, "ruling")} not recorded in this audit. ${advice}`);
  }
}

/** Writes a sheet to rule in, and returns its number of rows. */
export async function writeSheet(audit: Audit, path: string, options: SheetOptions = {}): Promise<number> {
  if (!options.force) await refuseToLoseWork(audit, path);
  const columns = Object.entries(sheetColumns(audit.evidence, options.attributes));
  const rows = audit.evidence.map((item) => Object.fromEntries(columns.map(([name, of]) => [name, fit(of(item))])));
  const names = columns.map(([name]) => name);
  writeFileAtomic(path, toCsv(names, rows));
  return rows.length;
}
