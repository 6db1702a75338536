import type { TableRow } from "./row.js";
import { parseNumber } from "./values.js";

/** 1234 in one country and 1.234 in another, with either mark. */
const EITHER = /^[-+]?[1-9]\d{0,2}([.,])\d{3}$/;

/** The decimal mark that a number gives away, as "3,25" and "1.234.567" both do the comma. */
function decimalMark(text: string): string | undefined {
  const marks: string[] = text.match(/[.,]/g) ?? [];
  const last = marks.at(-1);
  if (!last || EITHER.test(text) || parseNumber(text) === undefined) return undefined;
  if (marks.indexOf(last) === marks.length - 1) return last;
  return last === "." ? "," : ".";
}

/** A column's numbers, row by row. Its other values settle whether "12.500" has a thousands or a decimal mark. */
export function numbersIn(rows: readonly TableRow[], column: string): (number | undefined)[] {
  const texts = rows.map((row) => row.text(column));
  const marks = new Set(texts.flatMap((text) => decimalMark(text) ?? []));
  // With no other sign, a column in which every number has three places after a point has decimals.
  const fallback = marks.size === 0 && !texts.some((text) => /^[-+]?\d+$/.test(text)) ? "." : undefined;
  return rows.map((row, at) => {
    const text = texts[at] as string;
    const mark = EITHER.exec(text)?.[1];
    if (mark === undefined) return row.numeric(column);
    if (marks.size === 1 || mark === fallback)
      return Number(text.replace(mark, marks.has(mark) || mark === fallback ? "." : ""));
    const [whole, fraction] = [text.replace(mark, ""), text.replace(mark, ".")];
    return row.refuse(
      column,
      `That could be ${whole} or ${fraction}. Write ${whole}, or ${fraction}0 for the fraction.`,
    );
  });
}
