import { statSync } from "node:fs";
import { checkColumns, nameColumns, type Wanted } from "../tables/columns.js";
import { TableRow } from "../tables/row.js";
import { readRows, tableBatches } from "../tables/table.js";
import { InputError } from "../util/errors.js";
import { applyMapping, parseCondition } from "./cells.js";
import { FIELDS, type Mapping, mappingAdvice, neededColumns, REQUIRED_FIELDS } from "./fields.js";
import { type Join, makeJoin, type SideTable } from "./join.js";
import { openResults } from "./logs/open.js";
import { logRows } from "./logs/rows.js";

/** How one side table matched one file of results. */
export interface JoinReport {
  file: string;
  side: string;
  on: string[];
  adds: string[];
  matched: number;
  /** The closed-book rows among them that were not given the side table's `doc`. */
  withoutDoc: number;
}

/** What reading the files has to tell the user. */
export interface Remarks {
  joins: JoinReport[];
  warnings: string[];
}

interface Source {
  batches: AsyncIterable<TableRow[]>;
  /** What is still to be applied. A log's rows come mapped. */
  mapping: Mapping;
  /** Every row has the same columns. */
  regular: boolean;
}

const NO_MAPPING: Mapping = { columns: new Map(), constants: new Map() };

function wantedBy(mapping: Mapping): Required<Omit<Wanted, "aliases" | "standIns" | "written">> {
  const needed = neededColumns(mapping);
  return { required: needed, optional: [...needed, ...FIELDS], advice: mappingAdvice };
}

/** `elsewhere` says which columns the file need not have itself. */
async function openSource(
  path: string,
  mapping: Mapping,
  elsewhere: (column: string) => boolean,
  warn: (message: string) => void,
): Promise<Source> {
  const content = await openResults(path, warn);
  if (content.kind === "log") {
    const needed = REQUIRED_FIELDS.filter((field) => !elsewhere(field));
    return { batches: logRows(path, content.log, mapping, needed, warn), mapping: NO_MAPPING, regular: false };
  }
  const wanted = wantedBy(mapping);
  const required = wanted.required.filter((column) => !elsewhere(column));
  return { batches: tableBatches(path, content, { ...wanted, required }), mapping, regular: content.kind !== "json" };
}

function addColumns(columns: Set<string>, rows: readonly TableRow[]): Set<string> {
  for (const row of rows) for (const column of row.values.keys()) columns.add(column);
  return columns;
}

async function readSide(path: string, known: readonly string[]): Promise<SideTable> {
  const rows = await readRows(path, { required: [], optional: known });
  if (rows.length === 0) throw new InputError(`${path} has no rows to join. Check the file.`);
  return { path, rows, columns: [...addColumns(new Set(), rows)] };
}

/** Reads the results once for their columns, which decide what each side table is matched on. */
async function planJoins(path: string, sides: readonly string[], given: Mapping): Promise<Join[]> {
  if (statSync(path, { throwIfNoEntry: false })?.isFIFO()) {
    throw new InputError(`${path} is a pipe, and --join reads the results twice. Save them to a file first.`);
  }
  const { batches, mapping, regular } = await openSource(
    path,
    given,
    () => true,
    () => {},
  );
  const columns = new Set<string>();
  for await (const rows of batches) if (addColumns(columns, rows).size > 0 && regular) break;
  const joins: Join[] = [];
  if (columns.size === 0) return joins;
  const wanted = wantedBy(mapping);
  for (const side of sides) {
    const mapped = [...mapping.columns].flatMap(([field, column]) => (columns.has(column) ? [field] : []));
    const offered = [...new Set([...columns, ...mapped, ...mapping.constants.keys()])];
    const join = makeJoin(await readSide(side, [...offered, ...wanted.optional]), path, offered);
    for (const column of join.adds) columns.add(column);
    joins.push(join);
  }
  checkColumns(path, nameColumns([...columns], wanted), wanted);
  return joins;
}

/** A table of docs that is matched on such fields as the task alone describes the open-book prompt. */
function isBlindToCondition({ on }: Join, { columns }: Mapping): boolean {
  const fields = on.map((column) => [...columns].find(([, source]) => source === column)?.[0] ?? column);
  return fields.every((field) => field !== "condition" && FIELDS.includes(field));
}

function joinRow(row: TableRow, matches: { join: Join; report: JoinReport }[], mapping: Mapping): Map<string, string> {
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
    const doc = mapping.columns.get("doc") ?? "doc";
    if (!join.adds.includes(doc) || !isBlindToCondition(join, mapping)) continue;
    const condition =
      mapping.constants.get("condition") ?? joined.text(mapping.columns.get("condition") ?? "condition");
    if (parseCondition(condition) === "closed" && values.delete(doc)) report.withoutDoc++;
  }
  return values;
}

/** The rows of one file of results, joined and mapped, so that their columns have the names of the fields. */
export async function* resultRows(
  path: string,
  given: Mapping,
  sides: readonly string[],
  remarks: Remarks,
): AsyncGenerator<TableRow> {
  const joins = sides.length > 0 ? await planJoins(path, sides, given) : [];
  const matches = joins.map((join) => ({
    join,
    report: { file: path, side: join.path, on: join.on, adds: join.adds, matched: 0, withoutDoc: 0 },
  }));
  remarks.joins.push(...matches.map(({ report }) => report));
  const joined = (column: string): boolean => joins.some(({ adds }) => adds.includes(column));
  const { batches, mapping } = await openSource(path, given, joined, (warning) => remarks.warnings.push(warning));
  const plain = joins.length + mapping.columns.size + mapping.constants.size === 0;
  for await (const rows of batches) {
    for (const row of rows) {
      yield plain
        ? row
        : new TableRow(path, row.number, row.place, applyMapping(joinRow(row, matches, mapping), mapping));
    }
  }
}
