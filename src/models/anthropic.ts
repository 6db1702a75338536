import Anthropic from "@anthropic-ai/sdk";
import { z } from "zod";
import { type Connection, clientOptions } from "./connection.js";
import { type ModelConfig, type Prompt, UNKNOWN_USAGE, type Usage } from "./model.js";
import { type Received, readBody, tokenCount, type Wire } from "./wire.js";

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
  usage: usageSchema.nullish(),
});

export function messageRequest(config: ModelConfig, prompt: Prompt): Anthropic.MessageCreateParamsNonStreaming {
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

export function readMessage(body: unknown): Received {
  const { model, content, stop_reason: stop, usage } = readBody(messageSchema, body);
  return {
    reply: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
    stop: stop ?? null,
    servedModel: model ?? null,
    usage: usageOf(usage),
  };
}

export function anthropicClient(config: ModelConfig, connection: Connection): Anthropic {
  return new Anthropic({
    ...clientOptions(config, connection),
    authToken: null,
    webhookKey: null,
    openTelemetry: false,
  });
}

export function openWire(config: ModelConfig, connection: Connection): Wire {
  const client = anthropicClient(config, connection);
  return {
    send: async (prompt, signal) =>
      readMessage(await client.messages.create(messageRequest(config, prompt), { signal })),
  };
}
