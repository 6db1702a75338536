import { z } from "zod";
import type { Tier } from "../records/instrument.js";
import { callSchema } from "../records/trace.js";
import { messageOf } from "../util/errors.js";
import { excerpt } from "../util/text.js";
import { withinLimit } from "./bounded.js";
import { failedReply, type Model, type ModelConfig, type Prompt, plainReply } from "./model.js";

/** A reply with what else is known of it. `stop` is a provider's word, such as `stop` or `length`. */
export interface OwnReply {
  reply: string;
  stop?: string | null | undefined;
  servedModel?: string | null | undefined;
  usage?: { input: number | null; output: number | null; cached?: number | null | undefined } | undefined;
}

/** A model that a caller of the library supplies. Its entry under `models` in the settings applies, by its name. */
export interface OwnModel {
  name: string;
  tier?: Tier | undefined;
  /** A throw makes the cell invalid. `signal` fires at the time-out. */
  ask(prompt: Prompt, options: { signal: AbortSignal }): string | OwnReply | Promise<string | OwnReply>;
}

/** A spec, or a caller's own model. */
export type ModelSource = string | OwnModel;

const { input: tokens } = callSchema.shape.usage.shape;
const replySchema = z.object({
  reply: z.string(),
  stop: z.string().nullable().default(null),
  servedModel: z.string().nullable().default(null),
  usage: z
    .object({ input: tokens.default(null), cached: tokens.default(null), output: tokens.default(null) })
    .prefault({}),
});

async function withinTime<T>(seconds: number, work: (signal: AbortSignal) => T | Promise<T>): Promise<T> {
  const deadline = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      reject(new Error(`No reply within the time-out of ${seconds} s.`));
      deadline.abort();
    }, seconds * 1000);
  });
  try {
    return await Promise.race([work(deadline.signal), late]);
  } finally {
    clearTimeout(timer);
  }
}

export function openOwn(config: ModelConfig, own: OwnModel): Model {
  const ask: Model["ask"] = async (prompt) => {
    try {
      // A copy, since other models are asked with the same object.
      const given = await withinTime(config.timeoutSeconds, (signal) => own.ask({ ...prompt }, { signal }));
      if (typeof given === "string") return withinLimit(plainReply(given));
      const { data, error } = replySchema.safeParse(given);
      if (data) return withinLimit({ ...data, attempts: 1 });
      return failedReply(`ask() must return a string or {reply}. ${excerpt(z.prettifyError(error), 300)}`, 1);
    } catch (error) {
      return failedReply(`ask() failed: ${excerpt(messageOf(error), 300)}`, 1);
    }
  };
  return { ...config, ask };
}
