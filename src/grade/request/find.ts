import { negates } from "../stance.js";
import { parseCurl } from "./curl.js";
import { parseHttp } from "./http.js";
import { jsonObjectsIn, parseJsonRequest } from "./json.js";
import { METHODS, type ParsedRequest } from "./parsed.js";

const TARGET = String.raw`(?:https?://|/|\$\{?\w|\{\{?\w+\}\}?/|<\w+>/|[A-Z]+_[A-Z]+/)[^\s\x60"']*`;
const START = new RegExp(
  String.raw`\bcurl(?:\.exe)?(?=[ \t]+[-"'\\$h{<]|[ \t]+\S*/)|(?<!-X ?|--request[ =])\b((?:(?:${METHODS})(?: or | ?[/|] ?)){0,6}(?:${METHODS}))[\x60*]*(?: request)?(?: to)?[ \t]+[\x60*]*(${TARGET})`,
  "g",
);

/** "Do not use", right before a request. */
function isDisowned(text: string, at: number): boolean {
  return negates(
    text
      .slice(Math.max(0, at - 200), at)
      .split(/[.,;!]\s|\n/)
      .at(-1) ?? "",
  );
}

/** Every request that an answer offers, as curl, raw HTTP or JSON. */
export function requestsIn(answer: string): ParsedRequest[] {
  let text = answer;
  const requests: ParsedRequest[] = [];
  const firstStart = text.search(START);
  for (const { value, start, end } of jsonObjectsIn(answer)) {
    // After a command, an object with a method and a URL is its body, as when a webhook is registered.
    const request = firstStart < 0 || start < firstStart ? parseJsonRequest(value) : undefined;
    if (!request) continue;
    requests.push(request);
    text = text.slice(0, start) + " ".repeat(end - start) + text.slice(end);
  }
  const starts = [...text.matchAll(START)];
  for (const [index, { 1: method, 2: target = "", index: at }] of starts.entries()) {
    if (isDisowned(text, at)) continue;
    const nextCommand = starts.find((start) => start.index > at && start[1] === undefined);
    if (method === undefined) requests.push(...parseCurl(text.slice(at, nextCommand?.index)));
    else
      requests.push(parseHttp(method, target.replace(/[.,;:)*]{1,4}$/, ""), text.slice(at, starts[index + 1]?.index)));
  }
  return requests;
}
