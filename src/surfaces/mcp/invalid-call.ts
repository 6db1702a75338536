// One call that surely breaks a tool's schema, and the server's answer to it as a page that can be cited.
import type { InvalidCall } from "../../records/mcp.js";
import { isObject, type JsonObject } from "../../util/objects.js";
import type { Secrets } from "../secrets.js";
import { fenced, type Tool } from "./pages.js";
import type { Reply } from "./session.js";
import { isTooDeep } from "./tools.js";

const LONGEST_ERROR = 8000;

export type Breach = Pick<InvalidCall, "fault" | "inputs"> & { input: JsonObject };

/** Older drafts ignore whatever stands beside a `$ref`. */
const isPlain = (schema: unknown): schema is JsonObject => isObject(schema) && !("$ref" in schema);

/**
 * Nothing where a server might well run the call: many fill in a default, drop an unknown input, or turn "1" into 1.
 * No value is ever given that could name something real.
 */
export function breachOf({ inputSchema: schema }: Tool): Breach | undefined {
  if (!isPlain(schema)) return undefined;
  const properties = isObject(schema.properties) ? schema.properties : {};
  const hasDefault = (name: string): boolean => isObject(properties[name]) && "default" in properties[name];
  const required: unknown[] = Array.isArray(schema.required) ? schema.required : [];
  const inputs = required.filter((name) => typeof name === "string").filter((name) => !hasDefault(name));
  if (inputs.length > 0) return { fault: "missing", inputs, input: {} };
  const [name] =
    Object.entries(properties).find(
      ([, each]) =>
        isPlain(each) && !("x-mcp-header" in each) && ["string", "number", "integer"].includes(each.type as string),
    ) ?? [];
  return name === undefined ? undefined : { fault: "type", inputs: [name], input: { [name]: { invalid: true } } };
}

/** The error's words as a model would get them; nothing where the call was taken. What a tool returns is never kept. */
function errorOf(reply: Reply): string | undefined {
  const json = (value: unknown): string => (value === undefined || isTooDeep(value) ? "" : JSON.stringify(value));
  if ("error" in reply) return [reply.error.message, json(reply.error.data ?? undefined)].join("\n").trim();
  const { isError, content, structuredContent } = reply.result;
  if (isError !== true) return undefined;
  const texts = (Array.isArray(content) ? content : []).flatMap((part) => (isObject(part) && part.text) || []);
  return (
    texts
      .filter((text) => typeof text === "string")
      .join("\n")
      .trim() || json(structuredContent)
  );
}

export function callPage(
  tool: string,
  breach: Breach,
  reply: Reply,
  secrets: Secrets,
): { text: string; call: InvalidCall } {
  const { input, ...rest } = breach;
  const flaw = breach.fault === "missing" ? "lacks a required input" : "gives an input of the wrong type";
  const sent = JSON.stringify({ name: tool, arguments: input });
  const head = `# An invalid call of ${tool}\n\nThis call ${flaw}.\n\n\`\`\`json\n${sent}\n\`\`\`\n\n`;
  const error = errorOf(reply);
  if (error === undefined) {
    return { text: `${head}The server did not answer with an error.\n`, call: { tool, ...rest, error: null } };
  }
  const words = secrets.inJson(error).slice(0, LONGEST_ERROR).toWellFormed();
  const { before, after } = fenced(words, "text");
  const lead = `${head}The server answered with ${"error" in reply ? `protocol error ${reply.error.code}` : "an error"}:\n\n${before}`;
  const span = { start: lead.length, end: lead.length + words.length };
  return { text: `${lead}${words}${after}\n`, call: { tool, ...rest, error: span } };
}
