import pLimit, { type LimitFunction } from "p-limit";
import { Miss } from "./miss.js";

/** How fast one host may be asked, by all the fetches that meet it. */
export interface Pace {
  limit: LimitFunction;
  gate: Promise<unknown>;
  owedMs: number;
  crawlDelayMs: number;
}

/** What fetches that run side by side have in common: each host's pace, and the signal that ends them all. */
export interface Company {
  paces: Map<string, Pace>;
  signal?: AbortSignal;
}

export function newPace(concurrency: number): Pace {
  return { limit: pLimit(concurrency), gate: Promise.resolve(), owedMs: 0, crawlDelayMs: 0 };
}

/** Paces one fetch's requests to a host: so many at once, none during a `Retry-After`, and `Crawl-delay` apart. */
export class Host {
  readonly #pace: Pace;
  readonly #sleep: (ms: number) => Promise<void>;
  #closed: string | undefined;

  constructor(pace: Pace, sleep: (ms: number) => Promise<void>) {
    this.#pace = pace;
    this.#sleep = sleep;
  }

  set crawlDelayMs(ms: number) {
    this.#pace.crawlDelayMs = ms;
  }

  pause(ms: number): void {
    this.#pace.owedMs = Math.max(this.#pace.owedMs, ms);
  }

  /** This fetch sends the host no further request. */
  close(reason: string): void {
    this.#closed ??= reason;
  }

  get isClosed(): boolean {
    return this.#closed !== undefined;
  }

  async #waitTurn(): Promise<void> {
    this.pause(this.#pace.crawlDelayMs);
    while (this.#pace.owedMs > 0 && !this.#closed) {
      const ms = this.#pace.owedMs;
      this.#pace.owedMs = 0;
      await this.#sleep(ms);
    }
  }

  run<T>(request: () => Promise<T>): Promise<T> {
    const pace = this.#pace;
    return pace.limit(async () => {
      pace.gate = pace.gate.then(() => this.#waitTurn());
      await pace.gate;
      if (this.#closed) throw new Miss("failed", this.#closed);
      return request();
    });
  }
}

/** The wait that a `Retry-After` header asks for, in seconds or until a date. */
export function retryAfterMs(header: string | undefined, now: Date): number | undefined {
  if (!header) return undefined;
  const ms = /^\s*\d+(\.\d+)?\s*$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now.getTime();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}
