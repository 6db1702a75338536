// A long page as numbered parts, with the headings that tell them apart.

import type { Span } from "../../util/span.js";
import { excerpt } from "../../util/text.js";

export interface Heading {
  start: number;
  depth: number;
  text: string;
}

const LONGEST_HEADING = 100;
/** A part may end this early, so as to end before a heading or with a line. */
const LEAST_FILL = 0.6;
const LEAST_OUTLINE_LINE = 60;

/** Those outside code. */
export function headingsOf(text: string): Heading[] {
  const headings: Heading[] = [];
  let inCode = false;
  for (const { index, 1: marks, 2: words = "" } of text.matchAll(/^ {0,3}(?:```|~~~|(#{1,6}) +(.+))/gm)) {
    if (marks === undefined) inCode = !inCode;
    else if (!inCode) headings.push({ start: index, depth: marks.length, text: excerpt(words, LONGEST_HEADING) });
  }
  return headings;
}

export const within = ({ start, end }: Span, headings: readonly Heading[]): Heading[] =>
  headings.filter((heading) => start <= heading.start && heading.start < end);

/** Parts of at most `size` characters, each cut before the highest heading near its end, else after a line. */
export function partsOf(text: string, headings: readonly Heading[], size: number): Span[] {
  const parts: Span[] = [];
  let start = 0;
  while (text.length - start > size) {
    const [least, most] = [start + Math.ceil(LEAST_FILL * size), start + size];
    const [heading] = within({ start: least, end: most }, headings).sort(
      (a, b) => a.depth - b.depth || b.start - a.start,
    );
    const line = text.slice(least, most).lastIndexOf("\n");
    const whole = /[\ud800-\udbff]/.test(text.charAt(most - 1)) ? most - 1 : most;
    const end = heading?.start ?? (line < 0 ? whole : least + line + 1);
    parts.push({ start, end });
    start = end;
  }
  return [...parts, { start, end: text.length }];
}

/** As many levels of the headings as fit. Where even the highest does not, its first and last. */
function summary(headings: readonly Heading[], room: number): string {
  const depths = [...new Set(headings.map(({ depth }) => depth))].sort((a, b) => b - a);
  const levels = depths.map((most) => headings.filter(({ depth }) => depth <= most).map(({ text }) => text));
  const fitting = levels.map((level) => level.join("; ")).find((line) => line.length <= room);
  const top = levels.at(-1) ?? [];
  return fitting ?? (top.length > 1 ? `${top[0]} … ${top.at(-1)}` : (top[0] ?? ""));
}

/** A line for each part, in `room` characters. Of very many parts, every so many are listed. */
export function outlineOf(parts: readonly Span[], headings: readonly Heading[], room: number): string {
  const every = Math.ceil((parts.length * LEAST_OUTLINE_LINE) / room);
  const each = Math.floor(room / Math.ceil(parts.length / every)) - 1;
  const lines = parts.flatMap((part, at) => {
    if (at % every !== 0) return [];
    const [own, label] = [within(part, headings), `${at + 1}: `];
    const above = headings.findLast(({ start }) => start < part.start)?.text ?? "no heading";
    return excerpt(label + (own.length > 0 ? summary(own, each - label.length) : `(continues) ${above}`), each);
  });
  return lines.join("\n");
}
