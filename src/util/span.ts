/** A stretch of a text, in UTF-16 code units. */
export interface Span {
  start: number;
  end: number;
}

/** An empty span is a place between two characters, and overlaps only a span that has both. */
export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;
