// The text of an MCP corpus: an index, and for each tool all that a client would show a model.

import { isObject, type JsonObject } from "../../util/objects.js";
import type { Span } from "../../util/span.js";

/** A tool as it is stored: each of these members has its type, whatever the server sent. */
export interface Tool extends JsonObject {
  name: string;
  inputSchema: JsonObject;
  title?: string;
  description?: string;
  outputSchema?: JsonObject;
  annotations?: JsonObject;
}

export const INDEX_URL = "mcp://server/";
const LINE_WIDTH = 100;
const SUMMARY_LENGTH = 160;
const SECTIONS = { inputSchema: "Input schema", outputSchema: "Output schema", annotations: "Annotations" } as const;

/** Brackets would end a Markdown link, and a URL drops a segment of dots. */
const segmentOf = (name: string): string =>
  encodeURIComponent(name)
    .replace(/[()'*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`)
    .replace(/^\.\.?$/, "$&%20");

export const toolUrl = (name: string): string => `${INDEX_URL}tools/${segmentOf(name)}`;
export const callUrl = (name: string): string => `${INDEX_URL}calls/${segmentOf(name)}`;

/** In a fence that the text cannot close. */
export function fenced(text: string, language: string): { before: string; after: string } {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const ticks = "`".repeat(longest + 1);
  return { before: `${ticks}${language}\n`, after: `\n${ticks}` };
}

/** A server's words stand verbatim, and in a fence where they could pass for the page's own structure. */
const framing = (text: string): { before: string; after: string } =>
  /^\s*(```|~~~|#|<)/m.test(text) ? fenced(text, "text") : { before: "", after: "" };

const pointerPart = (key: string): string => key.replaceAll("~", "~0").replaceAll("/", "~1");
const isFlat = (value: unknown): boolean =>
  typeof value !== "object" || value === null || (Array.isArray(value) && !value.some(isObject));

/**
 * A tool's page, and where each part of the tool stands on it, by JSON pointer: `/description`, `/inputSchema`,
 * `/inputSchema/properties/id`, `/annotations/readOnlyHint`. A member's span starts at its key.
 */
export function toolPage(tool: Tool): { text: string; spans: Map<string, Span> } {
  const spans = new Map<string, Span>();
  let text = "";
  const put = (pointer: string, write: () => unknown): void => {
    const start = text.length;
    write();
    spans.set(pointer, { start, end: text.length });
  };
  const putText = (pointer: string, words: string, { before, after } = { before: "", after: "" }): void => {
    text += before;
    spans.set(pointer, { start: text.length, end: text.length + words.length });
    text += words.toWellFormed() + after;
  };
  // A line for each input, so that it can be found and cited.
  const putJson = (value: unknown, pointer: string, indent: string): void => {
    if (typeof value !== "object" || value === null) {
      text += JSON.stringify(value);
      return;
    }
    const members = Object.entries(value);
    const isShort =
      !pointer.endsWith("/properties") && !("properties" in value) && JSON.stringify(value).length <= LINE_WIDTH;
    const isOneLine = isShort || members.every(([, member]) => isFlat(member));
    const [open, close] = Array.isArray(value) ? "[]" : "{}";
    text += open;
    for (const [at, [key, member]] of members.entries()) {
      text += (at > 0 ? "," : "") + (isOneLine ? (at > 0 ? " " : "") : `\n${indent}  `);
      const inner = `${pointer}/${pointerPart(key)}`;
      put(inner, () => {
        if (!Array.isArray(value)) text += `${JSON.stringify(key)}: `;
        putJson(member, inner, `${indent}  `);
      });
    }
    text += (isOneLine ? "" : `\n${indent}`) + close;
  };

  putText("/name", tool.name, { before: "# ", after: "" });
  for (const [key, lead] of [
    ["title", "Title: "],
    ["description", ""],
  ] as const) {
    const words = tool[key]?.trim();
    if (!words) continue;
    const frame = framing(words);
    text += `\n\n${frame.before ? "" : lead}`;
    putText(`/${key}`, words, frame);
  }
  for (const [key, heading] of Object.entries(SECTIONS)) {
    if (tool[key] === undefined) continue;
    // No line of JSON can start with a fence.
    text += `\n\n## ${heading}\n\n\`\`\`json\n`;
    put(`/${key}`, () => putJson(tool[key], `/${key}`, ""));
    text += "\n```";
  }
  return { text: `${text}\n`, spans };
}

/** Whole words only, since half a name would escape its mask. */
function summaryOf({ description = "" }: Tool): string {
  const line =
    description
      .trim()
      .split(/\n\s*\n/, 1)[0]
      ?.replace(/\s+/g, " ") ?? "";
  return line.length <= SUMMARY_LENGTH ? line : `${line.slice(0, SUMMARY_LENGTH).replace(/\S*$/, "")}…`;
}

export function indexPage(name: string, instructions: string, tools: readonly Tool[]): string {
  const { before, after } = framing(instructions);
  const lines = tools.map((tool) => {
    const summary = summaryOf(tool);
    return `- [${tool.name.replace(/[[\]\\]/g, "\\$&")}](${toolUrl(tool.name)})${summary && `: ${summary}`}`;
  });
  const parts = [`# ${name}`, instructions && before + instructions + after, "## Tools", lines.join("\n")];
  return `${parts.filter(Boolean).join("\n\n")}\n`.toWellFormed();
}
