import { fence } from "../../models/fence.js";
import type { Doc } from "../../records/corpus.js";
import type { Citation } from "../../records/task.js";
import { sumBy } from "../../util/collections.js";
import { joinSpans } from "../../util/span.js";
import { cite } from "../pages/citation.js";
import { findQuote } from "../pages/locate.js";
import { pathOf, type Stretch, textOf } from "./sections.js";

/** The most characters of docs in each kind of prompt, where the author's own budget allows as much. */
export const SHOWN = {
  outline: 120_000,
  general: 60_000,
  section: 24_000,
  operation: 36_000,
  search: 24_000,
  needs: 100_000,
} as const;

/** Tables are often padded to their widest cell, which costs tokens and says nothing. */
const squeezed = (text: string): string => text.replace(/(?<=\S) {3,}/g, " ").replace(/-{4,}/g, "---");

export const sizeOf = (stretch: Stretch): number => squeezed(textOf(stretch)).length;

/** The start of a stretch, up to a line's end, that is shown in at most `most` characters. */
export function cut(stretch: Stretch, most: number): Stretch {
  let [end, left] = [stretch.start, most];
  for (const [line] of textOf(stretch).matchAll(/[^\n]*\n?/g)) {
    const size = squeezed(line).length;
    if (size > left) return { ...stretch, end: end === stretch.start ? end + Math.max(left, 0) : end };
    [end, left] = [end + line.length, left - size];
  }
  return stretch;
}

/** The passages that one prompt shows. What a reply claims is checked against them alone. */
export class Excerpt {
  readonly #stretches: Stretch[];
  #words: string | undefined;

  /** Takes the stretches in order while they fit `budget`, in characters. The first is cut to fit. */
  constructor([first, ...rest]: readonly Stretch[], budget: number) {
    const taken = first ? [cut(first, budget)] : [];
    let left = budget - sumBy(taken, sizeOf);
    for (const next of rest) {
      if (taken.some(({ doc, start, end }) => doc === next.doc && start <= next.start && next.end <= end)) continue;
      const size = sizeOf(next);
      if (size > left) continue;
      taken.push(next);
      left -= size;
    }
    this.#stretches = joinSpans(taken, ({ doc }) => doc);
  }

  get docs(): Doc[] {
    return this.#stretches.map(({ doc }) => doc);
  }

  get stretches(): readonly Stretch[] {
    return this.#stretches;
  }

  has({ doc, start, end }: Stretch): boolean {
    return this.#stretches.some((each) => each.doc === doc && each.start <= start && end <= each.end);
  }

  get shown(): string {
    return fence(
      this.#stretches.map((each) => `[page ${pathOf(each.doc)}]\n${squeezed(textOf(each)).trim()}`).join("\n\n"),
    );
  }

  /** Where a quote stands among the passages, if it does. */
  cite(quote: string): Citation | undefined {
    if (quote.trim() === "") return undefined;
    for (const stretch of this.#stretches) {
      const span = findQuote(textOf(stretch), quote.trim());
      if (span) return cite(stretch.doc, { start: stretch.start + span.start, end: stretch.start + span.end });
    }
    return undefined;
  }

  /** Whether a name or value stands anywhere in the passages. */
  holds(word: string): boolean {
    this.#words ??= this.#stretches.map(textOf).join("\n");
    return holds(this.#words, word);
  }
}

/** Whether a text has a word whole, in any case, with or without Markdown's escapes. */
export function holds(text: string, word: string): boolean {
  const [within, wanted] = [text.replaceAll("\\", "").toLowerCase(), word.toLowerCase()];
  const joins = (inner: string, outer: string): boolean => /[a-z\d]/.test(inner) && /[a-z\d]/.test(outer);
  for (let at = within.indexOf(wanted); at >= 0 && wanted !== ""; at = within.indexOf(wanted, at + 1)) {
    const [before, after] = [within.charAt(at - 1), within.charAt(at + wanted.length)];
    if (!joins(wanted.charAt(0), before) && !joins(wanted.slice(-1), after)) return true;
  }
  return wanted === "";
}
