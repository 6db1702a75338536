// What a ruling from a sheet or a page may replace.
import { type Origin, type SheetRow, sheetRow, since, wayOut } from "../../records/revision.js";
import type { RulingRecord } from "../../records/ruling.js";
import { asFilled } from "../../tables/sheet.js";
import { excerpt } from "../../util/text.js";

export type Typed = Pick<RulingRecord, "ruling" | "cause" | "note">;

const gist = ({ ruling, cause, note }: Typed): unknown[] => [ruling, cause, asFilled(note)];

/** Equal, but for what a sheet does to a note. */
export const sameRuling = (a: Typed, b: Typed): boolean => gist(a).every((part, at) => part === gist(b)[at]);

export const rowOf = (typed: Typed, origin: Origin | undefined): SheetRow | undefined =>
  origin?.from === "sheet" ? sheetRow(origin.mark, gist(typed)) : undefined;

/** `lines` are one auditor's on one cell, the last of which differs from what is typed. */
export function weigh(lines: readonly RulingRecord[], typed: Typed, origin: Origin): "new" | "untouched" | "conflict" {
  const row = rowOf(typed, origin);
  const { shown, unseen, handedIn } = since(lines, origin.mark, row);
  const [now, known] = [lines.at(-1), lines.at(-1 - unseen.length)];
  const asWritten = row !== undefined && shown !== undefined && sameRuling(shown, typed);
  if (handedIn === "last" || (asWritten && known === shown)) return "untouched";
  if (!now?.ruling) return "new";
  return handedIn || asWritten || !known || !sameRuling(known, now) ? "conflict" : "new";
}

export function describeConflict(now: RulingRecord, origin: Origin): string {
  const stands = [now.ruling, now.cause, now.note && `"${excerpt(now.note, 80)}"`].filter(Boolean).join(", ");
  return `${now.auditor} has a ruling on "${now.cell}" that this ${origin.from} does not show: ${stands}. ${wayOut(origin)}`;
}
