import OpenAI, { toFile } from "openai";
import type { ChatCompletionCreateParamsNonStreaming as ChatRequest } from "openai/resources/chat/completions";
import { z } from "zod";
import { memoized } from "../util/collections.js";
import { sha256 } from "../util/hash.js";
import { bounded } from "./bounded.js";
import { type Connection, clientOptions } from "./connection.js";
import { type ModelConfig, type Prompt, type QueueFull, UNKNOWN_USAGE, type Usage, userText } from "./model.js";
import { type BatchResults, type Item, type Received, readBody, readItems, tokenCount, type Wire } from "./wire.js";

const parts = z.array(z.object({ type: z.string(), text: z.string().optional() }));
const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({ content: z.union([z.string(), parts]).nullish(), refusal: z.string().nullish() }),
});
const usageSchema = z.object({
  prompt_tokens: tokenCount,
  completion_tokens: tokenCount,
  prompt_tokens_details: z.object({ cached_tokens: tokenCount, cache_write_tokens: tokenCount }).nullish().catch(null),
});
const completionSchema = z.object({
  model: z.string().nullish(),
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: usageSchema.nullish().catch(null),
});

const lateErrorSchema = z.object({ error: z.looseObject({ code: z.int().min(400).max(599) }) });

/** OpenRouter answers 200 before the model does, so a later failure has its status in the body. */
function unlessError(body: unknown): unknown {
  const { data } = lateErrorSchema.safeParse(body);
  if (data) throw OpenAI.APIError.generate(data.error.code, data, undefined, new Headers());
  return body;
}

const NEWER_FIELD = "max_completion_tokens";

/** Many prompts in a row show the same docs. */
const hashOfDocs = memoized(1, sha256);

/** Routes calls about the same docs to the machine that has them cached. */
function cacheKey(docs: string): string {
  return `doclift-${hashOfDocs(docs).slice(0, 32)}`;
}

function chatRequest(config: ModelConfig, prompt: Prompt, limit: string): ChatRequest {
  const marked = config.cacheBreakpoint && prompt.docs !== null;
  const content = marked
    ? [
        { type: "text" as const, text: `${prompt.docs}\n\n`, prompt_cache_breakpoint: { mode: "explicit" as const } },
        { type: "text" as const, text: prompt.question },
      ]
    : userText(prompt);
  // Other servers may refuse a field that they do not know.
  const keyed = config.provider === "openai" || config.cacheBreakpoint;
  return {
    ...(keyed && prompt.docs !== null && { prompt_cache_key: cacheKey(prompt.docs) }),
    ...config.parameters,
    model: config.id,
    messages: [
      { role: "system", content: prompt.system },
      { role: "user", content },
    ],
    [limit]: config.maxOutputTokens,
  };
}

function usageOf(usage: z.output<typeof usageSchema> | null | undefined): Usage {
  // No prompt is empty, so a server that says 0 does not count.
  if (!usage || (!usage.prompt_tokens && !usage.completion_tokens)) return UNKNOWN_USAGE;
  const { cached_tokens: cached = null, cache_write_tokens: cacheWrite } = usage.prompt_tokens_details ?? {};
  const counted = usage.prompt_tokens ?? 0;
  // More cached tokens than prompt tokens means that this server counts them apart.
  const input = cached !== null && cached > counted ? counted + cached : counted || null;
  return { input, cached, output: usage.completion_tokens, ...(cacheWrite ? { cacheWrite } : {}) };
}

function readCompletion(body: unknown): Received {
  const { model, choices, usage } = readBody(completionSchema, body);
  const { content, refusal } = choices[0].message;
  const text = Array.isArray(content)
    ? content.map((part) => (part.type === "text" ? part.text : "")).join("")
    : content;
  return {
    reply: text || refusal || "",
    stop: choices[0].finish_reason ?? null,
    ...(refusal ? { error: "The provider's filter refused the prompt." } : {}),
    servedModel: model ?? null,
    usage: usageOf(usage),
  };
}

