import type { Doc } from "../../records/corpus.js";
import type { Citation } from "../../records/task.js";
import type { Span } from "../../util/span.js";

/** Cites a page's text from `start` to `end`. */
export function cite(doc: Doc, { start, end }: Span): Citation {
  return { url: doc.url, page: doc.hash, start, end, quote: doc.text.slice(start, end) };
}

/** Why a citation does not hold, if so: its quote must stand at its span, on a page of these docs. */
export function citationFault(docs: Doc[], { url, page, start, end, quote }: Citation): string | undefined {
  const doc = docs.find((each) => each.hash === page && each.url === url);
  if (!doc) return `The cited page ${url} is not in the corpus.`;
  if (quote.trim() === "") return "The quote is empty.";
  const stands = end - start === quote.length && doc.text.startsWith(quote, start);
  return stands ? undefined : `The quote does not stand at ${start}–${end} of ${url}.`;
}
