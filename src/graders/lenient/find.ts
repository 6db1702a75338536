import { quote } from "shlex";
import { parseCurl } from "../../contract/request/curl.js";
import { parseHttp } from "../../contract/request/http.js";
import { jsonObjectsIn, parseJsonRequest } from "../../contract/request/json.js";
import { METHODS, type ParsedRequest } from "../../contract/request/parsed.js";
import { negates } from "./stance.js";

const TARGET = String.raw`(?:https?://|/|\$\{?\w|\{\{?\w+\}\}?/|<\w+>/|[A-Z]+_[A-Z]+/)[^\s\x60"']*`;
const START = new RegExp(
  String.raw`\bcurl(?:\.exe)?(?=[ \t]+[-"'\\$h{<]|[ \t]+\S*/)|(?<!-X ?|--request[ =])\b((?:(?:${METHODS})(?: or | ?[/|] ?)){0,6}(?:${METHODS}))[\x60*]*(?: request)?(?: to)?[ \t]+[\x60*]*(${TARGET})`,
  "g",
);

const DENIED_AFTER =
  /^[`*]* (?:(?:does not|doesn't|will not|won't) (?:exist|work)|is (?:wrong|incorrect|deprecated|not (?:supported|valid|available|correct)))\b/i;
const LEADING_METHOD = new RegExp(`^(?:${METHODS})(?= (?:/|https?://))`, "gim");
const HERE_DOCUMENT = /@- ?<<-? ?['"]?(\w+)['"]?\n(.{0,4000}?)\n\1\b/gs;

/** "Do not use" right before a request, or "does not exist" right after it. */
function isDisowned(text: string, at: number, end: number): boolean {
  return (
    DENIED_AFTER.test(text.slice(end, end + 40)) ||
    negates(
      text
        .slice(Math.max(0, at - 200), at)
        .split(/[.,;!]\s|\n|(?<=needed|required):/)
        .at(-1) ?? "",
    )
  );
}

/** Undoes curly quotes where the answer has no others, a method in lower case, and a body in a here-document. */
function normalised(answer: string): string {
  const straight = /["']/.test(answer) ? answer : answer.replace(/[“”]/g, '"').replace(/[‘’]/g, "'");
  return straight
    .replace(LEADING_METHOD, (method) => method.toUpperCase())
    .replace(HERE_DOCUMENT, (_all, _word, body: string) => quote(body));
}

/** Every request that an answer offers, as curl, raw HTTP or JSON. */
export function requestsIn(answer: string): ParsedRequest[] {
  let text = normalised(answer);
  const requests: ParsedRequest[] = [];
  const firstStart = text.search(START);
  for (const { value, start, end } of jsonObjectsIn(text)) {
    // After a command, an object with a method and a URL is its body, as when a webhook is registered.
    const request = firstStart < 0 || start < firstStart ? parseJsonRequest(value) : undefined;
    if (!request) continue;
    requests.push(request);
    text = text.slice(0, start) + " ".repeat(end - start) + text.slice(end);
  }
  const starts = [...text.matchAll(START)];
  const commands = starts.filter((start) => start[1] === undefined).map((start) => start.index);
  for (const [index, { 0: opening, 1: method, 2: target = "", index: at }] of starts.entries()) {
    if (isDisowned(text, at, at + opening.length)) continue;
    if (method === undefined) requests.push(...parseCurl(text.slice(at, commands[commands.indexOf(at) + 1])));
    else
      requests.push(parseHttp(method, target.replace(/[.,;:)*]{1,4}$/, ""), text.slice(at, starts[index + 1]?.index)));
  }
  return requests;
}
