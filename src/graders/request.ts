import { names } from "../contract/pages/support.js";
import { writeRequest } from "../contract/validity/write.js";
import { accepted, type RequestTruth } from "../records/truth.js";
import type { Grader, TruthOf } from "./grader.js";
import { gradeByKeys } from "./keyed.js";
import { gradeRequest } from "./lenient/request.js";
import { isOneRequest } from "./strict/code.js";

function write({ method, path, required, auth = [] }: RequestTruth): string {
  const query = required.query.map((name) => `${name}=VALUE`).join("&");
  const headers = required.header.map((name) => {
    const scheme = auth.find((way) => way.name.toLowerCase() === name.toLowerCase())?.scheme;
    return `${name}: ${scheme ? `${scheme} ` : ""}VALUE`;
  });
  const body = JSON.stringify(Object.fromEntries(required.body.map((name) => [name, "VALUE"])));
  const requestLine = `${method.toUpperCase()} ${path}${query && `?${query}`}`;
  return [requestLine, ...headers, ...(required.body.length > 0 ? ["", body] : [])].join("\n");
}

function hasRequest(quotes: string, { method, path, prefix = "" }: RequestTruth): boolean {
  const text = quotes.replaceAll("\\", "");
  const literals = path.slice(path.startsWith(prefix) ? prefix.length : 0).split(/\/|\{[^{}]*\}|<[^<>]*>|(?<=\/):\w+/);
  const hasMethod = names(text.toLowerCase(), method.toLowerCase()) || /\bcurl\b/.test(text);
  return hasMethod && literals.every((literal) => text.includes(literal));
}

export const requestGrader: Grader<TruthOf<"request">, string> = {
  name: "request",
  expectedForm: "{method, path, required: {header, query, body}}",
  unquoted: ({ expected }, quotes) =>
    accepted(expected)
      .filter((request) => !hasRequest(quotes.join("\n"), request))
      .map(({ method, path }) => `${method} ${path}`),
  form: () => "one curl command, with the full URL",
  isCode: true,
  extract: (answer) => (isOneRequest(answer) ? answer : undefined),
  match: ({ value }, { expected }) => gradeByKeys(value, accepted(expected), gradeRequest),
  lenient: (text, { expected }) => gradeByKeys(text, accepted(expected), gradeRequest),
  rightAnswers: ({ expected }) =>
    accepted(expected).map((truth) => (truth.key ? writeRequest(truth.key) : write(truth))),
  nearMiss: ({ expected }) => {
    const truth = accepted(expected)[0] as RequestTruth;
    // A key may take any prefix, and a last parameter any number of segments.
    if (truth.key) return write({ ...truth, method: truth.method === "TRACE" ? "GET" : "TRACE" });
    return write(truth).replace(/^\w+ \//, "$&elsewhere/");
  },
};
