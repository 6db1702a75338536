import type { Corpus } from "../../records/corpus.js";
import { distinct } from "../../util/collections.js";
import { type Hint, hintOf } from "./crawl/hints.js";

const NO_REFERENCE: Hint[] = ["marketing", "late", "never"];

/**
 * The pages that may be reference, and that a fault of the server or the network kept out of a corpus. A dead link, a
 * blocked page and a guessed address are not among them: fetching again would change nothing.
 */
export function unfetchedPages({ url: entry, receipts, findings, discovery: { signals } }: Corpus): string[] {
  const wanted = new Set([
    ...findings.filter(({ kind }) => kind === "page-unread" || kind === "entry-unread").map(({ url }) => url),
    // One is a reference and the other leads to it. A site that fails on every invented path leaves neither unknown.
    ...[signals.openapi, signals.llmsTxt].filter(({ state }) => state === "unknown").map(({ url }) => url),
  ]);
  const failed = receipts.filter(({ url, outcome }) => outcome === "failed" && wanted.has(url)).map(({ url }) => url);
  return distinct(failed.filter((url) => !NO_REFERENCE.includes(hintOf({ url, text: "" }, entry))));
}
