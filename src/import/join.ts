import type { TableRow } from "../tables/row.js";
import { keyword, parseBoolean, parseNumber } from "../tables/values.js";
import { InputError, listSome } from "../util/errors.js";
import { parseCondition } from "./cells.js";

export interface SideTable {
  path: string;
  columns: string[];
  rows: TableRow[];
}

/** A side table, ready to be matched against one file of results. */
export interface Join {
  path: string;
  /** The columns that both have, and those that only the side table has. */
  on: string[];
  adds: string[];
  find(value: (column: string) => string): TableRow | undefined;
}

/** "Open-book" in one table matches "open" in the other. */
function keyPart(column: string, text: string): unknown {
  if (column === "condition") return parseCondition(text) ?? text;
  if (column === "replicate") return text === "" ? 1 : (parseNumber(text) ?? text);
  if (column === "passed") return parseBoolean(text) ?? text;
  if (column === "kind") return text.toLowerCase();
  return text.replaceAll("\r\n", "\n");
}

/** `columns` are those of the results, under the spelling that `find` will be asked for. */
export function makeJoin(side: SideTable, results: string, columns: readonly string[]): Join {
  const partner = (own: string): string | undefined =>
    columns.find((column) => column === own) ?? columns.find((column) => keyword(column) === keyword(own));
  const shared = side.columns.filter((own) => partner(own) !== undefined);
  if (shared.length === 0) {
    throw new InputError(
      `${side.path} (${listSome(side.columns)}) has no column in common with ${results} (${listSome(columns)}), so their rows cannot be matched. Give the column to match on the same name in both.`,
    );
  }
  const on = shared.map((own) => partner(own) as string);
  const adds = side.columns.filter((own) => !shared.includes(own));
  const keyOf = (texts: string[]): string => JSON.stringify(on.map((column, at) => keyPart(column, texts[at] ?? "")));
  const index = new Map<string, TableRow>();
  for (const row of side.rows) {
    const key = keyOf(shared.map((own) => row.text(own)));
    const first = index.get(key) ?? row;
    const differing = adds.find((column) => first.text(column) !== row.text(column));
    if (differing) {
      throw row.error(
        `it has the same ${on.join(" and ")} as ${first.place} but another "${differing}", so a result could match either. Delete one, or add a column to both tables that tells them apart.`,
      );
    }
    index.set(key, first);
  }
  return { path: side.path, on, adds, find: (value) => index.get(keyOf(on.map(value))) };
}
