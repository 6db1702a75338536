import type { Workspace } from "../records/workspace.js";
import { checkRowCount } from "../tables/table.js";
import { distinct } from "../util/collections.js";
import { InputError } from "../util/errors.js";
import { type Progress, SILENT } from "../util/progress.js";
import { Batch } from "./batch.js";
import { cellFrom } from "./cells.js";
import { makeMapping } from "./fields.js";
import { type JoinReport, type Remarks, resultRows } from "./rows.js";
import { existingScan, storeBatch, type Target } from "./store.js";
import { supersededWarnings } from "./superseded.js";
import { Survey } from "./survey.js";

export interface ImportOptions {
  /** The column that holds a field, such as `{ api: "dataset" }`. */
  map?: Record<string, string>;
  /** One value for a field in every row, such as `{ condition: "open" }`. */
  set?: Record<string, string>;
  /** The scan to add to; `imported` by default. */
  scan?: string;
  /** Side tables whose columns are added, matched on the columns that both have. */
  join?: readonly string[];
  /** The results are made up, and every page must say so. */
  simulated?: boolean;
  progress?: Progress;
}

export interface ImportResult {
  scan: string;
  /** The distinct cells in the files given, and how many of them are invalid. */
  cells: number;
  invalid: number;
  /** How many of them the scan did not hold before. */
  added: number;
  /** Rows that repeat another exactly, and so count once. */
  repeats: number;
  apis: number;
  models: string[];
  attributes: string[];
  joins: JoinReport[];
  warnings: string[];
}

function joinWarnings(joins: JoinReport[]): string[] {
  return joins
    .filter(({ matched }) => matched === 0)
    .map(({ file, side, on }) => `No row of ${side} matches a row of ${file} on ${on.join(" and ")}.`);
}

/** Adds results made elsewhere to a scan: all the files, or none if any row is bad or conflicts with another. */
export async function importResults(
  workspace: Workspace,
  files: readonly string[],
  { map = {}, set = {}, scan = "imported", join = [], simulated = false, progress = SILENT }: ImportOptions = {},
): Promise<ImportResult> {
  const mapping = makeMapping(map, set);
  const target: Target = { id: scan.trim(), kind: simulated ? "simulation" : "import" };
  if (target.id === "") throw new InputError("The scan's name is empty. Give one with --scan NAME.");
  existingScan(workspace, target);
  const [batch, survey] = [new Batch(), new Survey()];
  const remarks: Remarks = { joins: [], warnings: [] };
  const { joins } = remarks;
  try {
    let rows = 0;
    for (const file of files) {
      const before = rows;
      for await (const row of resultRows(file, mapping, join, remarks)) {
        const cell = cellFrom(row, target.id);
        if (batch.add(cell, row.where)) survey.add(cell);
        checkRowCount("This import", ++rows);
        if (rows % 1000 === 0) progress.step("Reading rows", rows);
      }
      if (rows === before) {
        const advice = remarks.warnings.findLast((warning) => warning.startsWith(file));
        throw new InputError(`${file} holds no results. ${advice ?? "Check that it is the file you meant."}`);
      }
    }
    const added = await storeBatch(workspace, target, batch, progress);
    const warnings = [
      ...remarks.warnings,
      ...joinWarnings(joins),
      ...survey.warnings(),
      ...supersededWarnings(workspace, target, survey.apis),
    ];
    for (const warning of warnings) progress.warn(warning);
    const { cells, invalid } = survey;
    const names = { apis: survey.apis.size, models: distinct(survey.models), attributes: distinct(survey.attributes) };
    return { scan: target.id, cells, invalid, added, repeats: rows - cells, ...names, joins, warnings };
  } finally {
    batch.close();
  }
}
