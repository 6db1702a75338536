import type { Link } from "../page/content.js";
import type { Plan } from "../plan.js";
import { Frontier, type Lead, type Left } from "./frontier.js";
import { ENDPOINT, isLlmsFull, isLlmsIndex, isMarketing } from "./hints.js";
import { addParts } from "./parts.js";
import { isReadable, markSoft404, type Readable, type Reader, type Visit } from "./reader.js";
import { declared } from "./relations.js";
import { viewerSpecs } from "./viewer.js";

/** Pages are asked for in waves of a fixed size and read in order, so that no result depends on timing. */
const WAVE = 8;
/** Dead links, twins and lists of links cost requests but no pages. */
const REQUESTS_PER_PAGE = 4;
const SPARE_REQUESTS = 50;
/** The share of the time limit that is kept for the probes after the crawl. */
const PROBE_TIME = 0.25;
const ASIDE = "the links of a file that was read for discovery are not followed";

/** Follows leads, best first, until none is left or the page budget is spent. */
export class Crawl {
  readonly frontier: Frontier;
  readonly pages: Readable[] = [];
  /** By the URL that was asked for. */
  readonly visits = new Map<string, Visit>();
  /** Where each visited page leads. */
  readonly onward = new Map<Visit, string[]>();
  readonly declaredSpecs = new Set<string>();
  /** Addresses known only from a path in running text. That nothing is there is no fault. */
  readonly doubtful = new Set<string>();
  /** The limit that ended the crawl, if one did. */
  stoppedBy: string | undefined;
  readonly #plan: Plan;
  readonly #reader: Reader;
  readonly #entry: Visit;
  readonly #texts = new Set<string>();
  #spent = 0;

  constructor(plan: Plan, reader: Reader, entry: Visit) {
    this.#plan = plan;
    this.#reader = reader;
    this.#entry = entry;
    this.frontier = new Frontier(plan, entry.answer.miss ? plan.entry.href : entry.answer.url);
  }

  /** Takes in a visit: keeps its page, and queues what it leads to. `links` replace those of its text. */
  async admit(visit: Visit, depth: number, links?: Link[]): Promise<void> {
    const { answer, content, flaw } = visit;
    this.visits.set(answer.receipt.url, visit);
    if (!content || this.onward.has(visit)) return;
    if (flaw?.kind === "soft-404") {
      for (const link of content.links) this.frontier.pass(link, "only an error page links to it");
      return;
    }
    const isNew = this.frontier.settle(answer.url);
    this.frontier.settle(answer.receipt.url);
    if (isReadable(visit)) await this.#keep(visit, isNew);
    const viewer = await viewerSpecs(visit, this.#reader);
    for (const spec of viewer.inline) await this.#keep(spec, true);
    const specs = [...declared(visit, "service-desc"), ...viewer.urls];
    for (const url of specs) this.declareSpec(url);
    const follows = links ?? this.#linksOf(visit);
    const source = links || isLlmsIndex(answer.url) ? "llms" : "link";
    for (const link of follows) this.frontier.add(link, source, depth + 1, answer.url);
    const followed = new Set(follows.map(({ url }) => url));
    for (const link of content.links)
      if (!followed.has(link.url)) this.frontier.pass(link, this.#whyNoRoute(visit) ?? (links ? ASIDE : ENDPOINT));
    const certain = new Set(follows.flatMap(({ url, doubtful }) => (doubtful ? [] : url)));
    for (const { url } of follows) if (!certain.has(url)) this.doubtful.add(this.#plan.rewrite(url));
    this.onward.set(visit, [...specs, ...follows.map(({ url }) => url)].map(this.#plan.rewrite));
  }

  declareSpec(url: string): void {
    this.declaredSpecs.add(this.#plan.rewrite(url));
    this.frontier.add({ url, text: "" }, "declared", 0, url);
  }

  async #keep(page: Readable, isNew: boolean): Promise<void> {
    await addParts(page, this.#reader, this.#plan, () => this.#reader.client.timeLeft >= PROBE_TIME / 2);
    this.pages.push(page);
    if (isNew && page.role !== "index" && !this.#texts.has(page.content.text)) this.#spent++;
    this.#texts.add(page.content.text);
  }

  /** The links that were seen and never asked for, each with the reason. */
  get left(): Left[] {
    const asked = new Set(this.#reader.client.answers.flatMap(({ receipt }) => [receipt.url, ...receipt.redirects]));
    return this.frontier.left(this.stoppedBy).filter(({ url }) => !asked.has(url));
  }

  #whyNoRoute(visit: Visit): string | undefined {
    const { answer, role } = visit;
    if (isLlmsFull(answer.url)) return "the links of a file that joins other pages are not followed";
    const isAside = role === "other" && isMarketing(answer.url) && visit !== this.#entry;
    return isAside ? "the links of a marketing page are not followed" : undefined;
  }

  #linksOf(visit: Visit): Link[] {
    const { content, role } = visit;
    if (!content || this.#whyNoRoute(visit)) return [];
    const moved = content.markup?.refresh ? [{ url: content.markup.refresh, text: "documentation" }] : [];
    const docs = declared(visit, "service-doc").map((url) => ({ url, text: "API reference" }));
    // A bare URL in a page is mostly an endpoint of the API, which a scan must not call.
    const isEndpoint = ({ url, bare }: Link): boolean =>
      bare === true &&
      role !== "index" &&
      !/\.(mdx?|html?|txt|ya?ml|graphql)$|(openapi|swagger)\.json$|\/docs?\//.test(url);
    return [...moved, ...docs, ...content.links.filter((link) => !isEndpoint(link))];
  }

  #limitReached(): string | undefined {
    const { maxPages, maxSeconds } = this.#plan.settings;
    if (this.#spent >= maxPages) return `the page budget of ${maxPages} is spent`;
    if (this.visits.size >= REQUESTS_PER_PAGE * maxPages + SPARE_REQUESTS) return "the budget of requests is spent";
    return this.#reader.client.timeLeft < PROBE_TIME ? `the time limit of ${maxSeconds} s is near` : undefined;
  }

  async run(): Promise<void> {
    for (;;) {
      this.stoppedBy = this.#limitReached();
      const wave = this.stoppedBy ? [] : this.frontier.take(Math.min(WAVE, this.#plan.settings.maxPages - this.#spent));
      if (wave.length === 0) return;
      const answers = await Promise.all(wave.map(({ url }) => this.#reader.client.get(url)));
      for (const [at, answer] of answers.entries()) {
        const { hint, depth } = wave[at] as Lead;
        answer.receipt.hint = hint;
        const visit = this.#reader.read(answer);
        if (await this.#isSoft404(visit)) markSoft404(visit);
        await this.admit(visit, depth);
        this.#plan.progress.step(`Fetching ${this.#plan.api}`, this.pages.length, undefined, "pages");
      }
    }
  }

  /** The page that a catch-all serves is itself real at one address. */
  async #isSoft404(visit: Visit): Promise<boolean> {
    if (!isReadable(visit) || this.onward.has(visit) || visit.content.kind === "openapi") return false;
    const { pathname } = new URL(visit.answer.receipt.url);
    const isReal = visit.role === "reference" && !this.#texts.has(visit.content.text);
    return !isReal && !/^\/(index\.\w+)?$/.test(pathname) && this.#reader.isCatchAll(visit);
  }
}
