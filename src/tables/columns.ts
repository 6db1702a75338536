import { didYouMean, InputError, listSome } from "../util/errors.js";
import { excerpt } from "../util/text.js";
import { LIMITS } from "./limits.js";
import { keyword } from "./values.js";

/** The columns that a caller looks for. They match in any case and spacing, and find the header under title rows. */
export interface Expected {
  required: readonly string[];
  optional?: readonly string[];
  /** Other names for a column, such as `{ api: ["name"] }`. They count only where its own name is absent. */
  aliases?: Readonly<Record<string, readonly string[]>>;
  /** Optional columns, of which any will do in place of a required one. */
  standIns?: Readonly<Record<string, readonly string[]>>;
  /** Values that the caller wrote itself. A row that starts with one is no comment. */
  written?: { has(value: string): boolean };
  /** The next step, for the message about missing columns. */
  advice?: (missing: string[]) => string;
}

/** Gives the expected columns the caller's spelling, and trims the others. */
export function nameColumns(header: readonly string[], expected: Expected): string[] {
  const names = header.map((name) => name.replace(/^\uFEFF/, "").trim());
  const keys = names.map(keyword);
  const wanted = new Set([...expected.required, ...(expected.optional ?? [])]);
  for (const column of wanted) {
    // Beside an exact match, a near one such as "Task #" is a column of its own.
    if (names.includes(column)) continue;
    const spellings = [column, ...(expected.aliases?.[column] ?? [])].map(keyword);
    const key = spellings.find((spelling) => spelling !== "" && keys.includes(spelling));
    for (const [at, name] of names.entries()) if (keys[at] === key && !wanted.has(name)) names[at] = column;
  }
  return names;
}

export function missingColumns(names: readonly string[], expected: Expected): string[] {
  return expected.required.filter(
    (column) => ![column, ...(expected.standIns?.[column] ?? [])].some((each) => names.includes(each)),
  );
}

/** How much a row looks like the header. Required columns outweigh all the optional ones. */
export function headerScore(cells: readonly string[], expected: Expected): number {
  if (cells.length > LIMITS.columns) return 0;
  const names = nameColumns(
    cells.map((cell) => (cell.length > 200 ? "" : cell)),
    expected,
  );
  const required = expected.required.length - missingColumns(names, expected).length;
  return LIMITS.columns * required + (expected.optional ?? []).filter((name) => names.includes(name)).length;
}

export function checkColumns(where: string, names: readonly string[], expected: Expected): void {
  if (names.length > LIMITS.columns) {
    throw new InputError(`${where} has more than the limit of ${LIMITS.columns} columns. Delete those not needed.`);
  }
  const present = names.filter((name) => name !== "");
  const missing = missingColumns(names, expected);
  if (missing.length > 0) {
    const spare = present.filter((name) => !expected.required.includes(name) && !expected.optional?.includes(name));
    const hint = missing.map((column) => didYouMean(column, spare)).find(Boolean) ?? "";
    const shown = present.map((name) => excerpt(name, 40));
    const advice = expected.advice?.(missing) ?? `It needs the columns ${expected.required.join(", ")}.`;
    throw new InputError(
      `${where} has no column ${missing.map((name) => `"${name}"`).join(", ")}.${hint} Its columns are: ${listSome(shown, 30) || "none"}. ${advice}`,
    );
  }
  const twice = present.find((name, at) => present.indexOf(name) !== at);
  if (twice) throw new InputError(`${where} has two columns named "${twice}". Rename or delete one.`);
}
