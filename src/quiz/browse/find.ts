import type { Span } from "../../util/span.js";
import { escapeRegExp } from "../../util/text.js";
import type { Heading } from "./parts.js";

const LONGEST_LINE = 300;
const BEFORE_MATCH = 100;

/** A line that matches, or as much of a long one as surrounds the match. */
export interface Match extends Span {
  isHeading: boolean;
}

const patternOf = (words: readonly string[]): RegExp => new RegExp(words.map(escapeRegExp).join("\\s+"), "iu");

/** The lines that hold the phrase, in any case, and then those that hold all its words. Headings come first. */
export function matchesOf(text: string, headings: readonly Heading[], phrase: string): Match[] {
  const words = phrase.split(/\s+/);
  const [whole, each] = [patternOf(words), words.map((word) => patternOf([word]))];
  const starts = new Set(headings.map(({ start }) => start));
  const found: (Match & { rank: number })[] = [];
  for (const { index, 0: line } of text.matchAll(/.+/g)) {
    if (!each.every((word) => word.test(line))) continue;
    const exact = line.search(whole);
    const at = exact < 0 ? line.search(each[0] as RegExp) : exact;
    const from = Math.max(0, Math.min(at - BEFORE_MATCH, line.length - LONGEST_LINE));
    const isHeading = starts.has(index);
    const rank = (exact < 0 ? 2 : 0) + (isHeading ? 0 : 1);
    found.push({ start: index + from, end: index + Math.min(line.length, from + LONGEST_LINE), isHeading, rank });
  }
  return found.sort((a, b) => a.rank - b.rank);
}
