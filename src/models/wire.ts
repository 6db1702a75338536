import { z } from "zod";
import type { Prompt, Reply } from "./model.js";

export type Received = Omit<Reply, "attempts">;

/** One provider's wire format. */
export interface Wire {
  /** One attempt. It throws the SDK's errors. */
  send(prompt: Prompt, signal: AbortSignal): Promise<Received>;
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
