import type { Cell, Condition } from "../records/cell.js";
import { FORMAT } from "../records/format.js";
import type { TableRow } from "../tables/row.js";
import { isMissing, keyword, parseBoolean } from "../tables/values.js";
import { compareText } from "../util/hash.js";
import { FIELDS, type Mapping } from "./fields.js";

const MAX_NAME_LENGTH = 2000;
const MAX_REPLICATE = 2 ** 31 - 1;

const CONDITIONS = new Map<string, Condition>([
  ["closed", "closed"],
  ["closedbook", "closed"],
  ["open", "open"],
  ["openbook", "open"],
]);

export function parseCondition(text: string): Condition | undefined {
  return CONDITIONS.get(text) ?? CONDITIONS.get(keyword(text));
}

/** A row's values under the names of the fields. A column that `--map` or `--set` displaces is kept as `source_NAME`. */
export function applyMapping(
  values: ReadonlyMap<string, string>,
  { columns, constants }: Mapping,
): Map<string, string> {
  const mapped = new Map(values);
  const sources = [...columns.values()];
  for (const column of sources) if (!FIELDS.includes(column)) mapped.delete(column);
  function put(field: string, value: string): void {
    const own = values.get(field);
    if (own !== undefined && !sources.includes(field)) mapped.set(`source_${field}`, own);
    mapped.set(field, value);
  }
  for (const [field, column] of columns) put(field, values.get(column) ?? "");
  for (const [field, value] of constants) put(field, value);
  return mapped;
}

function nameIn(row: TableRow, field: string): string {
  const name = row.text(field).toWellFormed();
  if (name === "") row.refuse(field, `Every row needs one: fill it in, or delete the row if it is not a result.`);
  if (name.length > MAX_NAME_LENGTH) row.refuse(field, `Use a name of at most ${MAX_NAME_LENGTH} characters.`);
  return name;
}

function replicateIn(row: TableRow): number {
  const replicate = row.numeric("replicate") ?? 1;
  const sound = Number.isInteger(replicate) && replicate >= 0 && replicate <= MAX_REPLICATE;
  return sound ? replicate : row.refuse("replicate", "Write a whole number such as 1, or leave it empty.");
}

/** Line ends are made alike, so that a file which passed through Windows gives the same cells. */
function textIn(row: TableRow, column: string): string | undefined {
  const text = row.values.get(column);
  return text?.trim() ? text.replaceAll("\r\n", "\n").toWellFormed() : undefined;
}

function labelIn(row: TableRow, column: string): string | undefined {
  const text = row.text(column).toWellFormed();
  return isMissing(text) ? undefined : text;
}

function attributesIn(row: TableRow): Record<string, string> | undefined {
  const entries: [string, string][] = [];
  for (const column of row.values.keys()) {
    // The schema would drop this key unseen.
    const name = column === "__proto__" ? "source___proto__" : column;
    const text = FIELDS.includes(column) ? undefined : textIn(row, column)?.trim();
    if (text !== undefined) entries.push([name.toWellFormed(), text]);
  }
  return entries.length > 0 ? Object.fromEntries(entries.sort(([a], [b]) => compareText(a, b))) : undefined;
}

/** The cell for a row whose columns have the names of the fields. */
export function cellFrom(row: TableRow, scan: string): Cell {
  const given = labelIn(row, "error");
  const error = given === undefined || parseBoolean(given) === false ? undefined : textIn(row, "error");
  const passed = error === undefined ? row.boolean("passed") : undefined;
  return {
    format: FORMAT,
    scan,
    api: nameIn(row, "api"),
    task: nameIn(row, "task"),
    model: nameIn(row, "model"),
    condition: parseCondition(row.text("condition")) ?? row.refuse("condition", "Write closed or open."),
    replicate: replicateIn(row),
    outcome: passed === undefined ? "invalid" : passed ? "pass" : "fail",
    kind: labelIn(row, "kind")?.toLowerCase(),
    template: labelIn(row, "template"),
    question: textIn(row, "question"),
    expected: textIn(row, "expected"),
    answer: textIn(row, "answer"),
    doc: textIn(row, "doc"),
    error,
    attributes: attributesIn(row),
  };
}
