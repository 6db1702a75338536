import type { Passage } from "../../../records/trace.js";
import type { Span } from "../../../util/span.js";

/** A stretch of a page that can be retrieved on its own. */
export interface Chunk extends Passage {
  /** The headings above it, outermost first, and for a later part of a table, its header rows. */
  context: Passage[];
}

interface Line extends Span {
  text: string;
}

/** A line longer than `most` is cut, at a space where there is one. */
function* linesOf(text: string, most: number): Generator<Line> {
  for (const { index, 0: line } of text.matchAll(/[^\n]*\n|[^\n]+/g)) {
    for (let from = 0; from < line.length; ) {
      let part = line.slice(from, from + most);
      if (from + most < line.length) part = part.replace(/(?<= )\S{1,80}$|[\ud800-\udbff]$/, "");
      yield { start: index + from, end: index + from + part.length, text: part };
      from += part.length;
    }
  }
}

/** Cuts a page at its headings, and within a section between lines, into chunks of at most `most` characters. */
export function chunksOf(page: string, text: string, most: number): Chunk[] {
  const chunks: Chunk[] = [];
  let headings: (Passage & { depth: number })[] = [];
  let table: Passage[] = [];
  let inCode = false;
  for (const { start, end, text: line } of linesOf(text, most)) {
    if (/^ {0,3}(```|~~~)/.test(line)) inCode = !inCode;
    const depth = inCode ? 0 : (/^#{1,6}(?= )/.exec(line)?.[0].length ?? 0);
    if (depth > 0) headings = headings.filter((heading) => heading.depth < depth);
    if (!line.startsWith("|")) table = [];
    const last = chunks.at(-1);
    if (last && depth === 0 && end - last.start <= most) last.end = end;
    else if (line.trim() !== "") {
      const above = headings.map((heading) => ({ page, start: heading.start, end: heading.end }));
      chunks.push({ page, start, end, context: [...above, ...table] });
    }
    if (depth > 0) headings.push({ page, start, end, depth });
    if (line.startsWith("|") && table.length < 2) table.push({ page, start, end });
  }
  return chunks;
}
