import { numbersIn } from "../tables/numbers.js";
import type { TableRow } from "../tables/row.js";
import { readRows } from "../tables/table.js";
import { parseNumber } from "../tables/values.js";
import { groupBy } from "../util/collections.js";
import { InputError, listSome } from "../util/errors.js";

export interface OutsideFame {
  /** The column that was read. */
  column: string;
  fame: Map<string, number>;
  /** The cohort's APIs that got no fame, and the file's names that match no API. */
  missing: string[];
  unmatched: string[];
}

function fameColumn(path: string, rows: TableRow[]): string {
  const columns = [...new Set(rows.flatMap((row) => [...row.values.keys()]))].filter((name) => name && name !== "api");
  if (columns.includes("fame")) return "fame";
  const numeric = columns.filter((name) => rows.some((row) => parseNumber(row.text(name)) !== undefined));
  const [only, other] = columns.length === 1 ? columns : numeric;
  if (only !== undefined && other === undefined) return only;
  const fault =
    only === undefined ? "has no column of numbers" : `has several columns of numbers: ${listSome(numeric)}`;
  throw new InputError(`${path} ${fault}. Name the one that holds each API's fame "fame".`);
}

/** Reads a table with a column `api`, and either `fame` or one other column of numbers, such as `stars`. */
export async function readFame(path: string, apis: readonly string[]): Promise<OutsideFame> {
  const rows = await readRows(path, { required: ["api"], optional: ["fame"], aliases: { api: ["name"] } });
  const column = fameColumn(path, rows);
  const exact = new Set(apis);
  const byLowerCase = groupBy(apis, (api) => api.toLowerCase());
  const fame = new Map<string, number>();
  const unmatched: string[] = [];
  const values = numbersIn(rows, column);
  for (const [at, row] of rows.entries()) {
    const name = row.text("api") || row.refuse("api", "Name the API, or delete the row.");
    const value = values[at];
    const [api, other] = exact.has(name) ? [name] : (byLowerCase.get(name.toLowerCase()) ?? []);
    if (api === undefined || other !== undefined) unmatched.push(name);
    else if (value !== undefined) {
      if ((fame.get(api) ?? value) !== value)
        throw row.error(`"${api}" already has the fame ${fame.get(api)}. Keep one row.`);
      fame.set(api, value);
    }
  }
  if (fame.size === 0) {
    throw new InputError(`${path} gives a fame to none of the APIs. Use their names here: ${listSome(apis, 5)}.`);
  }
  return { column, fame, missing: apis.filter((api) => !fame.has(api)), unmatched };
}
