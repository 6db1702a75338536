import stringWidth from "string-width";

/** What stands in a table where a value is undefined. */
export const NONE = "–";

export function fixed(value: number | null | undefined, digits = 1): string {
  if (value === null || value === undefined || !Number.isFinite(value)) return NONE;
  const text = value.toFixed(digits);
  return Number(text) === 0 ? text.replace("-", "") : text;
}

export function percent(share: number | null | undefined, digits = 1): string {
  return share === null || share === undefined || !Number.isFinite(share) ? NONE : `${fixed(100 * share, digits)}%`;
}

/** "1 cell", "6,196 cells". */
export function count(n: number, singular: string, plural = `${singular}s`): string {
  return `${n.toLocaleString("en-US")} ${n === 1 ? singular : plural}`;
}

/** One line of at most `length` characters. */
export function excerpt(text: string, length: number): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length <= length ? line : `${line.slice(0, length - 1).toWellFormed()}…`;
}

/** The last `length` characters at most. A reply gives its answer last. */
export function ending(text: string, length: number): string {
  return text.length <= length ? text : `…${text.slice(1 - length).toWellFormed()}`;
}

const NUMERIC = /^([-+−]?[\d.,/]+%?|–|)$/;

/** Aligns rows for a terminal, with columns of numbers to the right. */
export function textTable(header: string[], rows: string[][]): string {
  const lines = [header, ...rows].map((row) => row.map((value) => value.replace(/[\n\r\t]+/g, " ")));
  const columns = header.map((_, at) => ({
    width: lines.reduce((most, row) => Math.max(most, stringWidth(row[at] ?? "")), 0),
    right: rows.every((row) => NUMERIC.test(row[at] ?? "")),
  }));
  const align = (row: string[]): string =>
    columns
      .map(({ width, right }, at) => {
        const value = row[at] ?? "";
        const gap = " ".repeat(width - stringWidth(value));
        return right ? gap + value : value + gap;
      })
      .join("  ")
      .trimEnd();
  const [top = "", ...body] = lines.map(align);
  return [top, columns.map(({ width }) => "─".repeat(width)).join("  "), ...body].join("\n");
}

/** A pattern that matches just this text. */
export const escapeRegExp = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
