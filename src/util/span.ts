import { groupBy } from "./collections.js";

/** A stretch of a text, in UTF-16 code units. */
export interface Span {
  start: number;
  end: number;
}

/** An empty span is a place between two characters, and overlaps only a span that has both. */
export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** The spans of each page in order, with those joined that overlap, touch or stand at most `gap` apart. */
export function joinSpans<T extends Span>(spans: readonly T[], pageOf: (span: T) => unknown, gap = 0): T[] {
  return [...groupBy(spans, pageOf).values()].flatMap((own) => {
    const apart: T[] = [];
    for (const span of own.sort((a, b) => a.start - b.start)) {
      const last = apart.at(-1);
      if (last && span.start <= last.end + gap) last.end = Math.max(last.end, span.end);
      else apart.push({ ...span });
    }
    return apart;
  });
}
