import { withoutThinking } from "../../graders/reply.js";
import { hasMarker } from "../../graders/strict/marker.js";

/** What a reader asks to be shown. */
export type Request =
  { action: "open"; url: string; part: number | undefined } | { action: "find"; url: string; text: string };

const LONGEST_LINE = 1000;
const LONGEST_TEXT = 200;
/** Models dress the line as code, in bold or as an item, and some put it where an answer was asked for. */
const LINE = /^[\s>*_`-]*(?:ANSWER:[\s*_`]*)?(OPEN|FIND)[*_`:]*\s+(?:\[[^\]]*\]\((\S+)\)|(\S+))(.*)$/;
const FENCE = /^\s*(`{3,}|~{3,})\s*$/;

const undressed = (text: string): string => text.trim().replace(/^[`"'“<*]+|[`"'”>*]+$/g, "");

/** The request that ends a reply. One that only chatter follows counts too; one that an answer follows does not. */
export function requestIn(reply: string): Request | undefined {
  const lines = withoutThinking(reply)
    .split(/\r?\n/)
    .filter((line) => !FENCE.test(line));
  const at = lines.findLastIndex((line) => LINE.test(line.slice(0, LONGEST_LINE)));
  const [, action, linked, written = "", rest = ""] = LINE.exec(lines[at]?.slice(0, LONGEST_LINE) ?? "") ?? [];
  if (action === undefined || hasMarker(lines.slice(at + 1).join("\n"))) return undefined;
  const url = linked ?? undressed(written.replace(/(?<=[^./])[.,;]$/, ""));
  if (action === "FIND") return { action: "find", url, text: undressed(undressed(rest)).slice(0, LONGEST_TEXT) };
  const part = /^\W*(?:part\W*)?(\d{1,6})\b/i.exec(rest)?.[1];
  return { action: "open", url, part: part === undefined ? undefined : Number(part) };
}

export function requestText(request: Request): string {
  const rest = request.action === "find" ? request.text : (request.part ?? "");
  return `${request.action.toUpperCase()} ${request.url} ${rest}`.trim();
}
