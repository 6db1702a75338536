// What the fetch saw of the pages behind a cell, or behind a verdict on the docs.

import { readScan } from "../records/artifacts.js";
import type { Corpus, Page, Receipt, Signal } from "../records/corpus.js";
import { readCorpus } from "../records/corpus-store.js";
import { surfaceOf } from "../records/surface.js";
import { standingTaskSet } from "../records/task-store.js";
import type { Workspace } from "../records/workspace.js";
import type { Exchange } from "./load.js";
import { MaskedPages } from "./masked.js";

const MOST_RECEIPTS = 60;

export interface Fetched {
  receipts: Receipt[];
  llmsTxt: (Signal & { body?: string | undefined }) | undefined;
}

export interface ScanPages {
  /** The page with this hash, or the one whose masked copy has it. */
  find(hash: string): Page | undefined;
  /** With no exchange, for the scan's verdict on the docs. */
  fetched(exchanges: readonly Exchange[]): Fetched | undefined;
}

const leadsTo = (receipt: Receipt, url: string | null | undefined): boolean =>
  receipt.url === url || receipt.redirects.at(-1) === url;

/** The entry URL first, then robots.txt, and last the many addresses that discovery tries in vain. */
function telling(receipts: readonly Receipt[], entry: string): Receipt[] {
  const rank = ({ url, status, outcome }: Receipt): number =>
    url === entry ? -2 : outcome === "robots-file" ? -1 : Number(status === 404);
  return receipts.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_RECEIPTS);
}

/** An llms.txt is the declared entry point, so wherever one exists it had a hand in the result. */
function llmsTxtOf({ discovery, receipts }: Corpus): Fetched["llmsTxt"] {
  const signal = discovery.signals.llmsTxt;
  if (signal.state === "absent") return undefined;
  return {
    ...signal,
    body: receipts.find((receipt) => leadsTo(receipt, signal.url) && receipt.body)?.body ?? undefined,
  };
}

/** Undefined for a scan that fetched nothing, as an import. */
export function scanPages(workspace: Workspace, id: string): ScanPages | undefined {
  const scan = readScan(workspace, id);
  if (scan?.api === undefined || scan.corpus === undefined) return undefined;
  const corpus = readCorpus(workspace, scan.api, scan.corpus);
  const llmsTxt = llmsTxtOf(corpus);
  const masked = new MaskedPages(workspace, corpus, standingTaskSet(workspace, scan));
  const find = (hash: string): Page | undefined => masked.source(hash);
  function fetched(exchanges: readonly Exchange[]): Fetched | undefined {
    if (surfaceOf(corpus) !== "docs") return undefined;
    if (exchanges.length === 0) return { receipts: telling(corpus.receipts, corpus.url), llmsTxt };
    const cited = exchanges.flatMap(({ citations }) => citations);
    const used = [...cited, ...exchanges.flatMap(({ passages }) => passages)].flatMap(({ page }) => find(page) ?? []);
    const urls = [corpus.url, llmsTxt?.url, ...[...cited, ...used].map(({ url }) => url)];
    const receipts = corpus.receipts.filter(
      (receipt) => urls.some((url) => url && leadsTo(receipt, url)) || used.some(({ body }) => body === receipt.body),
    );
    return { receipts: telling(receipts, corpus.url), llmsTxt };
  }
  return { find, fetched };
}
