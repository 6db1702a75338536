import type { Receipt } from "../../../records/corpus.js";
import { vendorDomain } from "../../../util/addresses.js";
import { remembered } from "../../../util/collections.js";
import type { Link } from "../page/content.js";
import type { Plan } from "../plan.js";
import { HINTS, type Hint, hintOf, isDocsHost, isLlmsFull, promisesDocs, segmentsOf, whyNoPage } from "./hints.js";
import { isDemoSpec } from "./viewer.js";

/** How a URL came to be known. A `declared` one is named as a spec by a viewer, a relation or a catalog. */
export type LeadSource = "declared" | "llms" | "link" | "sitemap";

export interface Lead {
  url: string;
  hint: Hint;
  source: LeadSource;
  depth: number;
  /** Lower is fetched sooner. */
  rank: number;
}

type Limit = Exclude<Receipt["limit"], undefined>;

/** A link that was seen and not fetched. */
export interface Left {
  url: string;
  reason: string;
  hint?: Hint;
  limit: Limit;
}

const TRACKING = /[?&](utm_\w+|fbclid|gclid)=[^&]*(&(utm_\w+|fbclid|gclid)=[^&]*)*$/;
const MOST_MARKETING = 10;
const TOO_MUCH_MARKETING = `it looks like marketing, of which ${MOST_MARKETING} pages are read`;
const MOST_QUERIES = 50;
const TOO_MANY_QUERIES = `its path was read with ${MOST_QUERIES} other queries`;
const TWIN_RANK = 10 * HINTS.indexOf("late") - 1;

/** The same for a page and its Markdown twin. */
export function stemOf(url: string): string {
  const { origin, search } = new URL(url);
  return `${origin}/${segmentsOf(url).join("/")}${search}`;
}

/** The URLs that wait to be fetched, best first, and those that will not be. */
export class Frontier {
  readonly skipped = new Map<string, string>();
  /** The reasons that are limits of ours, each with the links that it kept out and that may lead to docs. */
  readonly #limits = new Map<string, Set<string>>();
  /** Links that were seen and are no leads, each with the reason. */
  readonly #passed = new Map<string, string>();
  readonly #plan: Plan;
  readonly #entry: URL;
  readonly #waiting = new Map<string, Lead & { stem: string }>();
  readonly #taken = new Set<string>();
  readonly #stems = new Set<string>();
  readonly #tally = new Map<string, number>();

  constructor(plan: Plan, entry: string) {
    this.#plan = plan;
    this.#entry = new URL(entry);
  }

