// From what a server listed to the tools that can be shown. One bad tool costs only itself.

import { specTypeSchemas } from "@modelcontextprotocol/client";
import type { CorpusFinding } from "../../records/corpus.js";
import { LIMITS } from "../../tables/limits.js";
import { isObject, type JsonObject } from "../../util/objects.js";
import { excerpt } from "../../util/text.js";
import { REDACTED, type Secrets } from "../secrets.js";
import { type Tool, toolUrl } from "./pages.js";

/** What a server, or a file, says of itself. */
export interface Listing {
  entries: unknown[];
  findings: CorpusFinding[];
  info?: unknown;
  instructions?: string | undefined;
  protocol?: string | undefined;
}

const LONGEST_NAME = 1000;
const isText = (value: unknown): boolean => typeof value === "string";
const OPTIONAL = { title: isText, description: isText, outputSchema: isObject, annotations: isObject };

export const nameOf = (entry: unknown): unknown => (isObject(entry) ? entry.name : undefined);

export const isTooDeep = (value: unknown, room: number = LIMITS.nesting): boolean =>
  typeof value === "object" &&
  value !== null &&
  (room === 0 || Object.values(value).some((each) => isTooDeep(each, room - 1)));

function whyUnusable(entry: unknown): string | undefined {
  if (!isObject(entry)) return "it is no object";
  const { name, inputSchema } = entry;
  if (typeof name !== "string" || name.trim() === "") return "it has no name";
  if (name.length > LONGEST_NAME || /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u.test(name))
    return "its name is no short line of text";
  if (!isObject(inputSchema)) return "it has no input schema";
  return isTooDeep(entry) ? `it is nested deeper than ${LIMITS.nesting} levels` : undefined;
}

const withoutNulls = (object: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== null));

/** Where the official client finds fault with a tool. */
function breachOf(tool: JsonObject): string | undefined {
  const [issue] = specTypeSchemas.Tool["~standard"].validate(tool).issues ?? [];
  return issue && excerpt(issue.path?.map(String).join(".") ?? "", 80);
}

export function toolsOf(entries: unknown[], secrets: Secrets): { tools: Tool[]; findings: CorpusFinding[] } {
  const tools = new Map<string, Tool>();
  const findings: CorpusFinding[] = [];
  for (const [at, entry] of entries.entries()) {
    const why = whyUnusable(entry);
    if (why) {
      const name = nameOf(entry);
      const called = typeof name === "string" && name ? ` ("${excerpt(secrets.inJson(name), 60)}")` : "";
      findings.push({ kind: "malformed-tool", url: null, message: `Tool ${at + 1}${called} is left out: ${why}.` });
      continue;
    }
    const clean = secrets.inJson(entry as JsonObject);
    const tool = withoutNulls(clean) as Tool;
    if (isObject(tool.annotations)) tool.annotations = withoutNulls(tool.annotations);
    const note = (kind: string, message: string): void =>
      void findings.push({ kind, url: toolUrl(tool.name), message });
    if (tools.has(tool.name)) {
      note("duplicate-tool", `Tool ${at + 1} has the name of an earlier one, and is left out.`);
      continue;
    }
    const breach = breachOf(tool);
    if (breach) note("malformed-tool", `Its ${breach} breaks the protocol, so a client may refuse the whole list.`);
    if (JSON.stringify(clean) !== JSON.stringify(entry)) {
      note(
        "secret-repeated",
        `It repeats what may be a secret that the server was given. That reads ${REDACTED} here.`,
      );
    }
    for (const [key, fits] of Object.entries(OPTIONAL)) if (!fits(tool[key])) delete tool[key];
    tools.set(tool.name, tool);
  }
  return { tools: [...tools.values()], findings };
}
