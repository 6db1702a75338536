// Reads one tool call, in the ways that clients, providers and people write one.
import { isObject } from "../../util/objects.js";
import { parseJson, STRING } from "../request/json-text.js";

/** `tool` is null where the answer says that no tool does it. */
export interface ToolCall {
  tool: string | null;
  given: Record<string, unknown>;
}

const NAME_KEYS = ["name", "tool", "tool_name", "toolName", "function"];
const ARGUMENT_KEYS = ["arguments", "args", "input", "parameters", "params", "tool_input"];
/** These hold the call itself in JSON-RPC and in providers' messages. */
const ENVELOPES = ["params", "function", "tool_call", "tool_calls", "function_call", "functionCall", "tool_use"];
const FRAMING = ["type", "id", "call_id", "jsonrpc", "method", "server", "server_name", "_meta"];
const DECLINES = /^(?:none(?: of (?:them|the tools))?|no (?:such )?tool|null)$/i;
const LITERALS: Record<string, string> = { True: "true", False: "false", None: "null" };
const LOOSE = new RegExp(
  String.raw`${STRING}|'((?:[^'\\\n]|\\.)*)'|(?<![\w$-])([A-Za-z_$][\w$-]*)(\s*[:=])?|,\s*(?=[\]}])`,
  "g",
);
const WRITTEN =
  /^`?([\w$][\w$./:-]*?)`?(?:\s*\((.*)\);?|(?::|\s+with(?: arguments)?:?)?\s*(?:```\w*\s*|`)?(\{.*\})\s*(?:```|`)?)?$/s;

/** JSON, or an object as JavaScript or Python writes it. */
function dataIn(text: string): unknown {
  const asJson = (token: string, quoted?: string, word?: string, assigns?: string): string => {
    if (quoted !== undefined)
      return `"${quoted.replace(/\\.|"/g, (sign) => ({ '"': '\\"', "\\'": "'" })[sign] ?? sign)}"`;
    if (word === undefined) return token.startsWith(",") ? "" : token;
    return assigns ? `"${word}":` : Object.hasOwn(LITERALS, word) ? (LITERALS[word] as string) : word;
  };
  return parseJson(text) ?? parseJson(text.replace(LOOSE, asJson));
}

function callOf(tool: unknown, written: unknown): ToolCall | undefined {
  const given = typeof written === "string" ? dataIn(written) : (written ?? {});
  if (!isObject(given) || (tool !== null && (typeof tool !== "string" || tool === ""))) return undefined;
  return { tool: tool === null || (DECLINES.test(tool) && Object.keys(given).length === 0) ? null : tool, given };
}

/** The call that a JSON value holds, if it holds one and nothing else. */
export function callIn(data: unknown): ToolCall | undefined {
  if (Array.isArray(data)) return data.length === 1 ? callIn(data[0]) : undefined;
  if (!isObject(data)) return undefined;
  const keys = Object.keys(data).filter((key) => !FRAMING.includes(key));
  const named = NAME_KEYS.find((key) => typeof data[key] === "string" || data[key] === null);
  if (named !== undefined) {
    const { [named]: tool, ...rest } = data;
    const holder = ARGUMENT_KEYS.find((key) => keys.includes(key));
    return callOf(tool, holder === undefined ? rest : data[holder]);
  }
  const [only = "", ...others] = keys;
  if (others.length > 0) return undefined;
  return ENVELOPES.includes(only) ? callIn(data[only]) : isObject(data[only]) ? callOf(only, data[only]) : undefined;
}

/** The call, if the whole text is one: JSON, `name({…})`, `name(a=1)`, `name {…}`, a bare name, or a refusal. */
export function readCall(answer: string): ToolCall | undefined {
  const text = answer.trim().replace(/^<(tool_call|tool_use)>\s*(.*)<\/\1>$/s, "$2");
  if (DECLINES.test(text)) return { tool: null, given: {} };
  if (/^[[{]/.test(text)) return callIn(dataIn(text));
  const [, tool, inBrackets, after = "{}"] = WRITTEN.exec(text) ?? [];
  if (tool === undefined) return undefined;
  const inner = inBrackets?.trim();
  return callOf(tool, inner === undefined ? after : inner.startsWith("{") ? inner : `{${inner}}`);
}

/** The tool that a name means, among those known. Clients put the server's name, or a namespace, before it. */
export function toolMeant(name: string, known: readonly string[]): string {
  return known.includes(name) ? name : name.replace(/^(?:mcp__.+?__|functions\.)(?=.)/, "");
}

export const writeCall = (tool: string, given: unknown): string => JSON.stringify({ name: tool, arguments: given });
