import type { Link } from "../page/content.js";

/** What a link seems to lead to, before it is fetched; best first. `basics` are authentication, errors, paging, limits. */
export const HINTS = ["spec", "basics", "reference", "docs", "unclear", "late", "marketing", "never"] as const;
export type Hint = (typeof HINTS)[number];

export const ENDPOINT = "it looks like an endpoint of the API, which a scan does not call";

const words = (list: string): RegExp => new RegExp(`(^|[^a-z])(${list})([^a-z]|$)`, "i");

const ASSET =
  /\.(png|jpe?g|gif|svg|webp|avif|ico|bmp|mp[34]|webm|mov|wav|pdf|epub|zip|gz|tgz|tar|bz2|xz|dmg|exe|msi|deb|rpm|jar|whl|apk|woff2?|ttf|otf|eot|css|m?js|map|wasm|csv|xlsx?|docx?|pptx?|xml|rss|atom|inv|sh)$/i;
const MACHINERY = /\/(robots\.txt|genindex\.html|py-modindex\.html|404(\.html)?)$|\/(cdn-cgi|_sources|\.well-known)\//i;
const ACCOUNT = /^\/((users?|account|auth)\/)?(log-?(in|out)|sign[-_]?(in|out|up)|register|cart|checkout)\/?$/i;
const SPEC_FILE = /\.(graphqls?|gql|sdl)$|(openapi|swagger|api|spec|schema|oas)[^/]*\.(json|ya?ml)$|\/api-docs$/i;
const PAGE_FILE = /\.(mdx?|html?)$/i;
const PLACEHOLDER = /%7B|%3C|[{$]|\/:\w/i;
const UNRENDERED = /(%7B|[{$])(%7B|\{)|(%7B|%3C|\{)%(25|20|=)/i;
const DATA_FILE = /\.(json|ya?ml)$/i;
const BASICS =
  /^((api|rest|usage|using)[-_ ])?(auth|authenticat\w+|authori[sz]ation|api[-_ ]?keys?|errors?|(error|status)[-_ ](codes|handling)|pagination|paging|rate[-_ ]?limit\w*|limits|throttling)$/i;
const REFERENCE = words(
  "apis?|reference|ref|endpoints?|rest|graphql|methods|operations|resources|swagger|redoc|openapi",
);
const DOCS = words("docs?|documentation|developers?|dev|guides?|manual|quick-?start|getting[-_ ]started|tutorials?");
const HISTORY = words("change-?logs?|release[-_ ]?notes|whats[-_]?new");
const EDITORIAL = /^(blogs?|newsroom|case-stud(y|ies))$/;
const BUSINESS =
  /^(pricing|careers|contact-(us|sales)|legal|terms(-of-\w+)?|tos|privacy(-\w+)?|cookie-policy|imprint)$/;
// On a docs host these are topics of the API.
const SALES =
  /^(prices|plans|about(-us)?|company|contact|sales|demo|enterprise|features|solutions|use-cases|customers|testimonials|partners|why-.*|compare|news|press|stories|webinars?|podcasts?|glossary|cookies|licen[sc]e)$/;
const LOCALE =
  /^(ar|bg|cs|da|de|el|en|es|fa|fi|fr|he|hi|hu|it|ja|jp|ko|nb|nl|pl|pt|ro|ru|sk|sv|th|tr|uk|vi|zh|cn)([-_]([a-z]{2}|han[st]))?$/;

/** A path's segments in lower case, less the file's extension and a final `index`. */
export function segmentsOf(url: string): string[] {
  const path = new URL(url).pathname.toLowerCase().replace(/(\.(html?|mdx?|markdown|php|aspx?)){1,2}$/, "");
  return path
    .replace(/\/_?index$/, "")
    .split("/")
    .filter(Boolean);
}

function languageOf(url: string): string | undefined {
  const { searchParams } = new URL(url);
  const asked = ["lang", "hl", "locale"].map((name) => searchParams.get(name)?.toLowerCase() ?? "");
  return [...segmentsOf(url).slice(0, 3), ...asked].find((segment) => LOCALE.test(segment))?.slice(0, 2);
}

export function isTranslation(url: string, entry: string): boolean {
  const [language, ours] = [languageOf(url), languageOf(entry)];
  return language !== undefined && language !== (ours ?? "en");
}

export function isHistory(url: string): boolean {
  const segments = segmentsOf(url);
  return segments[0] === "releases" || segments.some((segment) => HISTORY.test(segment));
}

/** Whether a segment that passes `test` comes before any that speaks of docs: `/blog/api-news`, but not `/api/blog`. */
function opensWith(url: string, test: RegExp): boolean {
  const first = segmentsOf(url).find((segment) => test.test(segment) || REFERENCE.test(segment) || DOCS.test(segment));
  return first !== undefined && test.test(first);
}

export const isEditorial = (url: string): boolean => opensWith(url, EDITORIAL) || /^https?:\/\/blog\./.test(url);
/** Marketing by its address alone. `/customers` and `/plans` may as well describe a resource. */
export const isSurelyMarketing = (url: string): boolean => isEditorial(url) || opensWith(url, BUSINESS);
export const isMarketing = (url: string): boolean =>
  isSurelyMarketing(url) || (!isDocsHost(url) && opensWith(url, SALES));
export const isHome = (url: string): boolean => segmentsOf(url).length === 0;
export const isLlmsIndex = (url: string): boolean => /\/llms\.txt$/i.test(new URL(url).pathname);
export const isLlmsFull = (url: string): boolean => /\/llms[-_]\w+\.txt$/i.test(new URL(url).pathname);
export const isDocsHost = (url: string): boolean =>
  /^https?:\/\/(docs?|developers?|dev|api-?docs|reference)\./.test(url);

/** Why a link is never followed; undefined where it may lead to a page. */
export function whyNoPage({ url, text, bare }: Link): string | undefined {
  const { pathname, search } = new URL(url);
  if (UNRENDERED.test(pathname + search)) return "it is a template that the site did not fill in";
  // A page about an operation often has its placeholders in its address. One that is spelled out is the operation.
  const isSpelledOut = bare || /^https?:\/\//.test(text);
  if (isSpelledOut && PLACEHOLDER.test(pathname + search) && !PAGE_FILE.test(pathname)) return ENDPOINT;
  if (SPEC_FILE.test(pathname)) return undefined;
  if (ASSET.test(pathname)) return "its extension is not that of a page";
  if (MACHINERY.test(pathname)) return "it belongs to the site's machinery";
  return ACCOUNT.test(pathname) ? "it looks like a page for signing in or buying" : undefined;
}

export function hintOf(link: Link, entry: string): Hint {
  const { url, text, section = "" } = link;
  const { pathname } = new URL(url);
  if (whyNoPage(link)) return "never";
  if (SPEC_FILE.test(pathname)) return "spec";
  if (isMarketing(url)) return "marketing";
  if (isTranslation(url, entry) || isHistory(url)) return "late";
  if (DATA_FILE.test(pathname)) return /openapi|swagger|spec/i.test(text) ? "spec" : "unclear";
  const label = text.split(":")[0]?.trim() ?? "";
  if (BASICS.test(segmentsOf(url).at(-1) ?? "") || BASICS.test(label)) return "basics";
  const named =
    /\b(API|reference|endpoints?)\b/i.test(`${section} ${label}`) || /^(GET|POST|PUT|PATCH|DELETE)\b/.test(label);
  if (REFERENCE.test(pathname) || named) return "reference";
  return DOCS.test(`${pathname} ${label}`) || isDocsHost(url) ? "docs" : "unclear";
}

/** Whether a link's words or address promise documentation. */
export function promisesDocs(hint: Hint): boolean {
  return HINTS.indexOf(hint) <= HINTS.indexOf("docs");
}
