import type { Corpus } from "../../records/corpus.js";
import { distinct } from "../../util/collections.js";
import { type Hint, hintOf } from "./crawl/hints.js";

const NO_REFERENCE: Hint[] = ["marketing", "late", "never"];

/**
 * The pages that may be reference, and that a fault of the server or the network kept out of a corpus. A dead link and
 * a blocked page are not among them: fetching again would change nothing.
 */
export function unfetchedPages({ url: entry, receipts, findings, discovery: { signals } }: Corpus): string[] {
  // A fault at a guessed address shows that something is there only where other guesses are plainly not found.
  const saysNotFound = receipts.some(({ outcome }) => outcome === "not-found");
  const guessed = [signals.openapi, signals.llmsTxt].filter(({ state }) => state === "unknown").map(({ url }) => url);
  const wanted = new Set([
    ...findings.filter(({ kind }) => kind === "page-unread" || kind === "entry-unread").map(({ url }) => url),
    ...(saysNotFound ? guessed : []),
  ]);
  const failed = receipts.filter(({ url, outcome }) => outcome === "failed" && wanted.has(url)).map(({ url }) => url);
  return distinct(failed.filter((url) => !NO_REFERENCE.includes(hintOf({ url, text: "" }, entry))));
}
