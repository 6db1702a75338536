import { codeOf, messageOf } from "../util/errors.js";
import { excerpt } from "../util/text.js";
import { OverlongResponse } from "./bounded.js";
import { type Connection, WORKSPACE_VARIABLE } from "./connection.js";
import type { ModelConfig } from "./model.js";
import { MalformedReply } from "./wire.js";

/**
 * `transient` may clear on another attempt, and `unreachable` too, though it ends the run if it does not.
 * `limited` is a rate limit, which time lifts. `prompt` concerns this prompt alone, `fatal` would meet every later call
 * as well, and `refused` may be either.
 */
export interface Fault {
  kind: "transient" | "unreachable" | "limited" | "prompt" | "refused" | "fatal";
  message: string;
  status?: number;
  /** The next step, should a refusal turn out to meet every call. */
  advice?: string;
  /** How long the server asked us to wait. */
  waitMs?: number | undefined;
  /** The server answered with an error, so that no reply was made or charged for. */
  turnedDown?: true;
}

/** What the errors of both SDKs have in common. */
interface HttpError {
  status?: number;
  headers?: Headers;
  error?: { message?: unknown; error?: { message?: unknown } };
}

const QUOTA = /insufficient_quota|spend_limit|billing_(error|hard_limit|not_active)|credit balance/i;
const TOO_LONG = /context[ _](length|size|window)|prompt is too long|too many tokens|request_too_large/i;
const UNKNOWN_MODEL = /model_not_found|(unknown|invalid|no such) model|model\b.{0,80}(not found|does not exist)/i;
const PARAMETER = /unsupported_(value|parameter)|unknown_parameter|unrecognized request|max_(completion_)?tokens/i;
const NO_SERVER = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT|SSL|TLS/;

function retryAfter(headers: Headers | undefined): number | undefined {
  const exact = Number.parseFloat(headers?.get("retry-after-ms") ?? "");
  const given = headers?.get("retry-after") ?? "";
  const wait = exact >= 0 ? exact : /^[\d.]+$/.test(given) ? 1000 * Number(given) : Date.parse(given) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

/** Google says how long to wait in the body. */
function retryDelay(body: string): number | undefined {
  const seconds = /"retryDelay":"(\d+(?:\.\d+)?)s"/.exec(body)?.[1];
  // It rounds down.
  return seconds === undefined ? undefined : 1000 * (Number(seconds) + 1);
}

function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause !== undefined ? rootCause(error.cause) : error;
}

/** A server's words, fit to store: some servers echo the key. */
export function quoted(text: string, { key }: Connection): string {
  return excerpt(key === undefined ? text : text.replaceAll(key, "[key]"), 300);
}

function connectionFault(error: unknown, config: ModelConfig, connection: Connection): Fault {
  if (error instanceof OverlongResponse) return { kind: "prompt", message: error.message };
  const cause = rootCause(error);
  const said = quoted(messageOf(cause), connection) || codeOf(cause);
  if (error instanceof MalformedReply || error instanceof SyntaxError) {
    return { kind: "transient", message: `The server's answer is not a model's reply: ${said}` };
  }
  if (!NO_SERVER.test(codeOf(cause) ?? "") && said !== "bad port") {
    return { kind: "transient", message: `The connection failed: ${said}` };
  }
  const advice = config.provider === "server" ? "Start the server, or correct its address." : "Check the network.";
  return { kind: "unreachable", message: `${connection.baseUrl} cannot be reached (${said}). ${advice}` };
}

function keyAdvice({ name }: ModelConfig, { keyVariable }: Connection): string {
  return keyVariable
    ? `Check the key in ${keyVariable}, and that it may use this model.`
    : `The server wants a key. Name its variable in doclift.json, as models["${name}"].keyVariable.`;
}

/** The next step, where an answer shows that no later call can succeed. */
function fatalAdvice(status: number, body: string, config: ModelConfig, connection: Connection): string | undefined {
  if (status === 402 || QUOTA.test(body)) return "The quota or credit is spent. Raise it with the provider.";
  if (status === 401) return keyAdvice(config, connection);
  if (status < 429 && body.includes("anthropic-workspace-id"))
    return `Set ${WORKSPACE_VARIABLE} to the workspace's id.`;
  if (status === 404 || status === 405 || status < 400 || (status < 429 && UNKNOWN_MODEL.test(body))) {
    const address = config.provider === "anthropic" ? "" : ", which usually ends in /v1";
    return `Check the model id "${config.id}" and the address ${connection.baseUrl}${address}.`;
  }
  const ours = PARAMETER.test(body) || Object.keys(config.parameters ?? {}).some((name) => body.includes(name));
  if ((status === 400 || status === 422) && ours && !TOO_LONG.test(body)) {
    return `Change parameters, maxOutputTokens or outputLimitField under models["${config.name}"] in doclift.json.`;
  }
  return undefined;
}

export function classify(error: unknown, config: ModelConfig, connection: Connection): Fault {
  const { status, headers, error: details } = (error ?? {}) as HttpError;
  if (status === undefined) return connectionFault(error, config, connection);
  const body = `${messageOf(error)} ${JSON.stringify(details ?? "")}`;
  const words = details?.error?.message ?? details?.message ?? messageOf(error).replace(/^\d+ /, "");
  const message = `HTTP ${status}: ${quoted(String(words), connection).replace(/\.$/, "")}.`;
  const turnedDown = { message, status, turnedDown: true } as const;
  // A filter's 403 concerns one input and quotes it, so its words show nothing.
  if (status === 403) return { ...turnedDown, kind: "refused", advice: keyAdvice(config, connection) };
  const advice = fatalAdvice(status, body, config, connection);
  if (advice) return { kind: "fatal", message: `${message} ${advice}` };
  const waitMs = retryAfter(headers) ?? retryDelay(body);
  if (status === 429) return { ...turnedDown, kind: "limited", waitMs };
  if (status === 413 || TOO_LONG.test(body)) {
    return {
      ...turnedDown,
      kind: "prompt",
      message: `${message} The prompt is too long: lower the model's docsBudget.`,
    };
  }
  if (status === 408 || status === 409 || status >= 500) return { ...turnedDown, kind: "transient", waitMs };
  return { ...turnedDown, kind: "refused", advice: `Check the key, the account's limits and the id "${config.id}".` };
}
