import { fixed, NONE } from "../util/text.js";
import type { Inline, Table } from "./cells.js";

export interface Column<T> {
  /** The field that is shown, sorted and downloaded. */
  key: keyof T & string;
  label?: string;
  /** Decimal places. By default whole numbers have none, and small ones enough to tell them from 0. */
  digits?: number;
  /** What to show in place of the field. The download keeps the field itself. */
  format?: (row: T) => Inline;
}

export interface TableOptions<T> {
  caption?: string;
  /** By default, every field. */
  columns?: readonly ((keyof T & string) | Column<T>)[];
  /** The most rows on the page (default 100). The download has them all. */
  limit?: number;
  /** Offer a search box. */
  search?: boolean;
  /** Offer the rows as CSV (default true). */
  download?: boolean;
}

const DEFAULT_LIMIT = 100;
const MOST_CARRIED = 2000;

/** Enough decimal places to tell a column's values apart, the same for each so that they align. */
function digitsFor(values: unknown[]): number {
  const numbers = values.filter((value): value is number => Number.isFinite(value));
  if (numbers.every(Number.isInteger)) return 0;
  const largest = numbers.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return largest >= 10 ? 1 : Math.min(6, Math.max(3, 1 - Math.floor(Math.log10(largest))));
}

/** A number that is too small for its column's places, which must not read as 0. */
function tiny(value: unknown, digits: number): string | undefined {
  return typeof value === "number" && value !== 0 && Math.abs(value) < 10 ** -digits ? value.toPrecision(2) : undefined;
}

function plain(value: unknown, digits: number): Inline {
  if (value === null || value === undefined) return NONE;
  if (typeof value === "number") return fixed(value, digits);
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** A table of rows, which readers can sort and download. */
export function table<T extends object>(rows: readonly T[], options: TableOptions<T> = {}): Table {
  const wanted = options.columns ?? ([...new Set(rows.flatMap(Object.keys))] as (keyof T & string)[]);
  const columns = wanted.map((given) => {
    const { key, label = key, digits, format }: Column<T> = typeof given === "string" ? { key: given } : given;
    const values = rows.map((row) => row[key]).filter((value) => value !== null && value !== undefined);
    const places = digits ?? digitsFor(values);
    const numeric = values.every((value) => typeof value === "number");
    const usual = (row: T): Inline => (digits === undefined && tiny(row[key], places)) || plain(row[key], places);
    return { key, label, numeric, format: format ?? usual };
  });
  const { limit = DEFAULT_LIMIT } = options;
  const formatted = (some: readonly T[]): Inline[][] => some.map((row) => columns.map(({ format }) => format(row)));
  return {
    kind: "table",
    caption: options.caption,
    columns: columns.map(({ key, label, numeric }) => ({ key, label, numeric })),
    data: rows.map((row) => Object.fromEntries(columns.map(({ key }) => [key, row[key]]))),
    shown: formatted(rows.slice(0, limit)),
    spare: rows.length > MOST_CARRIED ? [] : formatted(rows.slice(limit)),
    search: options.search ?? false,
    download: options.download ?? true,
  };
}
