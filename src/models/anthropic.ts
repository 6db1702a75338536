import Anthropic from "@anthropic-ai/sdk";
import { z } from "zod";
import { bounded } from "./bounded.js";
import { type Connection, clientOptions } from "./connection.js";
import { type ModelConfig, type Prompt, UNKNOWN_USAGE, type Usage } from "./model.js";
import {
  type BatchResults,
  type Item,
  MalformedReply,
  type Received,
  readBody,
  readItems,
  tokenCount,
  type Wire,
} from "./wire.js";

const usageSchema = z.object({
  input_tokens: tokenCount,
  output_tokens: tokenCount,
  cache_read_input_tokens: tokenCount,
  cache_creation_input_tokens: tokenCount,
});
const messageSchema = z.object({
  model: z.string().nullish(),
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
  stop_reason: z.string().nullish(),
  usage: usageSchema.nullish().catch(null),
});

function messageRequest(config: ModelConfig, prompt: Prompt): Anthropic.MessageCreateParamsNonStreaming {
  const docs: Anthropic.TextBlockParam[] =
    prompt.docs === null ? [] : [{ type: "text", text: `${prompt.docs}\n\n`, cache_control: { type: "ephemeral" } }];
  return {
    ...config.parameters,
    model: config.id,
    max_tokens: config.maxOutputTokens,
    system: prompt.system,
    messages: [{ role: "user", content: [...docs, { type: "text", text: prompt.question }] }],
  };
}

/** Anthropic counts cached tokens apart from the rest of the input. */
function usageOf(usage: z.output<typeof usageSchema> | null | undefined): Usage {
  if (!usage) return UNKNOWN_USAGE;
  const { input_tokens: rest, cache_read_input_tokens: cached, cache_creation_input_tokens: cacheWrite } = usage;
  const input = rest === null ? null : rest + (cached ?? 0) + (cacheWrite ?? 0) || null;
  return { input, cached, output: usage.output_tokens, ...(cacheWrite ? { cacheWrite } : {}) };
}

function readMessage(body: unknown): Received {
  const { model, content, stop_reason: stop, usage } = readBody(messageSchema, body);
  return {
    reply: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
    stop: stop ?? null,
    servedModel: model ?? null,
    usage: usageOf(usage),
  };
}

const resultSchema = z.object({
  custom_id: z.string(),
  result: z.object({
    type: z.string(),
    message: z.unknown().optional(),
    error: z
      .object({ error: z.object({ message: z.string() }) })
      .nullish()
      .catch(null),
  }),
});

function itemOf(line: unknown): [string, Item] {
  const { custom_id: id, result } = readBody(resultSchema, line);
  return [
    id,
    result.type === "succeeded" ? { body: result.message } : { error: result.error?.error.message || result.type },
  ];
}

async function collect(client: Anthropic, id: string, signal: AbortSignal): Promise<BatchResults | undefined> {
  const batch = await bounded(client.messages.batches.retrieve(id, undefined, { signal }));
  if (batch.processing_status !== "ended") return undefined;
  if (!batch.results_url) throw new MalformedReply("a batch that has ended without results");
  const items: BatchResults["items"] = new Map();
  const file = client.get(batch.results_url, { signal, headers: { accept: "application/binary" } });
  await readItems(await file.asResponse(), items, itemOf);
  return { items, otherwise: "the batch ended without it" };
}

export function openWire(config: ModelConfig, connection: Connection): Wire {
  const unset = { authToken: null, webhookKey: null, openTelemetry: false } as const;
  const client = new Anthropic({ ...clientOptions(config, connection), ...unset });
  return {
    send: (prompt, signal) => bounded(client.messages.create(messageRequest(config, prompt), { signal })),
    read: readMessage,
    batchLimits: { requests: 100_000, bytes: 256e6 },
    batchItem: (id, prompt) => ({ custom_id: id, params: messageRequest(config, prompt) }),
    async submit(items, signal) {
      const requests = items as Anthropic.Messages.BatchCreateParams["requests"];
      return (await bounded(client.messages.batches.create({ requests }, { signal }))).id;
    },
    collect: (id, signal) => collect(client, id, signal),
  };
}
