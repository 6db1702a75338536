import { setTimeout as delay } from "node:timers/promises";
import type { Connection } from "./connection.js";
import { classify, type Fault } from "./faults.js";
import type { ModelConfig } from "./model.js";

export type Sleep = (ms: number, stop?: AbortSignal) => Promise<void>;

export interface RetryOptions {
  /** Told of long waits. */
  warn?: (message: string) => void;
  sleep?: Sleep;
}

export type Attempted<T> = ({ value: T } | { fault: Fault }) & { attempts: number };

/** So many calls in a row that use up their attempts mean that the service is down. */
export const MOST_FAILURES_IN_A_ROW = 30;

const FIRST_WAIT_MS = 500;
const LONGEST_BACKOFF_MS = 8000;
/** A server that asks for more is better met by a later run. */
const LONGEST_WAIT_MS = 15 * 60_000;

const realSleep: Sleep = (ms, signal) => delay(ms, undefined, { signal });

/** The SDKs' own time-out ends when the headers arrive, so a stalled body needs this one. */
async function attempt<T>(
  config: ModelConfig,
  connection: Connection,
  send: (signal: AbortSignal) => Promise<T>,
): Promise<{ value: T } | { fault: Fault }> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), config.timeoutSeconds * 1000);
  try {
    return { value: await send(deadline.signal) };
  } catch (error) {
    if (!deadline.signal.aborted) return { fault: classify(error, config, connection) };
    return { fault: { kind: "transient", message: `No reply within the time-out of ${config.timeoutSeconds} s.` } };
  } finally {
    clearTimeout(timer);
  }
}

/** The only retry layer: the SDKs' own are off, so every attempt is counted. */
export async function withRetries<T>(
  config: ModelConfig,
  connection: Connection,
  send: (signal: AbortSignal) => Promise<T>,
  { warn, sleep = realSleep, stop }: RetryOptions & { stop?: AbortSignal | undefined } = {},
): Promise<Attempted<T>> {
  for (let attempts = 1; ; attempts++) {
    const result = await attempt(config, connection, send);
    if ("value" in result) return { ...result, attempts };
    const { kind, message, waitMs } = result.fault;
    const wait = waitMs ?? Math.min(LONGEST_BACKOFF_MS, FIRST_WAIT_MS * 2 ** (attempts - 1)) * (1 - Math.random() / 4);
    if (kind === "fatal" || kind === "prompt" || attempts >= config.attempts || wait > LONGEST_WAIT_MS) {
      return { ...result, attempts };
    }
    if (wait > LONGEST_BACKOFF_MS) warn?.(`${config.name} asks for a wait of ${Math.ceil(wait / 1000)} s. ${message}`);
    await sleep(wait, stop);
  }
}
