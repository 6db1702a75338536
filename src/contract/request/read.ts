import { parseAddress, pathFits } from "./address.js";
import { curlRequests } from "./curl.js";
import { parseHttp } from "./http.js";
import { parseJsonRequest } from "./json.js";
import { endOfBrackets, parseJson } from "./json-text.js";
import { METHODS, type ParsedRequest } from "./parsed.js";
import { readCommand, scopeOf } from "./shell.js";

/** An answer is one request. Reading more than this would only cost time. */
export const LONGEST_ANSWER = 50_000;

const CURL = String.raw`(?<![\w/.-]|\$\()curl(?:\.exe)?(?=[ \t]+(?:[-"'\\$<{^]|\S*/))`;
const TARGET = String.raw`(?:https?://|/|[$<{]|[\w.:-]+/)`;
const OPENS_LINE = String.raw`(?<=^[ \t>*#-]{0,8}|\x60)`;
/** Any word in capitals may be a method where it opens a line, since a spec may define its own. */
const METHOD = String.raw`${OPENS_LINE}(?:[A-Z]{3,12}|${METHODS.toLowerCase()})|\b(?:${METHODS})`;
const REQUEST_LINE = String.raw`(?<method>${METHOD})[\x60*]{0,2}[ \t]+\x60?(?<target>(?=${TARGET})(?:[^\n]{1,2000}?(?= HTTP/\d)|(?:<[\w -]{1,60}>|[^\s\x60])+))`;
const START = new RegExp(`(?<curl>${CURL})|${REQUEST_LINE}|\\{(?=\\s*")`, "gm");
const NEXT = new RegExp(`${CURL}|${OPENS_LINE}(?:${METHODS})[ \\t]+${TARGET}`, "m");

function rawRequest(method: string, target: string, text: string): ParsedRequest {
  const request = parseHttp(method, target.replace(/[.,;*]{1,3}$/, ""), text);
  const host = request.headers.get("host")?.replace(/^https?:\/\//, "");
  return host && request.url.startsWith("/") ? { ...request, url: `https://${host}${request.url}` } : request;
}

function requestsIn(text: string): ParsedRequest[] {
  const requests: ParsedRequest[] = [];
  const starts = new RegExp(START);
  for (let found = starts.exec(text); found; found = starts.exec(text)) {
    const { curl, method, target = "" } = found.groups ?? {};
    if (curl) {
      const scope = scopeOf(text.slice(0, found.index));
      const command = readCommand(text.slice(found.index), scope);
      requests.push(...curlRequests(command, scope));
      starts.lastIndex = found.index + command.end;
    } else if (method) {
      const next = text.slice(starts.lastIndex).search(NEXT);
      starts.lastIndex = next < 0 ? text.length : starts.lastIndex + next;
      requests.push(rawRequest(method, target, text.slice(found.index, starts.lastIndex)));
    } else {
      starts.lastIndex = endOfBrackets(text, found.index);
      const request = parseJsonRequest(parseJson(text.slice(found.index, starts.lastIndex)));
      if (request) requests.push(request);
    }
    if (requests.length > 8) break;
  }
  return requests;
}

/** Whether one only names the operation that the other writes out, as a heading does. */
function names(title: ParsedRequest, request: ParsedRequest): boolean {
  const { segments, query } = parseAddress(title.url);
  const isBare = title.headers.size === 0 && !title.content && query + title.queryText === "";
  const ending = parseAddress(request.url).segments.slice(-segments.length);
  return isBare && title.method === request.method && pathFits(ending, segments);
}

/** The requests that an answer sends, as curl, raw HTTP or JSON. */
export function readRequests(answer: string): ParsedRequest[] {
  const straight = /["']/.test(answer) ? answer : answer.replace(/[“”]/g, '"').replace(/[‘’]/g, "'");
  // Docs break a long request line before each parameter.
  const requests = requestsIn(straight.replace(/^([A-Z]+ \S+)((?:\r?\n[ \t]*[?&]\S+)+)/gm, joined));
  return requests.filter((each, at) => !requests.slice(at + 1).some((later) => names(each, later)));
}

const joined = (_all: string, line: string, parameters: string): string => line + parameters.replace(/\s+/g, "");
