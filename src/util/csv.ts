import { stringify } from "csv-stringify/sync";

/** Text that already starts with apostrophes gets one more, so that the guard can be taken off again. */
const FORMULA = /^'*[=+\-@\t\r＝＋－＠]/;

/** Text as it was before `toCsv` guarded it. */
export const unguarded = (text: string): string => (text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text);

function inert(value: string): string {
  const text = value.replace(/[^\P{Cc}\t\n\r]/gu, "\uFFFD");
  return FORMULA.test(text) ? `'${text}` : text;
}

/** CSV with no control characters, in which text that looks like a formula stays text. Numbers are left as they are. */
export function toCsv(columns: readonly string[], rows: readonly Record<string, unknown>[]): string {
  return stringify([[...columns], ...rows.map((row) => columns.map((column) => row[column]))], {
    cast: { boolean: String, string: inert, object: (value) => inert(JSON.stringify(value)) },
    quoted_match: /[\r\n]/,
  });
}
