import { z } from "zod";

const price = z.number().min(0);

/** Per million tokens, in any one currency. Cache reads cost as `input` unless priced apart. */
const pricesSchema = z.strictObject({
  input: price,
  output: price,
  cacheRead: price.optional(),
  cacheWrite: price.optional(),
});
export type Prices = z.output<typeof pricesSchema>;

/** These would change what is asked, or how the reply arrives. */
const RESERVED = ["model", "messages", "system", "stream", "n", "tools", "max_tokens", "max_completion_tokens"];

export const parametersSchema = z.record(z.string(), z.json());
export type RequestParameters = z.output<typeof parametersSchema>;

const modelSettingsSchema = z.strictObject({
  /** In characters. A corpus up to this size is shown whole. */
  docsBudget: z.int().min(500).optional(),
  /** In characters: how much is retrieved from a larger corpus. */
  passageBudget: z.int().min(500).optional(),
  maxOutputTokens: z.int().min(1).optional(),
  /** The request's field for that limit, on a server that speaks Chat Completions. */
  outputLimitField: z.enum(["max_tokens", "max_completion_tokens"]).optional(),
  /** The provider's cap on the input tokens that this model may have queued in batches. */
  batchTokens: z.int().min(1).optional(),
  timeoutSeconds: z.number().positive().max(86_400).optional(),
  prices: pricesSchema.optional(),
  parameters: parametersSchema
    .refine(
      (given) => !RESERVED.some((key) => key in given),
      `doclift sets ${RESERVED.join(", ")} itself. For the output limit, use maxOutputTokens and outputLimitField`,
    )
    .optional(),
  /** Whether to send OpenAI's explicit cache breakpoint, which its older models lack. */
  cacheBreakpoint: z.boolean().optional(),
  /** The prefix keeps someone else's settings from sending any other secret to a server of their choice. */
  keyVariable: z
    .string()
    .regex(/^DOCLIFT_KEY_\w+$/, "Name an environment variable that starts with DOCLIFT_KEY_, never the key itself")
    .optional(),
});
export type ModelSettings = z.output<typeof modelSettingsSchema>;

/** The keys of `doclift.json` that govern models and quizzes. */
export const quizSettingsShape = {
  quiz: z
    .strictObject({
      replicates: z.int().min(1).default(3),
      concurrency: z.int().min(1).default(4),
      /** Per call, the first one included. */
      attempts: z.int().min(1).default(4),
      /** The most requests in one batch, where that should be below the provider's limit. */
      batchSize: z.int().min(2).optional(),
    })
    .prefault({}),
  /** By model spec, name or bare id. */
  models: z.record(z.string(), modelSettingsSchema).default({}),
};
