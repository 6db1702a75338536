import pLimit, { type LimitFunction } from "p-limit";
import { Miss } from "./miss.js";

/** Paces the requests to one host: so many at once, none during a `Retry-After`, and `Crawl-delay` apart. */
export class Host {
  crawlDelayMs = 0;
  readonly #limit: LimitFunction;
  readonly #sleep: (ms: number) => Promise<void>;
  #gate: Promise<unknown> = Promise.resolve();
  #owedMs = 0;
  #closed: string | undefined;

  constructor(concurrency: number, sleep: (ms: number) => Promise<void>) {
    this.#limit = pLimit(concurrency);
    this.#sleep = sleep;
  }

  pause(ms: number): void {
    this.#owedMs = Math.max(this.#owedMs, ms);
  }

  /** Sends the host no further request. */
  close(reason: string): void {
    this.#closed ??= reason;
  }

  get isClosed(): boolean {
    return this.#closed !== undefined;
  }

  async #waitTurn(): Promise<void> {
    this.pause(this.crawlDelayMs);
    while (this.#owedMs > 0 && !this.#closed) {
      const ms = this.#owedMs;
      this.#owedMs = 0;
      await this.#sleep(ms);
    }
  }

  run<T>(request: () => Promise<T>): Promise<T> {
    return this.#limit(async () => {
      this.#gate = this.#gate.then(() => this.#waitTurn());
      await this.#gate;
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
