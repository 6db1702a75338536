// Sheets and open pages grow stale. Each carries a mark of the history that it showed, so it replaces nothing unseen.
import { z } from "zod";
import { hashOf } from "../util/hash.js";

/** On a line that came from a sheet: its row's mark, empty if it had none, and a digest of what was typed there. */
export const sheetRowSchema = z.object({ mark: z.string(), typed: z.string() });
export type SheetRow = z.output<typeof sheetRowSchema>;

/** Where something was typed, and the mark that stood there. */
export interface Origin {
  from: "sheet" | "page";
  mark: string;
}

export const wayOut = ({ from }: Origin): string =>
  from === "sheet" ? "Delete the row to keep that, or add --force to replace it." : "Reload the page to see it.";

interface Line {
  sheet?: SheetRow | undefined;
}

/** Of the lines on one cell or key. It starts with a letter, so that no spreadsheet takes it for a number. */
export const markOf = (lines: readonly Line[]): string => `r${hashOf(lines).slice(0, 10)}`;

export const sheetRow = (mark: string, typed: unknown): SheetRow => ({ mark, typed: hashOf(typed).slice(0, 10) });

export interface Since<T> {
  /** The last line when the sheet or page was made. */
  shown: T | undefined;
  /** The lines that came neither before it nor from it. */
  unseen: T[];
  /** `last` if the row is as it was last handed in; `earlier` if it is as an older copy had it. */
  handedIn: "last" | "earlier" | undefined;
}

/** What became of a cell or key since a mark. `row` is absent for a page; `isOwn` tells one reviewer's copy from another's. */
export function since<T extends Line>(
  lines: readonly T[],
  mark: string,
  row?: SheetRow,
  isOwn: (line: T) => boolean = () => true,
): Since<T> {
  const at = lines.findIndex((_, index) => markOf(lines.slice(0, index + 1)) === mark);
  const later = lines.slice(at + 1);
  const fromSheet = (line: T): boolean => row !== undefined && line.sheet?.mark === mark && isOwn(line);
  const repeats = later.filter(fromSheet).map(({ sheet }) => sheet?.typed === row?.typed);
  return {
    shown: lines[at],
    unseen: later.slice(later.findLastIndex(fromSheet) + 1),
    handedIn: repeats.at(-1) ? "last" : repeats.includes(true) ? "earlier" : undefined,
  };
}
