import { InputError } from "../util/errors.js";
import { count, excerpt } from "../util/text.js";
import { checkColumns, headerScore, nameColumns, type Wanted } from "./columns.js";
import { LIMITS } from "./limits.js";
import { TableRow } from "./row.js";

const isBlank = (cell: string): boolean => cell.trim() === "";

/** One line that starts with #, but for a number such as #12. */
const COMMENTED = /^#(?!\d+\b).*$/;

export interface Header {
  /** The position of its row, from 0. */
  at: number;
  cells: readonly string[];
  score: number;
}

/** The first row that names the most wanted columns; where none names any, the first that holds something. */
export function findHeader(rows: readonly (readonly string[])[], wanted: Wanted): Header | undefined {
  let best: Header | undefined;
  for (const [at, cells] of rows.slice(0, LIMITS.headerRow).entries()) {
    if (cells.every(isBlank) || (at === 0 && /^sep=/i.test(cells[0] ?? ""))) continue;
    const score = headerScore(cells, wanted);
    if (!best || score > best.score) best = { at, cells, score };
  }
  return best;
}

export function emptyFile(path: string): InputError {
  return new InputError(`${path} is empty. It needs a header row and a row for each record.`);
}

/** Turns the cells under a header into rows. It gives nothing for blank, ruled, comment and repeated header rows. */
export function rowMaker(
  path: string,
  header: Header,
  wanted: Wanted,
): (cells: readonly string[], number: number, place: string) => TableRow | undefined {
  const named = nameColumns(header.cells, wanted);
  const width = named.findLastIndex((name) => name !== "") + 1;
  checkColumns(path, named.slice(0, width), wanted);
  // A first column with no name holds the row numbers that R and pandas write.
  const names = named.slice(0, width).map((name, at) => name || (at === 0 ? "" : `column ${at + 1}`));
  const needed = Math.max(0, ...wanted.required.map((column) => names.indexOf(column) + 1));
  // No name starts with "# ", but a question or an answer may.
  const startsWithName = ["", ...wanted.required].includes(names[0] ?? "");
  const startsWithText = !startsWithName && wanted.optional?.includes(names[0] ?? "");
  const isFiller = (cells: readonly string[]): boolean =>
    cells.every((cell) => /^[\s\-=_]*$/.test(cell)) ||
    (cells.length < width && /^(#|```)/.test(cells[0] ?? "")) ||
    names.every((_, at) => cells[at]?.trim() === header.cells[at]?.trim());

  return (cells, number, place) => {
    if (isFiller(cells)) return undefined;
    const first = cells[0] ?? "";
    if (!startsWithText && COMMENTED.test(first) && !wanted.written?.has(first)) {
      if (startsWithName && /^#+(\s|$)/.test(first)) return undefined;
      const comment = startsWithName
        ? 'Write "# " with a space to comment the row out'
        : "Delete the row if it is a comment";
      throw new InputError(
        `${path}, ${place}: "${excerpt(first, 40)}" could be a comment or a value. ${comment}, or put another column first.`,
      );
    }
    if (cells.length < needed || (cells.length > width && !cells.slice(width).every(isBlank))) {
      const advice =
        cells.length < needed
          ? "Complete the row, or delete it if it is not data."
          : "Put quotes around a value that holds the separator, or name the extra column.";
      throw new InputError(`${path}, ${place}: it has ${count(cells.length, "value")} for ${width} columns. ${advice}`);
    }
    const values = new Map<string, string>();
    for (const [at, name] of names.entries()) if (name !== "") values.set(name, cells[at] ?? "");
    return new TableRow(path, number, place, values);
  };
}
