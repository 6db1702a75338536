import type { Tier } from "../records/instrument.js";
import type { ModelSettings, Prices, RequestParameters } from "../records/quiz-settings.js";
import type { Surface } from "../records/surface.js";
import type { Call } from "../records/trace.js";
import type { Truth } from "../records/truth.js";
import type { HostedProvider } from "./providers.js";

/** The docs come first, so that calls about the same docs share a prefix that providers can cache. */
export interface Prompt {
  system: string;
  /** Already fenced; null closed-book. */
  docs: string | null;
  question: string;
}

export type Role = "closed" | "open" | "masked" | "masked-closed" | "author" | "confirmer" | "proposer";

/** A question as data. It holds only what the prompt says too, and never the key. */
export interface Asked {
  text: string;
  topic?: string | undefined;
  grader: Truth["grader"];
  options?: readonly string[] | undefined;
  strict?: boolean | undefined;
}

/** Why a prompt is asked. It is never sent to a provider. */
export interface Occasion {
  api: string;
  /** By default, docs. */
  surface?: Surface | undefined;
  role: Role;
  replicate?: number | undefined;
  question?: Asked | undefined;
  /** An exchange takes no reply that was given in another series, as before a fresh scan. */
  series?: string | undefined;
  /** An earlier reply to this prompt that could not be used. An exchange waits for another. */
  refused?: string | undefined;
  /** Browsing: the texts that the prompt's docs are made of. An exchange writes each once. */
  views?: readonly string[] | undefined;
}

export interface AskOptions {
  /** Ends a wait between attempts, by throwing. */
  stop?: AbortSignal | undefined;
  occasion?: Occasion | undefined;
}

/** A file of prompts that wait for replies. */
export interface Waiting extends Pick<Occasion, "api" | "surface" | "role"> {
  model: string;
  prompts: number;
  /** The file of prompts, and the file for their replies. */
  path: string;
  replies: string;
}

/** The prompts of some roles on one surface of an API. */
export interface Work extends Pick<Occasion, "api" | "surface"> {
  roles: readonly Role[];
}

export const isOf = ({ api, surface = "docs", role }: Waiting, work: Work): boolean =>
  api === work.api && surface === (work.surface ?? "docs") && work.roles.includes(role);

/** What a call gave. With `error`, there is nothing to grade. */
export type Reply = Pick<
  Call,
  "reply" | "stop" | "error" | "turnedDown" | "servedModel" | "usage" | "checkUsage" | "attempts"
> & {
  /** Not answered yet, so there is nothing to store or charge. */
  pending?: true;
};
export type Usage = Reply["usage"];

/** A model with its settings resolved. It holds no key. */
export interface ModelConfig {
  /** As cells name it: the spec less the server's address. */
  name: string;
  /** `server` is any server that speaks OpenAI's Chat Completions. */
  provider: "baseline" | HostedProvider | "server" | "exchange" | "command" | "own";
  id: string;
  baseUrl: string | undefined;
  /** A command's program and arguments. */
  argv?: readonly string[];
  keyVariable: string | undefined;
  tier: Tier | null;
  docsBudget: number;
  passageBudget: number;
  maxOutputTokens: number;
  outputLimitField?: ModelSettings["outputLimitField"];
  batchTokens?: number | undefined;
  timeoutSeconds: number;
  attempts: number;
  prices: Prices | undefined;
  parameters: RequestParameters | undefined;
  cacheBreakpoint: boolean;
}

/** A batch was turned away whole, because the model had too many tokens queued. */
export interface QueueFull {
  /** The cap, where the provider says it. */
  cap: number | undefined;
  message: string;
}

/** A provider's batch service. A failure throws a ServiceError. */
export interface Batches {
  readonly limits: { requests: number; bytes: number };
  /** How much of `limits.bytes` a prompt takes. */
  sizeOf(prompt: Prompt): number;
  /** Returns the batch's id. */
  submit(prompts: readonly Prompt[]): Promise<string>;
  /** A reply for each of the batch's prompts, in their order; undefined while the batch is still running. */
  collect(id: string, prompts: readonly Prompt[]): Promise<Reply[] | QueueFull | undefined>;
}

export interface Model extends ModelConfig {
  batches?: Batches;
  /**
   * Asks once, with retries. A call that fails gives a reply with `error`; a failure that no later call can escape,
   * such as a wrong key, throws a ServiceError.
   */
  ask(prompt: Prompt, options?: AskOptions): Promise<Reply>;
  /**
   * Writes the files of all prompts that were asked and lack a reply. `complete` names roles of an API whose prompts
   * have all been asked, so that their other files are stale.
   */
  waiting?(complete?: Work): Waiting[];
}

export const UNKNOWN_USAGE: Usage = { input: null, cached: null, output: null };

export const PENDING: Reply = { ...plainReply(""), attempts: 0, pending: true };

/** From a reader that says nothing of itself. */
export function plainReply(reply: string): Reply {
  return { reply, stop: null, servedModel: null, usage: UNKNOWN_USAGE, attempts: 1 };
}

/** What the models wait for, with the files written. */
export function waitingOf(models: readonly Model[]): Waiting[] {
  return models.flatMap((model) => model.waiting?.() ?? []);
}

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
