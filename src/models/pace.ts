import { setTimeout as delay } from "node:timers/promises";

export type Sleep = (ms: number, stop?: AbortSignal) => Promise<void>;

export const realSleep: Sleep = (ms, signal) => delay(ms, undefined, { signal });

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 30_000;
const GAP_MS = { least: 5, most: 15_000 };
/** A pause is spread over at least so many calls, so that one stray 429 does not slow a whole run. */
const FEWEST_CALLS = 10;
/** Each answer narrows the gap, to find out whether there is room again. */
const NARROWING = 0.98;

const ignore = (): void => {};

/** Keeps one model's calls under its rate limit: all pause when one meets it, and then they start further apart. */
export class Pace {
  /** Totals so far, from which a call tells what has happened since it began. */
  pauses = 0;
  pausedMs = 0;
  answers = 0;
  readonly #sleep: Sleep;
  #pause: Promise<void> | undefined;
  #queue: Promise<void> = Promise.resolve();
  #gapMs = 0;
  /** Pauses since the last answer, and the answers that came between the two last runs of pauses. */
  #streak = 0;
  #stretch = 0;
  #answersAtPause = 0;

  constructor(sleep: Sleep = realSleep) {
    this.#sleep = sleep;
  }

  /** Waits until a call may start. */
  async turn(stop?: AbortSignal): Promise<void> {
    if (!this.#pause && this.#gapMs < GAP_MS.least) return;
    const mine = this.#queue.then(async () => {
      do {
        await this.#pause;
        if (this.#gapMs >= GAP_MS.least) await this.#sleep(this.#gapMs, stop);
      } while (this.#pause);
    });
    this.#queue = mine.catch(ignore);
    await mine;
    stop?.throwIfAborted();
  }

  answered(): void {
    this.answers++;
    this.#streak = 0;
    this.#gapMs *= NARROWING;
  }

  /** How long to pause where the server does not say. */
  get nextPauseMs(): number {
    return Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** this.#streak);
  }

  /** Holds every call back. Spread over the calls that got through, the same time would have kept them under the limit. */
  async pause(ms: number, stop?: AbortSignal): Promise<void> {
    if (this.#streak++ === 0)
      [this.#stretch, this.#answersAtPause] = [this.answers - this.#answersAtPause, this.answers];
    this.pauses++;
    this.pausedMs += ms;
    if (this.answers > 0) this.#gapMs = Math.min(GAP_MS.most, this.#gapMs + ms / Math.max(FEWEST_CALLS, this.#stretch));
    const pause = this.#sleep(ms, stop);
    this.#pause = pause.catch(ignore).then(() => {
      this.#pause = undefined;
    });
    await this.#pause;
    await pause;
  }
}