const ENDPOINT = "/v1/chat/completions";
const ENDED = ["completed", "failed", "expired", "cancelled"];

const problemSchema = z.object({ message: z.string().nullish() }).nullish();
const resultSchema = z.object({
  custom_id: z.string(),
  response: z.object({ status_code: z.number(), body: z.looseObject({ error: problemSchema }).nullish() }).nullish(),
  error: problemSchema,
});

function itemOf(line: unknown): [string, Item] {
  const { custom_id: id, response, error } = readBody(resultSchema, line);
  const problem = error?.message ?? response?.body?.error?.message ?? "no reason was given";
  return [id, response?.status_code === 200 ? { body: response.body } : { error: problem }];
}

/** OpenAI accepts a batch that passes its cap, and fails it a little later. */
function queueFull({ status, errors }: OpenAI.Batch): QueueFull | undefined {
  const refusal = status === "failed" && errors?.data?.find(({ code }) => code === "token_limit_exceeded");
  if (!refusal) return undefined;
  const { message = "The queue is full." } = refusal;
  return { message, cap: Number(/Limit: (\d[\d,]*)/.exec(message)?.[1]?.replaceAll(",", "")) || undefined };
}

/** Successes and errors come in separate files, and an expired batch keeps what it had finished. */
async function collect(client: OpenAI, id: string, signal: AbortSignal): ReturnType<Wire["collect"]> {
  const batch = await bounded(client.batches.retrieve(id, { signal }));
  if (!ENDED.includes(batch.status)) return undefined;
  const items: BatchResults["items"] = new Map();
  for (const file of [batch.error_file_id, batch.output_file_id]) {
    if (file) await readItems(await client.files.content(file, { signal }), items, itemOf);
  }
  const otherwise = batch.errors?.data?.[0]?.message ?? `the batch ended as "${batch.status}" without it`;
  return queueFull(batch) ?? { items, otherwise };
}

export function openWire(config: ModelConfig, connection: Connection): Wire {
  const unset = { adminAPIKey: null, organization: null, project: null, webhookSecret: null };
  const client = new OpenAI({ ...clientOptions(config, connection), ...unset });
  // OpenAI's reasoning models refuse the older name, and Ollama ignores the newer.
  let field = config.outputLimitField ?? (config.provider === "openai" ? NEWER_FIELD : "max_tokens");
  const sendWith = (limit: string, prompt: Prompt, signal: AbortSignal): Promise<unknown> =>
    bounded(client.chat.completions.create(chatRequest(config, prompt, limit), { signal })).then(unlessError);
  return {
    async send(prompt, signal) {
      const mayChange = field !== NEWER_FIELD && config.outputLimitField === undefined;
      try {
        return await sendWith(field, prompt, signal);
      } catch (error) {
        if (!mayChange || !(error instanceof OpenAI.BadRequestError) || !error.message.includes(NEWER_FIELD))
          throw error;
        const body = await sendWith(NEWER_FIELD, prompt, signal);
        field = NEWER_FIELD;
        return body;
      }
    },
    read: readCompletion,
    batchLimits: { requests: 50_000, bytes: 200e6 },
    batchItem: (id, prompt) => ({
      custom_id: id,
      method: "POST",
      url: ENDPOINT,
      body: chatRequest(config, prompt, field),
    }),
    async submit(items, signal) {
      const lines = Buffer.concat(items.map((item) => Buffer.from(`${JSON.stringify(item)}\n`)));
      const upload = { file: await toFile(lines, "quiz.jsonl"), purpose: "batch" } as const;
      const file = await bounded(client.files.create(upload, { signal }));
      const request = { input_file_id: file.id, endpoint: ENDPOINT, completion_window: "24h" } as const;
      return (await bounded(client.batches.create(request, { signal }))).id;
    },
    collect: (id, signal) => collect(client, id, signal),
  };
}
