import { accepted, type RequestTruth } from "../records/truth.js";
import { escapeRegExp } from "../util/text.js";
import type { Check } from "./check.js";

function pathPattern(path: string): RegExp {
  const pattern = path
    .replace(/\/$/, "")
    .split(/\{[^{}]*\}|(?<=\/):\w+/)
    .map(escapeRegExp)
    .join("[^/\\s?\"']+");
  return new RegExp(`^(?:https?://[^/]+)?${pattern}/?(?:\\?.*)?$`);
}

interface Parts {
  methods: string[];
  addresses: string[];
  headers: string[];
  body: string;
}

const ADDRESS = String.raw`(?:https?://|/)[^\s"']+`;
const FLAT_JSON = String.raw`\{[^{}']*\}`;
const CURL_ARGUMENT = new RegExp(
  String.raw` +(?:-X ([A-Z]+)|-H (?:'([^'\n]*)'|"([^"\n]*)")|(?:-d|--data|--json) '(${FLAT_JSON})'|(["']?)(${ADDRESS})\5)`,
  "g",
);
const RAW_HTTP = new RegExp(
  String.raw`^([A-Z]+) (${ADDRESS})(?: HTTP/[\d.]+)?((?:\n[\w-]+: \S.*)*)(?:\n+(${FLAT_JSON}))?$`,
);

/** The parts of a reply that is one request in its plainest form and nothing else. */
function partsOf(reply: string): Parts | undefined {
  const text = reply
    .replace(/^\s*ANSWER:/i, "")
    .replace(/^```\w*$|\\\n/gm, "")
    .trim();
  const [, method, address = "", lines = "", json = ""] = RAW_HTTP.exec(text) ?? [];
  if (method) return { methods: [method], addresses: [address], headers: lines.split("\n"), body: json };
  if (text.replace(CURL_ARGUMENT, "") !== "curl") return undefined;
  const all = (...groups: number[]): string[] =>
    [...text.matchAll(CURL_ARGUMENT)].flatMap((found) => groups.flatMap((group) => found[group] ?? []));
  const [methods, body] = [all(1), all(4).join("")];
  return {
    methods: methods.length > 0 ? methods : [body ? "POST" : "GET"],
    addresses: all(6),
    headers: all(2, 3),
    body,
  };
}

/**
 * A second opinion that shares no code with the request grader. It keeps silent on all but the plainest replies,
 * since a false alarm would block a report.
 */
export function isPlainlyRight(reply: string, truth: RequestTruth): boolean {
  const { methods = [], addresses = [], headers = [], body = "" } = partsOf(reply) ?? {};
  const [address = ""] = addresses;
  const sendsHeader = (name: string): boolean => {
    const scheme = truth.auth?.find((way) => way.name === name)?.scheme;
    const right = new RegExp(`^${escapeRegExp(name)}: ${scheme ? `${escapeRegExp(scheme)} ` : ""}\\S`, "i");
    const sent = headers.filter((line) => line.toLowerCase().startsWith(`${name.toLowerCase()}:`));
    return sent.length === 1 && right.test(sent[0] as string);
  };
  return (
    methods.join() === truth.method.toUpperCase() &&
    addresses.length === 1 &&
    pathPattern(truth.path).test(address) &&
    !truth.siblings?.some((path) => pathPattern(path).test(address)) &&
    truth.required.header.every(sendsHeader) &&
    truth.required.query.every((name) => new RegExp(`[?&]${escapeRegExp(name)}=[^&]`).test(address)) &&
    truth.required.body.every((name) => body.includes(`"${name}":`))
  );
}

/** A key judges values and types too, so here only the reference's own request is plainly right, in any order of its parts. */
function isReference(reply: string, reference: string): boolean {
  const [given, right] = [reply, reference].map((text) => {
    const parts = partsOf(text);
    const squeezed = text
      .replace(/^\s*ANSWER:/, "")
      .replace(/\\\n/g, " ")
      .replace(/\s+/g, " ")
      .trim();
    return parts ? JSON.stringify({ ...parts, headers: parts.headers.filter(Boolean).sort() }) : squeezed;
  });
  return given === right;
}

export const requestGrading: Check = {
  name: "request-grading",
  description: "No correct request is graded wrong, by a second comparison",
  severity: "error",
  inAnswer({ outcome, task, trace }) {
    if (outcome !== "fail" || !task || task.pair || !["request", "graphql", "call", "command"].includes(task.grader))
      return undefined;
    const reply = trace.calls.at(-1)?.reply ?? "";
    if (task.strict && !/^\s*ANSWER:/.test(reply)) return undefined;
    if (isReference(reply, task.reference)) return "It failed although it is the reference request.";
    const unkeyed = task.grader === "request" ? accepted(task.expected).filter(({ key }) => !key) : [];
    const right = unkeyed.find((truth) => isPlainlyRight(reply, truth));
    return right && `It failed although it is ${right.method} ${right.path} with all that is required.`;
  },
};