  /** A page whose twin is in hand waits until the rest is done. */
  get waiting(): Lead[] {
    const leads = [...this.#waiting.values()];
    for (const lead of leads) if (this.#stems.has(lead.stem)) lead.rank = Math.max(lead.rank, TWIN_RANK);
    return leads.sort((a, b) => a.rank - b.rank || a.depth - b.depth);
  }

  /** Every link seen and not taken, with the reason. `stoppedBy` is the limit that ended the crawl. */
  left(stoppedBy: string | undefined): Left[] {
    const reasons = new Map([...this.#passed, ...this.skipped]);
    const unreached: Pick<Left, "reason" | "limit"> = stoppedBy
      ? { reason: stoppedBy, limit: "cut-off" }
      : { reason: "it was found after the crawl", limit: "aside" };
    const waiting = this.waiting.map(({ url, hint }) => ({ url, hint, ...unreached }));
    const others = [...reasons].filter(([url]) => !this.#waiting.has(url));
    return [...waiting, ...others.map(([url, reason]) => ({ url, reason, limit: this.#limitOf(url, reason) }))];
  }

  /** Records why a link is not followed. Another link may still lead there. */
  pass(link: Link, reason: string): void {
    const url = this.#addressOf(link);
    if (!this.#passed.has(url)) this.#passed.set(url, reason);
  }

  #addressOf({ url }: Link): string {
    return this.#plan.rewrite(url).replace(TRACKING, "");
  }

  #skip({ url, hint }: Lead, reason: string): void {
    this.skipped.set(url, reason);
    if (![this.#tooDeep, TOO_MANY_QUERIES, TOO_MUCH_MARKETING].includes(reason)) return;
    const cutOff = remembered(this.#limits, reason, () => new Set());
    if (promisesDocs(hint) || hint === "unclear") cutOff.add(url);
  }

  #limitOf(url: string, reason: string): Limit {
    const cutOff = this.#limits.get(reason);
    if (!cutOff) return null;
    return cutOff.has(url) ? "cut-off" : "aside";
  }

  get #tooDeep(): string {
    return `it lies deeper than the limit of ${this.#plan.settings.maxDepth} links`;
  }

  /** Records a page as read. False where its twin was read before. */
  settle(url: string): boolean {
    this.#taken.add(url);
    this.#waiting.delete(url);
    const known = this.#stems.size;
    return this.#stems.add(stemOf(url)).size > known;
  }

  add(link: Link, source: LeadSource, depth: number, from: string): void {
    const url = this.#addressOf(link);
    const known = this.#waiting.get(url);
    if (this.#taken.has(url) || (known && source === "link" && known.source !== "sitemap")) return;
    const hint = source === "declared" ? "spec" : hintOf({ ...link, url }, this.#entry.href);
    if (hint === "never" || isLlmsFull(url)) {
      this.pass(link, whyNoPage({ ...link, url }) ?? "it joins other pages, and only one such file is read");
      return;
    }
    const lead = { url, hint, source, depth, rank: 10 * HINTS.indexOf(hint) + this.#penalty(url, source, hint) };
    const reason = this.#objection(lead, from);
    if (reason && !known) this.#skip(lead, reason);
    if (reason || (known && known.rank <= lead.rank)) return;
    this.skipped.delete(url);
    this.#waiting.set(url, { ...lead, stem: stemOf(url) });
  }

  /** The best leads. Where the best promise docs, lesser ones wait: the pages of this wave may lead to better. */
  take(most: number): Lead[] {
    const taken: Lead[] = [];
    for (const lead of this.waiting) {
      if (
        taken.length === most ||
        (taken[0] && HINTS.indexOf(lead.hint) > Math.max(HINTS.indexOf(taken[0].hint), HINTS.indexOf("reference")))
      )
        break;
      this.#waiting.delete(lead.url);
      const reason = this.#overQuota(lead);
      if (reason) this.#skip(lead, reason);
      else taken.push(lead);
      this.#taken.add(lead.url);
    }
    return taken;
  }

  #overQuota({ url, hint }: Lead): string | undefined {
    const { origin, pathname, search } = new URL(url);
    const over = (key: string, most: number): boolean =>
      (this.#tally.set(key, (this.#tally.get(key) ?? 0) + 1).get(key) ?? 0) > most;
    if (hint === "marketing" && over(hint, MOST_MARKETING)) return TOO_MUCH_MARKETING;
    return search && over(origin + pathname, MOST_QUERIES) ? TOO_MANY_QUERIES : undefined;
  }

  #penalty(url: string, source: LeadSource, hint: Hint): number {
    if (source === "declared" || source === "llms") return 0;
    const inside = url.startsWith(new URL(".", this.#entry).href);
    return 2 + (inside || hint === "spec" ? 0 : 15) + (url.includes("?") ? 3 : 0);
  }

  #objection(lead: Lead, from: string): string | undefined {
    if (isDemoSpec(lead.url)) return "it is the viewer's demo spec";
    if (!this.#isOfSite(lead, from)) return "it is on another site";
    return lead.depth > this.#plan.settings.maxDepth ? this.#tooDeep : undefined;
  }

  /** Docs often lie on a sibling host, or with a docs service under the vendor's name. */
  #isOfSite({ url, hint, source }: Lead, from: string): boolean {
    const { hostname, host } = new URL(url);
    if (source === "declared" || [this.#entry, this.#plan.entry].some((own) => own.hostname === hostname)) return true;
    const domain = vendorDomain(this.#entry.hostname);
    if (source === "llms") return vendorDomain(hostname) === domain || promisesDocs(hint) || /\.(mdx?|txt)$/.test(url);
    const [vendor = domain] = domain.split(".");
    const named = vendorDomain(hostname) === domain || hostname.split(/[.-]/).includes(vendor);
    if (hint === "spec") return named || segmentsOf(url).includes(vendor) || from === this.#entry.href;
    return named && (promisesDocs(hint) || (isDocsHost(from) && host === new URL(from).host));
  }
}
