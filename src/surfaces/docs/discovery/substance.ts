// What a signal must hold, or lead to, to earn credit.
import type { Crawl } from "../crawl/crawl.js";
import { stemOf } from "../crawl/frontier.js";
import { HINTS, hintOf, promisesDocs } from "../crawl/hints.js";
import { shinglesOf } from "../crawl/likeness.js";
import { faultOf, isReadable, mayBeOurs, type Readable, type Visit } from "../crawl/reader.js";
import { showsCall } from "../crawl/role.js";
import { Miss } from "../net/miss.js";
import type { Link } from "../page/content.js";
import type { Site } from "./probe.js";

/** In runs of three words, so that a repeated word counts once. */
const SENTENCE = 4;
const PARAGRAPH = 20;
const MOST_TRIED = 3;

/** A line that only stands where something is yet to be written. */
export const isUnwritten = (line: string): boolean => /^\W*(TODO|TBD|FIXME)\s*([^\w\s]|$)/.test(line);

function lengthOf(text: string): number {
  const lines = text.slice(0, 20_000).split("\n");
  return shinglesOf(lines.filter((line) => !line.startsWith("#") && !isUnwritten(line)).join("\n")).size;
}

export const hasSentence = (text: string): boolean => lengthOf(text) >= SENTENCE;

export const isSpec = ({ content }: Readable): boolean => content.kind === "openapi" || content.kind === "graphql";

/** A spec with an operation, or a page that shows a call. Its address and its title count for nothing. */
export function isReference(page: Readable): boolean {
  if (isSpec(page)) return (page.content.operations ?? 0) > 0;
  return page.role === "reference" && showsCall(page.content.text);
}

const isOnTopic = (page: Readable): boolean => !isSpec(page) && (page.role === "reference" || page.role === "guide");

/** A reference, or a guide that explains some code. */
export function isInstructive(page: Readable): boolean {
  const { text } = page.content;
  return isReference(page) || (isOnTopic(page) && /`[^`]+`|^~~~/m.test(text) && hasSentence(text));
}

/** Any page of the docs but a stub. */
export function isDocs(page: Readable): boolean {
  return isInstructive(page) || (isOnTopic(page) && lengthOf(page.content.text) >= PARAGRAPH);
}

/** A page that only stands for another. */
export const isStandIn = ({ flaw }: Visit): boolean => flaw?.kind === "shell" || flaw?.kind === "moved";

/** The menu of a marketing page is no route. */
export const isRoute = (visit: Visit): boolean => visit.role !== "other" || isStandIn(visit);

/** The visits that `start` leads to, itself included, and the specs that they hold inline. */
export function reachedFrom(start: Visit[], crawl: Crawl, leadsOn = isRoute): Visit[] {
  const reached = new Set(start);
  for (const visit of reached) {
    for (const url of leadsOn(visit) ? (crawl.onward.get(visit) ?? []) : []) {
      const next = crawl.visits.get(url);
      if (next) reached.add(next);
    }
  }
  const answers = new Set([...reached].map(({ answer }) => answer));
  return [...new Set([...reached, ...crawl.pages.filter(({ answer }) => answers.has(answer))])];
}

/** A page of docs that the links lead to, or the miss that leaves this open. Where the crawl read none, a few are tried. */
export async function docsAmong(
  links: Link[],
  { plan, reader, origin, isLocal }: Site,
  crawl: Crawl,
  leadsOn = isRoute,
): Promise<Readable | Miss | undefined> {
  const isOwn = (url: string): boolean => url.startsWith(`${origin}/`);
  // A copy on loopback lists its pages under the published origin.
  const keyOf = (url: string): string => stemOf(url).slice(isLocal ? new URL(url).origin.length : 0);
  const targets = links.map((link) => ({ ...link, url: plan.rewrite(link.url) }));
  const keys = new Set(targets.map(({ url }) => keyOf(url)));
  const met = [...crawl.visits].filter(([url, { answer }]) => keys.has(keyOf(url)) || keys.has(keyOf(answer.url)));
  const reached = reachedFrom(
    met.map(([, visit]) => visit),
    crawl,
    leadsOn,
  );
  const page = reached.filter(isReadable).find(isDocs);
  if (page) return page;
  const known = new Set(met.map(([url]) => keyOf(url)));
  const unread = targets
    .map((link) => ({ ...link, hint: hintOf(link, plan.entry.href) }))
    // A bare address may be an endpoint of the API, which a scan must not call.
    .filter(({ url, hint, bare }) => !known.has(keyOf(url)) && !bare && (promisesDocs(hint) || hint === "unclear"))
    .sort((a, b) => HINTS.indexOf(a.hint) - HINTS.indexOf(b.hint));
  const own = unread.filter(({ url }) => isOwn(url));
  for (const { url } of own.slice(0, MOST_TRIED)) {
    const visit = await reader.visit(url);
    if (isReadable(visit) && isDocs(visit) && !(await reader.isCatchAll(visit))) return visit;
    reached.push(visit);
  }
  const failed = reached.find(mayBeOurs);
  if (failed) return new Miss("failed", `its link to ${failed.answer.receipt.url} was not read (${faultOf(failed)})`);
  const left = own[MOST_TRIED] ?? unread.find(({ url, hint }) => isLocal && !isOwn(url) && promisesDocs(hint));
  return left && new Miss("not-fetched", `its link to ${left.url} was not read`);
}
