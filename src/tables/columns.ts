import { didYouMean, InputError, listSome } from "../util/errors.js";
import { excerpt } from "../util/text.js";
import { LIMITS } from "./limits.js";
import { keyword } from "./values.js";

/** The columns that a caller looks for. They match in any case and spacing, and find the header under title rows. */
export interface Wanted {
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

/** Gives the wanted columns the caller's spelling, and trims the others. */
export function nameColumns(header: readonly string[], wanted: Wanted): string[] {
  const names = header.map((name) => name.replace(/^\uFEFF/, "").trim());
  const keys = names.map(keyword);
  const sought = new Set([...wanted.required, ...(wanted.optional ?? [])]);
  for (const column of sought) {
    // Beside an exact match, a near one such as "Task #" is a column of its own.
    if (names.includes(column)) continue;
    const spellings = [column, ...(wanted.aliases?.[column] ?? [])].map(keyword);
    const key = spellings.find((spelling) => spelling !== "" && keys.includes(spelling));
    for (const [at, name] of names.entries()) if (keys[at] === key && !sought.has(name)) names[at] = column;
  }
  return names;
}

export function missingColumns(names: readonly string[], wanted: Wanted): string[] {
  return wanted.required.filter(
    (column) => ![column, ...(wanted.standIns?.[column] ?? [])].some((each) => names.includes(each)),
  );
}

/** How much a row looks like the header. Required columns outweigh all the optional ones. */
export function headerScore(cells: readonly string[], wanted: Wanted): number {
  if (cells.length > LIMITS.columns) return 0;
  const names = nameColumns(
    cells.map((cell) => (cell.length > 200 ? "" : cell)),
    wanted,
  );
  const required = wanted.required.length - missingColumns(names, wanted).length;
  return LIMITS.columns * required + (wanted.optional ?? []).filter((name) => names.includes(name)).length;
}

export function checkColumns(where: string, names: readonly string[], wanted: Wanted): void {
  if (names.length > LIMITS.columns) {
    throw new InputError(`${where} has more than the limit of ${LIMITS.columns} columns. Delete those not needed.`);
  }
  const present = names.filter((name) => name !== "");
  const missing = missingColumns(names, wanted);
  if (missing.length > 0) {
    const spare = present.filter((name) => !wanted.required.includes(name) && !wanted.optional?.includes(name));
    const hint = missing.map((column) => didYouMean(column, spare)).find(Boolean) ?? "";
    const shown = present.map((name) => excerpt(name, 40));
    const advice = wanted.advice?.(missing) ?? `It needs the columns ${wanted.required.join(", ")}.`;
    throw new InputError(
      `${where} has no column ${missing.map((name) => `"${name}"`).join(", ")}.${hint} Its columns are: ${listSome(shown, 30) || "none"}. ${advice}`,
    );
  }
  const twice = present.find((name, at) => present.indexOf(name) !== at);
  if (twice) throw new InputError(`${where} has two columns named "${twice}". Rename or delete one.`);
}
