import { existsSync, statSync } from "node:fs";
import { checkSheetName, readFilled, saveSheet } from "../tables/sheet.js";
import { keyword } from "../tables/values.js";
import { InputError } from "../util/errors.js";
import { count } from "../util/text.js";
import { type Auditor, docketOf, type RulingEntry, readRulings } from "./rulings.js";
import { sheetColumns } from "./sheet-columns.js";
import type { Audit } from "./store.js";

export interface SheetOptions {
  /** Fill in this auditor's own rulings. An adjudicator gets only the disputed cells, with everyone's rulings. */
  auditor?: Auditor | undefined;
  /** Add an imported table's other columns. */
  attributes?: boolean | undefined;
  /** Overwrite a file although it may hold rulings that were never recorded. */
  force?: boolean | undefined;
}

/** The ruled rows of a filled sheet, however it was saved. */
export async function readSheet(audit: Audit, path: string): Promise<RulingEntry[]> {
  const ids = audit.evidence.map(({ id }) => id);
  const rows = await readFilled(path, { id: "cell", ids, verdict: "ruling", optional: ["cause", "note"] });
  return rows
    .filter(([, row]) => row.text("ruling") !== "")
    .map(([cell, row]) => ({
      cell,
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

/** Writes a sheet to rule in, as xlsx or CSV by the file's name, and returns its number of rows. */
export async function writeSheet(audit: Audit, path: string, options: SheetOptions = {}): Promise<number> {
  checkSheetName(path);
  if (!options.force) await refuseToLoseWork(audit, path);
  const docket = options.auditor && docketOf(audit, options.auditor);
  const columns = sheetColumns(audit, docket, options.attributes ?? false);
  const rows = (docket?.items ?? audit.evidence).map((item) => columns.map(({ of }) => of(item)));
  await saveSheet(path, "Rulings", columns, rows);
  return rows.length;
}
