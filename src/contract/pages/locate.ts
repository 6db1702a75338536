import type { Doc } from "../../records/corpus.js";
import { pagePath } from "../../records/corpus-store.js";
import type { Citation } from "../../records/task.js";
import { didYouMean } from "../../util/errors.js";
import type { Span } from "../../util/span.js";
import { cite } from "./citation.js";

/** Spaces and Markdown's marks, which someone who copies from a browser never sees. A space between digits counts. */
const UNSEEN = /\]\([^()\s]{0,500}\)|(?<!\d)\s|\s(?!\d)|[`*_|\\[\]#>\u200b]/g;

const foldSigns = (text: string): string =>
  text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[–—‑]/g, "-").replace(/\s/g, " ");

/** The span of a quote in a text: as it stands, or else but for spacing, markup and the shape of quotation marks. */
export function findQuote(text: string, quote: string): Span | undefined {
  const exact = text.indexOf(quote);
  if (exact >= 0) return { start: exact, end: exact + quote.length };
  const wanted = foldSigns(quote.replace(UNSEEN, ""));
  const at = wanted === "" ? -1 : foldSigns(text.replace(UNSEEN, "")).indexOf(wanted);
  if (at < 0) return undefined;
  let [start, last] = [at, at + wanted.length - 1];
  for (const { 0: dropped, index } of text.matchAll(UNSEEN)) {
    if (index > last) break;
    if (index <= start) start += dropped.length;
    last += dropped.length;
  }
  return { start, end: last + 1 };
}

const NO_HOST = "no-host.invalid";

/** A page and its Markdown mirror are one page, and a local server's port does not matter. */
function addressOf(url: string): { host: string; path: string } {
  const { hostname, pathname } = URL.canParse(url, `http://${NO_HOST}`)
    ? new URL(url, `http://${NO_HOST}`)
    : { hostname: "", pathname: url };
  const path = pathname.replace(/(?:\.html?)?(?:\.mdx?)?$/, "").replace(/\/(?:index)?$/, "");
  return { host: hostname.replace(/^localhost$/, "127.0.0.1"), path };
}

function pagesAt(docs: Doc[], url: string): Doc[] {
  const { host, path } = addressOf(url);
  const pages = docs.filter((doc) => {
    const address = addressOf(doc.url);
    return address.path === path && (host === NO_HOST || address.host === host);
  });
  return pages.sort((a, b) => Number(b.url === url) - Number(a.url === url));
}

/** A quote that stops inside "35" or "X-Key-Id" must not pass for "3" or "X-Key". */
function wholeWords(text: string, { start, end }: Span): Span {
  const before =
    /\w/.test(text.charAt(start)) && /(?:\w[.,-]?){0,40}$/.exec(text.slice(Math.max(0, start - 80), start));
  const after = /\w/.test(text.charAt(end - 1)) && /^(?:[.,-]?\w){0,40}/.exec(text.slice(end, end + 80));
  return { start: start - (before ? before[0].length : 0), end: end + (after ? after[0].length : 0) };
}

function citeAmong(docs: Doc[], quote: string): Citation | undefined {
  for (const doc of docs) {
    const span = findQuote(doc.text, quote);
    if (span) return cite(doc, wholeWords(doc.text, span));
  }
  return undefined;
}

/** The citation of a quote, or why there is none. Without a URL, any page will do. */
export function locate(docs: Doc[], { url, quote }: { url?: string | undefined; quote: string }): Citation | string {
  if (url === undefined) return citeAmong(docs, quote) ?? "The quote is on no page of the corpus.";
  const pages = pagesAt(docs, url);
  const citation = citeAmong(pages, quote);
  if (citation) return citation;
  const elsewhere = citeAmong(docs, quote);
  const [page] = pages;
  if (!page) {
    const advice = elsewhere
      ? ` The quote is on ${elsewhere.url}.`
      : didYouMean(
          url,
          docs.map((doc) => doc.url),
        );
    return `The page ${url} is not in the corpus.${advice}`;
  }
  return `The quote is not on ${page.url}. ${elsewhere ? `It is on ${elsewhere.url}.` : `The page's text is in ${pagePath(page.hash)}.`}`;
}
