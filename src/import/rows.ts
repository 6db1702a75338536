import { statSync } from "node:fs";
import { InputError } from "../records/errors.js";
import type { Expected } from "../tables/columns.js";
import { checkColumns, nameColumns } from "../tables/columns.js";
import { TableRow } from "../tables/row.js";
import { openContent, readRows, tableBatches } from "../tables/table.js";
import { applyMapping } from "./cells.js";
import { FIELDS, type Mapping, mappingAdvice, neededColumns } from "./fields.js";
import { type Join, makeJoin, type SideTable } from "./join.js";

/** How one side table matched one file of results. */
export interface JoinReport {
  file: string;
  side: string;
  on: string[];
  adds: string[];
  matched: number;
}

function addColumns(columns: Set<string>, rows: readonly TableRow[]): Set<string> {
  for (const row of rows) for (const column of row.values.keys()) columns.add(column);
  return columns;
}

/** Every column of a file. Records in JSON may differ, so those are read to the end. */
async function columnsOf(path: string, expected: Expected): Promise<string[]> {
  if (statSync(path, { throwIfNoEntry: false })?.isFIFO()) {
    throw new InputError(`${path} is a pipe, and --join reads the results twice. Save them to a file first.`);
  }
  const content = await openContent(path);
  const columns = new Set<string>();
  for await (const rows of tableBatches(path, content, expected)) {
    if (addColumns(columns, rows).size > 0 && content.kind !== "json") break;
  }
  return [...columns];
}

async function readSide(path: string, known: readonly string[]): Promise<SideTable> {
  const rows = await readRows(path, { required: [], optional: known });
  if (rows.length === 0) throw new InputError(`${path} has no rows to join. Check the file.`);
  return { path, rows, columns: [...addColumns(new Set(), rows)] };
}

async function planJoins(
  path: string,
  sides: readonly string[],
  mapping: Mapping,
  expected: Expected,
): Promise<Join[]> {
  const columns = await columnsOf(path, { ...expected, required: [] });
  const joins: Join[] = [];
  if (columns.length === 0) return joins;
  for (const side of sides) {
    const mapped = [...mapping.columns].flatMap(([field, column]) => (columns.includes(column) ? [field] : []));
    const offered = [...new Set([...columns, ...mapped, ...mapping.constants.keys()])];
    const join = makeJoin(await readSide(side, [...offered, ...(expected.optional ?? [])]), path, offered);
    columns.push(...join.adds);
    joins.push(join);
  }
  checkColumns(path, nameColumns(columns, expected), expected);
  return joins;
}

/** The rows of one file of results, joined and mapped, so that their columns have the names of the fields. */
export async function* resultRows(
  path: string,
  mapping: Mapping,
  sides: readonly string[],
  reports: JoinReport[],
): AsyncGenerator<TableRow> {
  const needed = neededColumns(mapping);
  const expected = { required: needed, optional: [...needed, ...FIELDS], advice: mappingAdvice };
  const joins = sides.length > 0 ? await planJoins(path, sides, mapping, expected) : [];
  const matches = joins.map((join) => {
    const report = { file: path, side: join.path, on: join.on, adds: join.adds, matched: 0 };
    reports.push(report);
    return { join, report };
  });

  function complete(row: TableRow): TableRow {
    const values = new Map(row.values);
    const joined = new TableRow(row.path, row.number, row.place, values);
    const value = (column: string): string =>
      values.has(column)
        ? joined.text(column)
        : (mapping.constants.get(column) ?? joined.text(mapping.columns.get(column) ?? column));
    for (const { join, report } of matches) {
      const match = join.find(value);
      if (!match) continue;
      report.matched++;
      for (const column of join.adds) values.set(column, match.values.get(column) ?? "");
    }
    return new TableRow(row.path, row.number, row.place, applyMapping(values, mapping));
  }

  const plain = joins.length + mapping.columns.size + mapping.constants.size === 0;
  const required = needed.filter((column) => !joins.some(({ adds }) => adds.includes(column)));
  for await (const rows of tableBatches(path, await openContent(path), { ...expected, required })) {
    for (const row of rows) yield plain ? row : complete(row);
  }
}
