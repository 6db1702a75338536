import type { Receipt } from "../../../records/corpus.js";
import { hostOf, isLoopback } from "../../../util/addresses.js";
import { remembered } from "../../../util/collections.js";
import { resolveLink } from "../page/content.js";
import type { Plan } from "../plan.js";
import { challenged, challengeInBody, challengeInHeaders } from "./challenge.js";
import { Miss } from "./miss.js";
import { AGENT, type Ask, type Requester, type RoundTrip } from "./requester.js";
import { keptHeaders } from "./rescan.js";
import { parseRobots, type Robots } from "./robots.js";

const REDIRECTS = [301, 302, 303, 307, 308];
/** RFC 9309 asks that so many be followed. */
const ROBOTS_REDIRECTS = 5;
/** Statuses under 500 that say "not now" or "not this way", and nothing of whether the page exists. */
const PASSING = [407, 408, 409, 421, 423, 425, 429];

/** What came of asking for a URL. Whoever reads the body notes on the receipt what became of it. */
export interface Answer {
  /** After redirects. */
  url: string;
  headers: Record<string, string>;
  bytes: Buffer;
  miss?: Miss;
  receipt: Receipt;
}

export function note({ receipt }: Answer, outcome: string, detail: string | null = null): void {
  Object.assign(receipt, { outcome, detail });
  delete receipt.limit;
}

function missOf({ status, headers, bytes, miss, attempts }: RoundTrip): Miss | undefined {
  const vendor = challengeInHeaders(headers) ?? (status >= 400 && status !== 404 ? challengeInBody(bytes) : undefined);
  if (vendor) return new Miss("challenge", challenged(vendor));
  if (status < 300 || (status === 304 && bytes.length > 0)) return miss;
  if (status === 401) return new Miss("denied", "HTTP 401: it needs a login");
  if (status === 402 || status === 403 || status === 451) return new Miss("denied", `HTTP ${status}: access is denied`);
  if (status < 500 && !PASSING.includes(status)) return new Miss("not-found", `HTTP ${status}`);
  const wait = headers["retry-after"] ? `, with Retry-After: ${headers["retry-after"]}` : "";
  return new Miss("failed", `HTTP ${status}${attempts > 1 ? ` on ${attempts} attempts` : ""}${wait}`);
}

/** Gets URLs as robots.txt allows, follows redirects, and keeps a receipt for each. */
export class Client {
  readonly answers: Answer[] = [];
  readonly #plan: Plan;
  readonly #requester: Requester;
  readonly #asked = new Map<string, Promise<Answer>>();
  readonly #robots = new Map<string, Promise<Robots | Miss>>();

  constructor(plan: Plan, requester: Requester) {
    this.#plan = plan;
    this.#requester = requester;
  }

  get timeLeft(): number {
    return this.#requester.timeLeft;
  }

  get(url: string, ask: Ask = {}): Promise<Answer> {
    const target = this.#plan.rewrite(url);
    const key = ask.again ? `${target} ${ask.accept}` : target;
    return remembered(this.#asked, key, () => this.#answer(target, ask, !ask.service));
  }

  async sitemapsOf(origin: string): Promise<string[]> {
    const rules = await this.#rulesOf(origin);
    return rules instanceof Miss ? [] : rules.sitemaps.flatMap((url) => resolveLink(url, origin) ?? []);
  }

  async #answer(url: string, ask: Ask, obeysRobots: boolean): Promise<Answer> {
    const empty = { status: null, type: null, bytes: null, ms: null, detail: null, body: null };
    const receipt: Receipt = { url, redirects: [], outcome: "unused", ...empty };
    const answer: Answer = { url, headers: {}, bytes: Buffer.alloc(0), receipt };
    try {
      const reply = await this.#follow(answer, ask, obeysRobots);
      Object.assign(answer, { headers: reply.headers, bytes: reply.bytes, miss: missOf(reply) });
      receipt.type = reply.headers["content-type"] ?? null;
      receipt.bytes = reply.miss ? null : reply.bytes.length;
      if (!answer.miss) receipt.headers = keptHeaders(reply.headers, reply.accept);
    } catch (error) {
      if (!(error instanceof Miss)) throw error;
      answer.miss = error;
    }
    if (answer.miss) note(answer, answer.miss.kind, answer.miss.message);
    this.answers.push(answer);
    return answer;
  }

  async #follow(answer: Answer, ask: Ask, obeysRobots: boolean): Promise<RoundTrip> {
    const { receipt } = answer;
    const maxRedirects = Math.max(this.#plan.settings.maxRedirects, obeysRobots ? 0 : ROBOTS_REDIRECTS);
    for (;;) {
      const url = new URL(answer.url);
      if (obeysRobots) await this.#checkRobots(url);
      // The user vouched for the service, not for where it redirects.
      const service = ask.service && url.origin === new URL(receipt.url).origin;
      const reply = await this.#requester.roundTrip(url, { ...ask, service });
      receipt.status = reply.status;
      receipt.ms = (receipt.ms ?? 0) + reply.ms;
      const { location } = reply.headers;
      if (!REDIRECTS.includes(reply.status) || !location || challengeInHeaders(reply.headers)) return reply;
      const target = resolveLink(Buffer.from(location, "latin1").toString("utf8"), answer.url);
      if (!target) throw new Miss("not-found", "it redirects to an address that is not http or https");
      answer.url = this.#plan.rewrite(target);
      const looped = answer.url === receipt.url || receipt.redirects.includes(answer.url);
      receipt.redirects.push(answer.url);
      if (looped) throw new Miss("redirect-loop", "it redirects in a loop");
      if (receipt.redirects.length > maxRedirects)
        throw new Miss("over-limit", `over the limit of ${maxRedirects} redirects (fetch.maxRedirects)`);
    }
  }

  async #checkRobots(url: URL): Promise<void> {
    const rules = await this.#rulesOf(url.origin);
    if (rules instanceof Miss) throw rules;
    if (!rules.allows(url)) throw new Miss("robots", "robots.txt disallows it");
  }

  #rulesOf(origin: string): Promise<Robots | Miss> {
    return remembered(this.#robots, origin, () => this.#readRobots(`${origin}/robots.txt`));
  }

  /** RFC 9309: with no file, or too many redirects, everything may be fetched, and with a server or network fault nothing. */
  async #readRobots(url: string): Promise<Robots | Miss> {
    const answer = await this.#answer(url, {}, false);
    const { miss, receipt } = answer;
    if (miss && receipt.status === null) {
      // Where the scan may not go, the link's own receipt says so.
      if (miss.kind !== "failed") this.answers.splice(this.answers.indexOf(answer), 1);
      return miss;
    }
    if (miss?.kind === "failed" || (miss?.kind === "over-limit" && !REDIRECTS.includes(receipt.status ?? 0))) {
      return new Miss("failed", `robots.txt could not be read (${miss.message}), so nothing may be fetched`);
    }
    if (!miss) note(answer, "robots-file");
    const rules = parseRobots(miss ? "" : answer.bytes.toString("utf8", 0, 1_000_000), AGENT);
    // The delay spares the public server, not a copy of the site on this machine.
    const delay = isLoopback(hostOf(new URL(url))) ? 0 : rules.delaySeconds;
    if (delay > this.#plan.settings.maxWaitSeconds) {
      return new Miss("failed", `robots.txt asks for ${delay} s between requests, more than fetch.maxWaitSeconds`);
    }
    this.#requester.host(new URL(url)).crawlDelayMs = delay * 1000;
    return rules;
  }
}
