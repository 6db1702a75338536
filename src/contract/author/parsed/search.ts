// A search of every page, for questions on all of them where they do not fit one prompt.
import type { Doc } from "../../../records/corpus.js";
import { sumBy } from "../../../util/collections.js";
import { Excerpt, sizeOf } from "../excerpt.js";
import { type Stretch, textOf } from "../sections.js";

/** Before a paragraph, or a flag's entry. A list of flags has no blank lines, and is too long to be one hit. */
const BREAK = /(?<=\n\n)(?=.)|(?<=\n)(?=[ \t]{0,8}-\S)/;
/** The rest of the room is for the name of the page above each passage. */
const TEXT_SHARE = 0.85;

function piecesOf(doc: Doc): Stretch[] {
  const pieces: Stretch[] = [];
  let [start, end] = [0, 0];
  for (const text of doc.text.split(BREAK)) {
    end += text.length;
    // A heading stays with what it leads to.
    if (end < doc.text.length && /^(?:.*:|[^a-z\n]*)$/.test(text.trim())) continue;
    pieces.push({ doc, start, end });
    start = end;
  }
  return pieces;
}

export interface Searched {
  shown: Excerpt;
  /** Whether all that was found for a question is shown, so that finding nothing there tells something. */
  isExhausted(key: string): boolean;
}

/** What each question's words find, the fewest hits first, then the rest while there is room. Nothing is shown twice. */
export function searchPages(docs: readonly Doc[], words: Record<string, RegExp>, budget: number): Searched {
  const distinct = new Map<string, Stretch>();
  for (const piece of docs.flatMap(piecesOf)) {
    const text = textOf(piece).replace(/\s+/g, " ").trim();
    if (!distinct.has(text)) distinct.set(text, piece);
  }
  const hits = new Map(
    Object.entries(words).map(([key, pattern]) => [
      key,
      [...distinct].flatMap(([text, piece]) => (pattern.test(text) ? piece : [])),
    ]),
  );
  const found = [...hits.values()].sort((a, b) => sumBy(a, sizeOf) - sumBy(b, sizeOf)).flat();
  const shown = new Excerpt([...new Set([...found, ...distinct.values()])], budget * TEXT_SHARE);
  return { shown, isExhausted: (key) => hits.get(key)?.every((piece) => shown.has(piece)) ?? false };
}
