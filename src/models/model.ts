import type { Tier } from "../records/instrument.js";
import type { Prices, RequestParameters } from "../records/quiz-settings.js";
import type { Call } from "../records/trace.js";

export type Environment = Readonly<Record<string, string | undefined>>;

/** The docs come first, so that calls about the same docs share a prefix that providers can cache. */
export interface Prompt {
  system: string;
  /** Already fenced; null closed-book. */
  docs: string | null;
  question: string;
}

/** What a call gave. With `error`, there is nothing to grade. */
export type Reply = Pick<Call, "reply" | "stop" | "error" | "servedModel" | "usage" | "attempts">;
export type Usage = Reply["usage"];

/** A model with its settings resolved. It holds no key. */
export interface ModelConfig {
  /** As cells name it: the spec less the server's address. */
  name: string;
  /** `server` is any server that speaks OpenAI's Chat Completions. */
  provider: "baseline" | "anthropic" | "openai" | "server";
  id: string;
  baseUrl: string | undefined;
  keyVariable: string | undefined;
  tier: Tier | null;
  docsBudget: number;
  passageBudget: number;
  maxOutputTokens: number;
  timeoutSeconds: number;
  attempts: number;
  prices: Prices | undefined;
  parameters: RequestParameters | undefined;
  cacheBreakpoint: boolean;
}

/** A provider's batch service. A failure throws a ServiceError. */
export interface Batches {
  readonly limits: { requests: number; bytes: number };
  /** How much of `limits.bytes` a prompt takes. */
  sizeOf(prompt: Prompt): number;
  /** Returns the batch's id. */
  submit(prompts: readonly Prompt[]): Promise<string>;
  /** A reply for each of the batch's prompts, in their order; undefined while the batch is still running. */
  collect(id: string, prompts: readonly Prompt[]): Promise<Reply[] | undefined>;
}

export interface Model extends ModelConfig {
  batches?: Batches;
  /**
   * Asks once, with retries. A call that fails gives a reply with `error`; a failure that no later call can escape,
   * such as a wrong key, throws a ServiceError. `stop` ends a wait between attempts, by throwing.
   */
  ask(prompt: Prompt, stop?: AbortSignal): Promise<Reply>;
}

export const UNKNOWN_USAGE: Usage = { input: null, cached: null, output: null };

export function failedReply(error: string, attempts: number): Reply {
  return { reply: "", stop: null, error, servedModel: null, usage: UNKNOWN_USAGE, attempts };
}

/** The user's turn as one text. */
export function userText({ docs, question }: Prompt): string {
  return docs === null ? question : `${docs}\n\n${question}`;
}

export function promptLength({ system, docs, question }: Prompt): number {
  return system.length + (docs?.length ?? 0) + question.length;
}
