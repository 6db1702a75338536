import { InputError } from "../util/errors.js";
import { isObject } from "../util/objects.js";
import { checkColumns, headerScore, missingColumns, nameColumns, type Wanted } from "./columns.js";
import type { JsonItem } from "./json.js";
import { TableRow } from "./row.js";

export function jsonText(value: unknown): string {
  if (value === null || value === undefined) return "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** The records of a document: a list, or the one list in a wrapper such as `{"results": [...]}`. */
function recordsIn(path: string, value: unknown, wanted: Wanted): unknown[] | undefined {
  if (Array.isArray(value)) return value;
  if (!isObject(value)) return undefined;
  const own = headerScore(Object.keys(value), wanted);
  const lists = Object.entries(value).filter(
    ([, list]) => Array.isArray(list) && isObject(list[0]) && headerScore(Object.keys(list[0]), wanted) > own,
  );
  if (lists.length > 1) {
    const names = lists.map(([name]) => `"${name}"`).join(" and ");
    throw new InputError(`${path} holds several tables, ${names}. Save the one that you mean as a file of its own.`);
  }
  return lists[0]?.[1] as unknown[] | undefined;
}

/** The rows of JSON or JSONL. Writers leave out empty values, so a column is missing only if no record has it. */
export async function* jsonRows(
  path: string,
  batches: AsyncIterable<JsonItem[]>,
  wanted: Wanted,
): AsyncGenerator<TableRow[]> {
  const seen = new Set<string>();
  let layout = { signature: "[]", names: [] as string[] };

  function makeRow(record: unknown, number: number, place: string): TableRow {
    if (!isObject(record)) {
      throw new InputError(`${path}, ${place}: this is not an object. Write each record as {"column": value, …}.`);
    }
    const signature = JSON.stringify(Object.keys(record));
    if (signature !== layout.signature) {
      layout = { signature, names: nameColumns(Object.keys(record), wanted) };
      checkColumns(`${path}, ${place}`, layout.names, { required: [] });
      for (const name of layout.names) seen.add(name);
      checkColumns(path, [...seen], { required: [] });
    }
    const texts = Object.values(record).map(jsonText);
    return new TableRow(path, number, place, new Map(layout.names.map((name, at) => [name, texts[at] ?? ""])));
  }

  // Rows are held back until every required column has been seen, so that a missing one is reported as such.
  let held: TableRow[] = [];
  for await (const items of batches) {
    const rows = items.flatMap(({ value, line = 1 }) => {
      const records = seen.size === 0 ? recordsIn(path, value, wanted) : undefined;
      return (
        records?.map((record, at) => makeRow(record, at + 1, `item ${at + 1}`)) ?? makeRow(value, line, `line ${line}`)
      );
    });
    held = held.concat(rows);
    if (missingColumns([...seen], wanted).length === 0) yield held.splice(0);
    else if (held.length > 10_000) break;
  }
  if (held.length > 0) checkColumns(path, [...seen], wanted);
}
