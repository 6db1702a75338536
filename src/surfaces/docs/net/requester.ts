import { setTimeout as wait } from "node:timers/promises";
import { remembered } from "../../../util/collections.js";
import { InputError } from "../../../util/errors.js";
import { packageVersion } from "../../../util/package.js";
import type { Plan } from "../plan.js";
import { challengeInHeaders } from "./challenge.js";
import { type Company, Host, newPace, retryAfterMs } from "./host.js";
import { Miss, Timeout } from "./miss.js";
import type { Network } from "./network.js";
import type { Rescan } from "./rescan.js";
import { networkMiss, type Served, send } from "./transport.js";

export const AGENT = "doclift";
export const ACCEPT_PAGE = "text/html, */*;q=0.8";
export const ACCEPT_MARKDOWN = "text/markdown, text/html;q=0.9, */*;q=0.8";
const BACKOFF_MS = 250;

export interface Ask {
  accept?: string;
  maxBytes?: number;
  timeoutSeconds?: number;
  retries?: number;
  /** A service that the user chose, not a page of the site: robots.txt and the address guard do not apply. */
  service?: boolean;
  /** Asks even where the URL was answered before, for another representation. */
  again?: boolean;
}

export interface RoundTrip extends Served {
  accept: string;
  ms: number;
  attempts: number;
}

function isTransient({ status, headers, miss }: Served): boolean {
  return !challengeInHeaders(headers) && (status === 429 || status === 408 || status >= 500 || miss?.kind === "failed");
}

/** Sends each request once, politely, and again only after a fault that may pass. */
export class Requester {
  readonly #plan: Plan;
  readonly #network: Network;
  readonly #rescan: Rescan;
  readonly #company: Company;
  readonly #sleep: (ms: number) => Promise<void>;
  readonly #hosts = new Map<string, Host>();
  readonly #asked = new Map<string, Promise<RoundTrip>>();
  readonly #agent = `${AGENT}/${packageVersion()}`;
  readonly #deadline: number;

  constructor(plan: Plan, network: Network, rescan: Rescan, company: Company) {
    this.#plan = plan;
    this.#network = network;
    this.#rescan = rescan;
    this.#company = company;
    this.#sleep = plan.sleep ?? ((ms) => wait(ms, undefined, { signal: company.signal }));
    this.#deadline = performance.now() + plan.settings.maxSeconds * 1000;
  }

  /** The share of the fetch's time that is left. */
  get timeLeft(): number {
    return (this.#deadline - performance.now()) / (this.#plan.settings.maxSeconds * 1000);
  }

  host(url: URL): Host {
    const pace = remembered(this.#company.paces, url.host, () => newPace(this.#plan.settings.concurrency));
    return remembered(this.#hosts, url.host, () => new Host(pace, this.#sleep));
  }

  /** Rejects with a `Miss` where no status came. */
  roundTrip(url: URL, ask: Ask): Promise<RoundTrip> {
    const key = ask.again ? `${url.href} ${ask.accept}` : url.href;
    return remembered(this.#asked, key, () => this.#withRetries(url, ask));
  }

  async #withRetries(url: URL, ask: Ask): Promise<RoundTrip> {
    const { settings } = this.#plan;
    for (let attempts = 1; ; attempts++) {
      const last = attempts > (ask.retries ?? settings.retries);
      try {
        const reply = await this.host(url).run(() => this.#attempt(url, ask, last));
        if (last || !isTransient(reply) || this.#waitOf(reply) > this.#longestWait) return { ...reply, attempts };
      } catch (error) {
        this.#company.signal?.throwIfAborted();
        if (error instanceof InputError) throw error;
        const miss = networkMiss(error);
        // A time-out is dear, so it gets one more try at most.
        if (last || miss.kind !== "failed" || (miss instanceof Timeout && attempts > 1) || this.host(url).isClosed)
          throw miss;
      }
      await this.#sleep(BACKOFF_MS * 2 ** (attempts - 1));
    }
  }

  get #longestWait(): number {
    return Math.min(this.#plan.settings.maxWaitSeconds * 1000, Math.max(0, this.#deadline - performance.now()));
  }

  #waitOf({ status, headers }: Served): number {
    return (status >= 429 && retryAfterMs(headers["retry-after"], this.#plan.now())) || 0;
  }

  async #attempt(url: URL, ask: Ask, last: boolean): Promise<Omit<RoundTrip, "attempts">> {
    const { settings, entry, folder, authorization, now, progress } = this.#plan;
    this.#company.signal?.throwIfAborted();
    if (this.timeLeft <= 0) {
      const reason = `the fetch reached its time limit of ${settings.maxSeconds} s`;
      this.host(url).close(reason);
      throw new Miss("failed", reason);
    }
    const { accept = ACCEPT_PAGE, maxBytes = settings.maxPageBytes, timeoutSeconds = settings.timeoutSeconds } = ask;
    if (folder && url.origin === entry.origin) return { ...(await folder.answer(url, maxBytes)), accept, ms: 0 };
    const dispatcher = await this.#network.route(url, ask.service === true);
    const earlier = this.#rescan.find(url.href, accept, maxBytes);
    const headers = { "user-agent": this.#agent, accept, ...earlier?.conditions };
    const credentials = authorization && url.origin === entry.origin ? { authorization } : undefined;
    const started = now().getTime();
    const reply = await send(url.href, dispatcher, { ...headers, ...credentials }, { maxBytes, timeoutSeconds });
    const ms = now().getTime() - started;
    const asked = this.#waitOf(reply);
    const seconds = Math.ceil(asked / 1000);
    if (asked > this.#longestWait) this.host(url).close(`the host asked for a wait of ${seconds} s, which is too long`);
    else if (asked > 0) {
      if (seconds >= 5 && !last) progress.warn(`${url.host} asks for a wait of ${seconds} s.`);
      this.host(url).pause(asked);
    }
    const unchanged = reply.status === 304 && earlier;
    return { ...reply, ...(unchanged && { headers: earlier.headers, bytes: earlier.bytes }), accept, ms };
  }
}
