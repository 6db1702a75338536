import { cite } from "../../contract/pages/citation.js";
import { isVersion, segmentsOf } from "../../contract/paths.js";
import type { Operation } from "../../contract/rules/operations/operation.js";
import type { Corpus, Doc } from "../../records/corpus.js";
import type { Citation } from "../../records/task.js";
import { specIn } from "../../surfaces/docs/spec/stored.js";
import { groupBy } from "../../util/collections.js";

const FEWEST_OPERATIONS = 4;
const SPEC_SHARE = 0.6;
/** Entries of one table or list stand closer than this. */
const WIDEST_GAP = 300;
const SPEC_FILE = /(?:openapi|swagger)[^/]*\.(?:json|ya?ml)$|\.(?:graphqls?|gql)$/i;
const GUESSED = /\/(?:\.well-known\/.*|(?:openapi|swagger|llms|agents|sitemap|robots|api-docs|schema)[^/]*)$/i;
const REFERENCE = /api|reference|endpoints?|methods|resources/i;
/** A page with this many operations, on this many resources, is a reference in itself. */
const ONE_PAGE = { operations: 10, resources: 3, share: 0.6 };

/** The pages that the docs link to and the crawl did not read: dead links, and those past the page budget. */
export function unreadOf({ findings, receipts }: Corpus): string[] {
  const missed = findings.filter(({ kind }) => kind === "dead-link" || kind === "page-unread");
  const budget = findings.find(({ kind }) => kind === "budget-spent")?.message;
  // Findings of a kind stop at a limit. Past it the receipts tell, though they also hold the guesses at a spec's address.
  const hasMore = missed.some(({ url }) => url === null);
  const further = receipts.filter(({ url, outcome, status, detail }) =>
    outcome === "not-fetched"
      ? detail && budget?.includes(detail)
      : hasMore && (status ?? 500) >= 400 && !GUESSED.test(url),
  );
  return [...new Set([...missed, ...further].flatMap(({ url }) => url ?? []))];
}

const folderOf = (url: string): string =>
  url
    .replace(/[?#].*/, "")
    .replace(/(?:\/index\.\w+|\/)$/, "")
    .replace(/[^/]*$/, "");

function joined(docs: Doc[], listings: Citation[]): Citation[] {
  return [...groupBy(listings, ({ url }) => url)].flatMap(([url, cited]) => {
    const spans: { start: number; end: number }[] = [];
    for (const { start, end } of cited.toSorted((a, b) => a.start - b.start)) {
      const last = spans.at(-1);
      if (last && start - last.end < WIDEST_GAP) last.end = Math.max(last.end, end);
      else spans.push({ start, end });
    }
    const doc = docs.find((each) => each.url === url) as Doc;
    return spans.map((span) => cite(doc, span));
  });
}

function isOnOnePage(operations: Operation[]): boolean {
  const [largest = []] = [...groupBy(operations, ({ listing }) => listing.url).values()].sort(
    (a, b) => b.length - a.length,
  );
  const resourceOf = ({ written }: Operation): string | undefined => {
    const segments = segmentsOf(written);
    return segments.slice(segments.findIndex(isVersion) + 1).find((segment) => segment !== "api");
  };
  const resources = new Set(largest.map(resourceOf));
  return (
    largest.length >= Math.max(ONE_PAGE.operations, ONE_PAGE.share * operations.length) &&
    resources.size >= ONE_PAGE.resources
  );
}

/** The passages that together list every operation, the longest first. Empty where the list may be incomplete. */
export function completeList(docs: Doc[], operations: Operation[], unread: string[]): Citation[] {
  const described = operations.filter(
    ({ incidental, method, written }) => !incidental && method !== "subscription" && !written.startsWith("/{"),
  );
  const isPartial = docs.some((doc) => specIn(doc)?.partial);
  if (described.length < FEWEST_OPERATIONS || isPartial || unread.some((url) => SPEC_FILE.test(url))) return [];
  const specs = new Set(docs.filter(({ kind }) => kind === "openapi" || kind === "graphql").map(({ url }) => url));
  const specified = described.filter(({ listing }) => specs.has(listing.url));
  // A spec that leaves out much of what the prose describes is no complete list.
  const isSpecWhole = specified.length >= SPEC_SHARE * described.length;
  const folders = new Set(described.map(({ citation }) => folderOf(citation.url)));
  const mayHoldMore = (url: string): boolean =>
    REFERENCE.test(url.replace(/^\w+:\/\/[^/]*/, "")) || folders.has(folderOf(url));
  if (!isSpecWhole && unread.some(mayHoldMore) && !isOnOnePage(described)) return [];
  return joined(
    docs,
    described.map(({ listing }) => listing),
  ).sort((a, b) => b.quote.length - a.quote.length);
}
