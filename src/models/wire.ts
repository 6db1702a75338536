import { z } from "zod";
import type { Batches, Prompt, Reply } from "./model.js";

export type Received = Omit<Reply, "attempts">;

/** A batch that has ended: by custom id, the body of each reply or why there is none. */
export interface BatchResults {
  items: Map<string, { body: unknown } | { error: string }>;
  /** What became of a request that is not among the items. */
  otherwise: string;
}

/** One provider's wire format. Each method makes one attempt, and throws the SDK's errors. */
export interface Wire {
  send(prompt: Prompt, signal: AbortSignal): Promise<unknown>;
  read(body: unknown): Received;
  batchLimits: Batches["limits"];
  batchItem(customId: string, prompt: Prompt): object;
  submit(items: object[], signal: AbortSignal): Promise<string>;
  /** Undefined while the batch is still running. */
  collect(id: string, signal: AbortSignal): Promise<BatchResults | undefined>;
}

/** A count that a server leaves out or garbles is unknown, which is not zero. */
export const tokenCount = z.int().min(0).nullable().catch(null);

/** The server answered 200 with something other than a model's reply. */
export class MalformedReply extends Error {}

export function readBody<S extends z.ZodType>(schema: S, body: unknown): z.output<S> {
  const parsed = schema.safeParse(body);
  if (parsed.success) return parsed.data;
  throw new MalformedReply(typeof body === "string" ? body : JSON.stringify(body));
}
