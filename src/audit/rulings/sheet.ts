import { existsSync, statSync } from "node:fs";
import type { RulingRecord } from "../../records/ruling.js";
import { asFilled, checkSheetName, filledIn, readFilled, saveSheet } from "../../tables/sheet.js";
import { keyword } from "../../tables/values.js";
import { groupBy } from "../../util/collections.js";
import { InputError } from "../../util/errors.js";
import { count } from "../../util/text.js";
import type { Audit } from "../store.js";
import { type Auditor, docketOf, type RulingEntry, rulingHistory } from "./rulings.js";
import { sheetColumns } from "./sheet-columns.js";
import { causeWord } from "./vocabulary.js";

export interface SheetOptions {
  /** Fill in this auditor's own rulings. An adjudicator gets only the disputed cells, with everyone's rulings. */
  auditor?: Auditor | undefined;
  /** Add an imported table's other columns. */
  attributes?: boolean | undefined;
  /** Overwrite a file although it may hold rulings that were never recorded. */
  force?: boolean | undefined;
}

type FilledRow = RulingEntry & { ruling: string };

/** Every row in which something is filled in, and whether the sheet is an adjudicator's. */
async function filledRows(audit: Audit, path: string): Promise<{ rows: FilledRow[]; ofDisputes: boolean }> {
  const ids = audit.evidence.map(({ id }) => id);
  const rows = await readFilled(path, { id: "cell", ids, verdict: "ruling", optional: ["cause", "note", "revision"] });
  const filled = rows
    .map(([cell, row]) => ({
      cell,
      ruling: row.text("ruling"),
      cause: filledIn(row, "cause"),
      note: filledIn(row, "note"),
      where: row.where,
      origin: { from: "sheet" as const, mark: row.text("revision") },
    }))
    .filter(({ ruling, cause, note }) => ruling || cause || note);
  return { rows: filled, ofDisputes: rows.some(([, row]) => row.values.has("rulings")) };
}

/** The ruled rows of a filled sheet, however it was saved. */
export async function readSheet(audit: Audit, path: string): Promise<RulingEntry[]> {
  return (await filledRows(audit, path)).rows.filter(({ ruling }) => ruling !== "");
}

function unrecorded(rows: FilledRow[], lines: readonly RulingRecord[]): FilledRow[] {
  const history = groupBy(lines, ({ cell }) => cell);
  return rows.filter(
    ({ cell, ruling, cause, note }) =>
      !history
        .get(cell)
        ?.some(
          (line) =>
            keyword(line.ruling ?? "") === keyword(ruling) &&
            (!cause || causeWord(cause) === causeWord(line.cause ?? "")) &&
            (!note || asFilled(note) === asFilled(line.note)),
        ),
  );
}

async function refuseToLoseWork(audit: Audit, path: string): Promise<void> {
  if (!existsSync(path) || statSync(path).size === 0) return;
  const advice = "Give another --out, or --force to overwrite it.";
  const { rows, ofDisputes } = await filledRows(audit, path).catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(`${path} exists and is not an audit sheet. ${advice}`) : error;
  });
  // A sheet is one person's, so others' like rulings do not record it: least of all the side that an adjudicator takes.
  const lines = rulingHistory(audit).filter(({ role }) => !ofDisputes || role === "adjudicator");
  const unsaved = [...groupBy(lines, ({ auditor }) => auditor).values()]
    .map((own) => unrecorded(rows, own))
    .reduce((fewest, each) => (each.length < fewest.length ? each : fewest), rows);
  if (unsaved.length === 0) return;
  const first = unsaved[0]?.where?.slice(path.length + 2);
  throw new InputError(
    `${path} holds ${count(unsaved.length, "ruling")} not recorded in this audit, counting causes and notes (first in ${first}). ${advice}`,
  );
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
