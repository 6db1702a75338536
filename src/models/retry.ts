import type { Connection } from "./connection.js";
import { classify, type Fault } from "./faults.js";
import type { ModelConfig } from "./model.js";
import { Pace, realSleep, type Sleep } from "./pace.js";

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
/** A rate limit is ridden out for two of its minutes, or for so many waits where the server asks for short ones. */
const PATIENCE = { ms: 120_000, waits: 12 };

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

interface CallOptions extends RetryOptions {
  stop?: AbortSignal | undefined;
  /** Shared by all calls to one model. */
  pace?: Pace;
}

function unlifted({ message }: Fault, ms: number): Fault {
  const advice = "Run the command again once it has, or raise it with the provider.";
  return { kind: "fatal", message: `${message} The limit did not lift in ${Math.round(ms / 1000)} s. ${advice}` };
}

/** The only retry layer: the SDKs' own are off, so every attempt is counted. */
export async function withRetries<T>(
  config: ModelConfig,
  connection: Connection,
  send: (signal: AbortSignal) => Promise<T>,
  { warn, sleep = realSleep, stop, pace = new Pace(sleep) }: CallOptions = {},
): Promise<Attempted<T>> {
  await pace.turn(stop);
  const before = { pausedMs: pace.pausedMs, answers: pace.answers };
  let limits = 0;
  for (let attempts = 1; ; attempts++) {
    const { pauses } = pace;
    const result = await attempt(config, connection, send);
    if ("value" in result) {
      pace.answered();
      return { ...result, attempts };
    }
    const { kind, message, waitMs } = result.fault;
    const isLimited = kind === "limited";
    if (isLimited) limits++;
    const failures = attempts - limits;
    const backoff = Math.min(LONGEST_BACKOFF_MS, FIRST_WAIT_MS * 2 ** (failures - 1)) * (1 - Math.random() / 4);
    const wait = waitMs ?? (isLimited ? pace.nextPauseMs : backoff);
    const mayClear = isLimited || kind === "transient" || kind === "unreachable";
    if (!mayClear || config.attempts === 1 || failures >= config.attempts || wait > LONGEST_WAIT_MS) {
      return { ...result, attempts };
    }
    const waited = pace.pausedMs - before.pausedMs;
    if (isLimited && limits >= config.attempts && (waited >= PATIENCE.ms || limits >= PATIENCE.waits)) {
      return { fault: pace.answers === before.answers ? unlifted(result.fault, waited) : result.fault, attempts };
    }
    // Calls that were under way together meet a limit together, and one pause serves them all.
    const isPaused = isLimited && pace.pauses > pauses;
    if (!isPaused && wait > LONGEST_BACKOFF_MS)
      warn?.(`${config.name}: waiting ${Math.ceil(wait / 1000)} s. ${message}`);
    if (isLimited && !isPaused) await pace.pause(wait, stop);
    else {
      if (!isLimited) await sleep(wait, stop);
      await pace.turn(stop);
    }
  }
}
