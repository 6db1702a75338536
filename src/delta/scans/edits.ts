import { diffArrays } from "diff";
import { countLineEnds } from "../../tables/text.js";
import type { Span } from "../../util/span.js";
import type { Edit } from "./types.js";

/** Lines that differ between two versions of a page. */
export interface Hunk {
  url: string | null;
  line: number;
  before: Span;
  after: Span;
  removed: string;
  added: string;
}

/** Docs belong to their authors, so an edit is quoted briefly. */
const QUOTE_LENGTH = 280;
const LEAD_IN = 60;
/** Past this many changed lines a page counts as rewritten, which bounds the time. */
const MAX_EDIT_LINES = 2000;

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** `same` gives the form in which lines are compared. */
export function hunksBetween(
  url: string | null,
  before: string,
  after: string,
  same: (text: string) => string = (text) => text,
): Hunk[] {
  const [old, now] = [linesOf(before), linesOf(after)];
  const key = (line: string): string => same(line).trimEnd();
  const parts = diffArrays(old.map(key), now.map(key), { maxEditLength: MAX_EDIT_LINES }) ?? [
    { removed: true, added: false, count: old.length },
    { removed: false, added: true, count: now.length },
  ];
  const hunks: Omit<Hunk, "removed" | "added">[] = [];
  const at = { oldLine: 0, newLine: 0, oldOffset: 0, newOffset: 0 };
  let open: (typeof hunks)[number] | undefined;
  for (const { added, removed, count } of parts) {
    const gone = added ? [] : old.slice(at.oldLine, at.oldLine + count);
    const come = removed ? [] : now.slice(at.newLine, at.newLine + count);
    // Blank lines match by chance, and would cut one rewritten section into pieces.
    if (!added && !removed && come.some((line) => line.trim() !== "")) open = undefined;
    else if (!open && (added || removed)) {
      const empty = (start: number): Span => ({ start, end: start });
      open = {
        url,
        line: at.newLine + 1,
        before: empty(at.oldOffset),
        after: empty(at.newOffset),
      };
      hunks.push(open);
    }
    at.oldLine += gone.length;
    at.newLine += come.length;
    at.oldOffset += gone.join("").length;
    at.newOffset += come.join("").length;
    if (!open || !(added || removed)) continue;
    open.before.end = at.oldOffset;
    open.after.end = at.newOffset;
  }
  return hunks
    .map((hunk) => ({
      ...hunk,
      removed: before.slice(hunk.before.start, hunk.before.end),
      added: after.slice(hunk.after.start, hunk.after.end),
    }))
    .filter((hunk) => hunk.removed.trim() !== "" || hunk.added.trim() !== "");
}

function quoteFrom(text: string, offset: number): string {
  const whole = text.trim();
  if (whole.length <= QUOTE_LENGTH) return whole;
  const start = Math.max(0, Math.min(offset - LEAD_IN, text.length - QUOTE_LENGTH));
  const end = start + QUOTE_LENGTH;
  return `${start > 0 ? "…" : ""}${text.slice(start, end).trim().toWellFormed()}${end < text.length ? "…" : ""}`;
}

/** Quotes a hunk from where its sides part, or from the cited passage within it. */
export function editOf(hunk: Hunk, cited: { before?: Span; after?: Span } = {}): Edit {
  let parting = 0;
  while (parting < hunk.removed.length && hunk.removed[parting] === hunk.added[parting]) parting++;
  const focus = (side: "before" | "after"): number => Math.max(parting, (cited[side]?.start ?? 0) - hunk[side].start);
  const skipped = cited.after ? countLineEnds(hunk.added.slice(0, focus("after"))) : 0;
  return {
    url: hunk.url,
    line: hunk.line + skipped,
    firstLine: hunk.line,
    removed: quoteFrom(hunk.removed, focus("before")),
    added: quoteFrom(hunk.added, focus("after")),
    cited: cited.before !== undefined || cited.after !== undefined,
  };
}

export const editKey = (edit: Edit | null): string => JSON.stringify([edit?.url, edit?.removed, edit?.added]);

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu));

/** The hunk that shares most words with a task's question and answer; of equals, the first. */
export function likeliest(hunks: readonly Hunk[], topic: string): Hunk | undefined {
  const words = wordsOf(topic);
  const shared = (hunk: Hunk): number =>
    [...wordsOf(`${hunk.removed} ${hunk.added}`)].filter((word) => words.has(word)).length;
  return hunks.map((hunk) => ({ hunk, shared: shared(hunk) })).sort((a, b) => b.shared - a.shared)[0]?.hunk;
}
