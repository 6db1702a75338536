import OpenAI from "openai";
import type { ChatCompletionCreateParamsNonStreaming as ChatRequest } from "openai/resources/chat/completions";
import { z } from "zod";
import { type Connection, clientOptions } from "./connection.js";
import { type ModelConfig, type Prompt, UNKNOWN_USAGE, type Usage, userText } from "./model.js";
import { type Received, readBody, tokenCount, type Wire } from "./wire.js";

const parts = z.array(z.object({ type: z.string(), text: z.string().optional() }));
const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({ content: z.union([z.string(), parts]).nullish(), refusal: z.string().nullish() }),
});
const usageSchema = z.object({
  prompt_tokens: tokenCount,
  completion_tokens: tokenCount,
  prompt_tokens_details: z.object({ cached_tokens: tokenCount, cache_write_tokens: tokenCount }).nullish(),
});
const completionSchema = z.object({
  model: z.string().nullish(),
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: usageSchema.nullish(),
});

export function chatRequest(config: ModelConfig, prompt: Prompt): ChatRequest {
  const marked = config.cacheBreakpoint && prompt.docs !== null;
  const content = marked
    ? [
        { type: "text" as const, text: `${prompt.docs}\n\n`, prompt_cache_breakpoint: { mode: "explicit" as const } },
        { type: "text" as const, text: prompt.question },
      ]
    : userText(prompt);
  // OpenAI's reasoning models refuse the older name, and Ollama knows no other.
  const limit = config.provider === "openai" ? "max_completion_tokens" : "max_tokens";
  return {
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

export function readCompletion(body: unknown): Received {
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

export function openaiClient(config: ModelConfig, connection: Connection): OpenAI {
  const unset = { adminAPIKey: null, organization: null, project: null, webhookSecret: null };
  return new OpenAI({ ...clientOptions(config, connection), ...unset });
}

export function openWire(config: ModelConfig, connection: Connection): Wire {
  const client = openaiClient(config, connection);
  return {
    send: async (prompt, signal) =>
      readCompletion(await client.chat.completions.create(chatRequest(config, prompt), { signal })),
  };
}
