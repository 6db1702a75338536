import type { Row } from "../snapshot/snapshot.js";
import { toCsv } from "../util/csv.js";
import { count, excerpt, textTable } from "../util/text.js";

const MOST_ROWS = 200;

function asText(value: unknown): string {
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

export function asTable(columns: string[], rows: Row[]): string {
  const shown = rows.slice(0, MOST_ROWS).map((row) => columns.map((name) => excerpt(asText(row[name] ?? ""), 80)));
  const cut = rows.length > MOST_ROWS ? `; the first ${MOST_ROWS} are shown, and --csv or --json prints all` : "";
  return `${textTable(columns, shown)}\n(${count(rows.length, "row")}${cut})`;
}

export const asCsv = (columns: string[], rows: Row[]): string => toCsv(columns, rows).slice(0, -1);
