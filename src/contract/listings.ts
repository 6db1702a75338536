import type { Account, Operation } from "../records/contract.js";
import type { Corpus, Doc } from "../records/corpus.js";
import { isCutOff } from "../records/receipt-limit.js";
import type { Citation } from "../records/task.js";
import { groupBy } from "../util/collections.js";
import { joinSpans } from "../util/span.js";
import { homeOf } from "./needs/finding.js";
import { cite } from "./pages/citation.js";
import { isVersion, segmentsOf } from "./paths.js";

const FEWEST_OPERATIONS = 4;
const SPEC_SHARE = 0.6;
/** Entries of one table or list stand at most this far apart. */
const WIDEST_GAP = 299;
const SPEC_FILE = /(?:openapi|swagger)[^/]*\.(?:json|ya?ml)$|\.(?:graphqls?|gql)$/i;
const GUESSED = /\/(?:\.well-known\/.*|(?:openapi|swagger|llms|agents|sitemap|robots|api-docs|schema)[^/]*)$/i;
const REFERENCE = /api|reference|endpoints?|methods|resources/i;
/** A page with this many operations, on this many resources, is a reference in itself. */
const ONE_PAGE = { operations: 10, resources: 3, share: 0.6 };

/** The pages that the docs link to and the crawl did not read: dead links, and those past one of its limits. */
export function unreadOf({ findings, receipts }: Corpus): string[] {
  const missed = findings.filter(({ kind }) => kind === "dead-link" || kind === "page-unread");
  // Findings of a kind stop at a limit. Past it the receipts tell, though they also hold the guesses at a spec's address.
  const hasMore = missed.some(({ url }) => url === null);
  const further = receipts.filter((receipt) =>
    receipt.outcome === "not-fetched"
      ? isCutOff(receipt, findings)
      : hasMore && (receipt.status ?? 500) >= 400 && !GUESSED.test(receipt.url),
  );
  return [...new Set([...missed, ...further].flatMap(({ url }) => url ?? []))];
}

const folderOf = (url: string): string =>
  url
    .replace(/[?#].*/, "")
    .replace(/(?:\/index\.\w+|\/)$/, "")
    .replace(/[^/]*$/, "");

function joined(docs: Doc[], listings: Citation[]): Citation[] {
  const spans = joinSpans(listings, ({ url }) => url, WIDEST_GAP);
  return spans.map((span) => cite(docs.find(({ url }) => url === span.url) as Doc, span));
}

function isOnOnePage(operations: Operation[]): boolean {
  const [largest = []] = [...groupBy(operations, ({ listing }) => listing.url).values()].sort(
    (a, b) => b.length - a.length,
  );
  const resourceOf = ({ path }: Operation): string | undefined => {
    const segments = segmentsOf(path);
    return segments.slice(segments.findIndex(isVersion) + 1).find((segment) => segment !== "api");
  };
  const resources = new Set(largest.map(resourceOf));
  return (
    largest.length >= Math.max(ONE_PAGE.operations, ONE_PAGE.share * operations.length) &&
    resources.size >= ONE_PAGE.resources
  );
}

/** Whether the list of operations is whole, and the passages that give it. `isPartial`: a spec lacks some of its paths. */
export function listingsOf(
  docs: Doc[],
  operations: Operation[],
  unread: string[],
  isPartial: boolean,
): Pick<Account, "listings" | "complete"> {
  if (isPartial || unread.some((url) => SPEC_FILE.test(url.replace(/[?#].*/, ""))))
    return { listings: [], complete: false };
  const specs = new Set(docs.filter(({ kind }) => kind === "openapi" || kind === "graphql").map(({ url }) => url));
  const isSpecified = ({ listing }: Operation): boolean => specs.has(listing.url);
  const described = operations.filter(
    ({ incidental, method, path }) => !incidental && method !== "subscription" && !path.startsWith("/{"),
  );
  // A spec that leaves out much of what the prose describes is no complete list.
  const isSpecWhole = described.filter(isSpecified).length >= SPEC_SHARE * described.length;
  const folders = new Set(described.map((operation) => folderOf(homeOf(operation).url)));
  const mayHoldMore = (url: string): boolean =>
    REFERENCE.test(url.replace(/^\w+:\/\/[^/]*/, "")) || folders.has(folderOf(url));
  const isListed =
    described.length >= FEWEST_OPERATIONS && (isSpecWhole || !unread.some(mayHoldMore) || isOnOnePage(described));
  const listings = joined(docs, isListed ? described.map(({ listing }) => listing) : []);
  return {
    listings: listings.sort((a, b) => b.quote.length - a.quote.length),
    complete: operations.length > 0 && operations.every(isSpecified),
  };
}
