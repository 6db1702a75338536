import { stringify } from "csv-stringify/sync";

/** CSV in which text that looks like a formula stays text in a spreadsheet. Numbers are left as they are. */
export function toCsv(columns: readonly string[], rows: readonly Record<string, unknown>[]): string {
  return stringify([[...columns], ...rows.map((row) => columns.map((column) => row[column]))], {
    cast: {
      boolean: String,
      string: (text) => (/^[=+\-@\t\r＝＋－＠]/.test(text) ? `'${text}` : text),
    },
    quoted_match: /[\r\n]/,
  });
}
