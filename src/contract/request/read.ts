import { parseAddress, pathFits } from "./address.js";
import { curlRequests } from "./curl.js";
import { parseHttp } from "./http.js";
import { parseJsonRequest } from "./json.js";
import { endOfBrackets, parseJson, STRING } from "./json-text.js";
import { METHODS, type ParsedRequest } from "./parsed.js";
import { readCommand, scopeOf } from "./shell.js";

/** An answer is one request. Reading more than this would only cost time. */
export const LONGEST_ANSWER = 50_000;
const MOST_STARTS = 20;

const CURL = String.raw`(?<![\w/.-]|\$\()curl(?:\.exe)?(?=[ \t]+(?:[-"'\\$<{^]|\S*/))`;
const TARGET = String.raw`(?:https?://|(?:[$<{][^\s/]{1,80}|<[\w -]{1,60}>|[\w.:-]{0,200})/)`;
const OPENS_LINE = String.raw`(?<=^[ \t>*#-]{0,8}|\x60)`;
/** A spec may define methods of its own. Such a word counts where it opens the answer, or a whole request line. */
const OWN_METHOD = String.raw`(?<![^\n])[A-Z]{3,16}(?= \S+ HTTP/)|(?<![\s\S])[A-Z]{3,16}`;
const METHOD = String.raw`${OWN_METHOD}|${OPENS_LINE}(?:${METHODS.toLowerCase()})|\b(?:${METHODS})`;
const REQUEST_LINE = String.raw`(?<method>${METHOD})[\x60*]{0,2}[ \t]+\x60?(?<target>(?=${TARGET})(?:[^\n]{1,2000}?(?= HTTP/\d)|(?:<[\w -]{1,60}>|[^\s\x60])+))`;
const START = new RegExp(`(?<curl>${CURL})|${REQUEST_LINE}|\\{(?=\\s*")`, "gm");
const NEXT = new RegExp(`(?<text>${STRING})|${CURL}|${OPENS_LINE}(?:${METHODS})[ \\t]+${TARGET}`, "gm");

/** Where the next request starts, or the text's end. One that a body only quotes is none. */
function nextStart(text: string): number {
  return [...text.matchAll(NEXT)].find(({ groups }) => groups?.text === undefined)?.index ?? text.length;
}

function rawRequest(method: string, target: string, text: string): ParsedRequest {
  const request = parseHttp(method, target.replace(/[.,;*]{1,3}$/, ""), text);
  const host = request.headers.get("host")?.replace(/^https?:\/\//, "");
  return host && request.url.startsWith("/") ? { ...request, url: `https://${host}${request.url}` } : request;
}

function requestsIn(text: string): ParsedRequest[] {
  const requests: ParsedRequest[] = [];
  const starts = new RegExp(START);
  for (let found = starts.exec(text), tries = 0; found && tries < MOST_STARTS; found = starts.exec(text), tries++) {
    const { curl, method, target = "" } = found.groups ?? {};
    if (curl) {
      const scope = scopeOf(text.slice(0, found.index));
      const command = readCommand(text.slice(found.index), scope);
      requests.push(...curlRequests(command, scope));
      starts.lastIndex = found.index + command.end;
    } else if (method) {
      starts.lastIndex += nextStart(text.slice(starts.lastIndex));
      requests.push(rawRequest(method, target, text.slice(found.index, starts.lastIndex)));
    } else {
      starts.lastIndex = endOfBrackets(text, found.index);
      const request = parseJsonRequest(parseJson(text.slice(found.index, starts.lastIndex)));
      if (request) requests.push(request);
    }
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
export function readRequests(written: string): ParsedRequest[] {
  const answer = written.trim();
  const straight = /["']/.test(answer) ? answer : answer.replace(/[“”]/g, '"').replace(/[‘’]/g, "'");
  // Docs break a long request line before each parameter.
  const requests = requestsIn(straight.replace(/^([A-Z]+ \S+)((?:\r?\n[ \t]*[?&]\S+)+)/gm, joined));
  return requests.filter((each, at) => !requests.slice(at + 1).some((later) => names(each, later)));
}

const joined = (_all: string, line: string, parameters: string): string => line + parameters.replace(/\s+/g, "");
