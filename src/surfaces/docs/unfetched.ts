// What a fault of the server or the network, or a limit of ours, kept out of a corpus.
import type { Corpus, Receipt } from "../../records/corpus.js";
import { distinct } from "../../util/collections.js";
import { hintOf, isSurelyMarketing } from "./crawl/hints.js";
import { isRegistryQuery } from "./discovery/registry-query.js";
import { isLost } from "./net/miss.js";

const DOCUMENT = /^text\/|json|ya?ml|xml|graphql/i;

/** The linked pages that were lost and may be reference. */
function lostPages({ url: entry, receipts, findings }: Corpus): string[] {
  const unread = new Set(
    findings.filter(({ kind }) => kind === "page-unread" || kind === "entry-unread").map(({ url }) => url),
  );
  function mayBeReference({ url, hint, outcome, type }: Receipt): boolean {
    const promised = hint ?? hintOf({ url, text: "" }, entry);
    const isDownload = outcome === "over-limit" && promised !== "spec" && type !== null && !DOCUMENT.test(type);
    const isAside = promised === "marketing" ? isSurelyMarketing(url) : promised === "late" || promised === "never";
    return (hint !== undefined || unread.has(url)) && !isAside && !isDownload;
  }
  return receipts.filter((receipt) => isLost(receipt) && mayBeReference(receipt)).map(({ url }) => url);
}

/** The lost files that left a signal unknown. That takes it out of the score, so a site could gain by failing. */
function lostSignals({ receipts, discovery: { signals } }: Corpus): string[] {
  const unknown = Object.values(signals).filter(({ state }) => state === "unknown");
  // Where a signal's own file was read, its evidence names the one that was not.
  const named = new Set(unknown.flatMap(({ url, evidence }) => [url, ...evidence.split(/,? /)]));
  return receipts
    .filter((each) => isLost(each) && named.has(each.url) && !isRegistryQuery(each.url))
    .map(({ url }) => url);
}

/** The addresses whose loss may have moved the score. */
export const unfetchedPages = (corpus: Corpus): string[] => distinct([...lostPages(corpus), ...lostSignals(corpus)]);
