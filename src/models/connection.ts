import { Agent, ProxyAgent } from "undici";
import type { Environment } from "../util/environment.js";
import { InputError } from "../util/errors.js";
import { proxyFor } from "../util/proxy.js";
import { startOf } from "./bounded.js";
import type { ModelConfig } from "./model.js";
import { isHosted, PROVIDERS } from "./providers.js";
import { checkBaseUrl } from "./spec.js";

/** Where a model's calls go, and with which key. */
export interface Connection {
  baseUrl: string;
  key: string | undefined;
  /** Where the key came from, or would. */
  keyVariable: string | undefined;
  /** Anthropic's id of the workspace to act in, for a key that spans several. */
  workspace: string | undefined;
  proxy: string | undefined;
}

export const WORKSPACE_VARIABLE = "ANTHROPIC_WORKSPACE_ID";

/** A provider's key goes only to that provider, or to the address that the same environment gives for it. */
export function connectionOf(config: ModelConfig, env: Environment): Connection {
  const provider = isHosted(config.provider) ? PROVIDERS[config.provider] : undefined;
  const keyVariable = config.keyVariable ?? provider?.key;
  const key = (keyVariable && env[keyVariable]?.trim()) || undefined;
  const moved = provider && env[provider.url]?.trim() && checkBaseUrl(env[provider.url]?.trim() ?? "", provider.url);
  if (keyVariable && !key && (config.keyVariable || !moved)) {
    throw new InputError(`${config.name} needs a key. Set ${keyVariable}, or try --model baseline, which needs none.`);
  }
  if (key && /[^\x20-\x7e]/.test(key)) {
    throw new InputError(`${keyVariable} holds a character that no key has. Copy the key again.`);
  }
  const workspace = (config.provider === "anthropic" && env[WORKSPACE_VARIABLE]?.trim()) || undefined;
  if (workspace && !/^[\w-]+$/.test(workspace)) {
    throw new InputError(`${WORKSPACE_VARIABLE} is not a workspace's id. Copy the id, which starts with wrkspc_.`);
  }
  const baseUrl = moved || (config.baseUrl ?? provider?.home ?? "");
  return { baseUrl, key, keyVariable, workspace, proxy: proxyFor(new URL(baseUrl), env) };
}

const PASSED_HEADERS = ["accept", "content-type", "user-agent", "anthropic-version"];

/** The retry layer keeps the time. Left alone, the SDKs give up after ten minutes and Node's agent after five. */
const NEVER_MS = 2 ** 31 - 1;
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };

interface ClientOptions {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
  timeout: number;
  maxRetries: number;
  logLevel: "off";
}

/** OpenAI's SDK keeps only what stands under `error`. Gemini puts that in an array, and some servers leave it out. */
function errorBody(text: string): string {
  try {
    const [body] = [JSON.parse(text)].flat();
    return JSON.stringify(body?.error ? body : { error: body });
  } catch {
    return text;
  }
}

/** The SDKs would read an error's body without a limit. */
async function readableError(response: Response): Promise<Response> {
  const { status, headers } = response;
  return new Response(errorBody((await startOf(response)).text) || null, { status, headers });
}

/**
 * The options that both SDKs take. They read headers from the process's environment whatever they are given, so
 * the headers are set here. A redirect is not followed, since it would carry the key elsewhere.
 */
export function clientOptions(config: ModelConfig, { baseUrl, key, workspace, proxy }: Connection): ClientOptions {
  const credential = config.provider === "anthropic" ? ["x-api-key", `${key}`] : ["authorization", `Bearer ${key}`];
  const dispatcher = proxy ? new ProxyAgent({ uri: proxy, ...PATIENT }) : new Agent(PATIENT);
  const home = `${new URL(baseUrl).origin}/`;
  const send = async (url: string | URL | Request, init?: RequestInit): Promise<Response> => {
    const given = init?.headers instanceof Headers ? init.headers : new Headers(init?.headers);
    const headers = PASSED_HEADERS.filter((name) => given.has(name)).map((name) => [name, given.get(name)]);
    if (key !== undefined && String(url).startsWith(home)) headers.push(credential);
    if (workspace && String(url).startsWith(home)) headers.push(["anthropic-workspace-id", workspace]);
    const response = await fetch(url, { ...init, headers, redirect: "manual", dispatcher } as unknown as RequestInit);
    return response.ok ? response : readableError(response);
  };
  return { baseURL: baseUrl, apiKey: "unused", fetch: send, timeout: NEVER_MS, maxRetries: 0, logLevel: "off" };
}
