import { z } from "zod";
import { OVERLONG_REPLY } from "../records/overlong.js";
import { boundedLines, MOST_RESPONSE_BYTES } from "./bounded.js";
import type { Batches, Prompt, QueueFull, Reply } from "./model.js";

export type Received = Omit<Reply, "attempts">;

export type Item = { body: unknown } | { error: string };

/** A batch that has ended: by custom id, the body of each reply or why there is none. */
export interface BatchResults {
  items: Map<string, Item>;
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
  collect(id: string, signal: AbortSignal): Promise<BatchResults | QueueFull | undefined>;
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

/** Reads a batch's file of results into `items`, a line at a time, so that one overlong reply costs only its own cell. */
export async function readItems(
  { body }: Response,
  items: Map<string, Item>,
  itemOf: (line: unknown) => [id: string, item: Item],
): Promise<void> {
  if (!body) return;
  const text = body.pipeThrough(new TextDecoderStream());
  for await (const line of boundedLines(text, MOST_RESPONSE_BYTES, { endless: true })) {
    if (line.length > MOST_RESPONSE_BYTES) {
      items.set(/"custom_id":\s*"([\w-]+)"/.exec(line)?.[1] ?? "", { error: OVERLONG_REPLY });
    } else if (line.trim() !== "") items.set(...itemOf(JSON.parse(line)));
  }
}
