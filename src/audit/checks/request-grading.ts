import { accepted, type RequestTruth } from "../../records/truth.js";
import type { Check } from "./check.js";

const literal = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

function pathPattern(path: string): RegExp {
  const pattern = path
    .replace(/\/$/, "")
    .split(/\{[^{}]*\}|(?<=\/):\w+/)
    .map(literal)
    .join("[^/\\s?\"']+");
  return new RegExp(`^(?:https?://[^/]+)?${pattern}/?(?:\\?.*)?$`);
}

function methodOf(reply: string): string | undefined {
  const named = new Set(reply.match(/\b(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b/g));
  if (named.size > 0) return named.size === 1 ? [...named][0] : undefined;
  if (!/^\s*curl\s/m.test(reply) || /\s(?:-[GITX]|--get|--head|--request)/.test(reply)) return undefined;
  return /\s(?:-d|-F|--data|--form|--json)/.test(reply) ? "POST" : "GET";
}

/**
 * A second opinion that shares no code with the request grader: it parses nothing, and looks for each part as text.
 * It speaks only of a reply that is one request and no prose, since a false alarm would block a report.
 */
export function isPlainlyRight(reply: string, truth: RequestTruth): boolean {
  const text = reply
    .replace(/^\s*ANSWER:/i, "")
    .replace(/^```\w*$/gm, "")
    .trim();
  const addresses = text.match(/(?<=^|[\s"'])(?:https?:\/\/|\/)[^\s"']+/g) ?? [];
  const [address = ""] = addresses;
  const isCurl = /^curl\s/.test(text);
  const isOneRequest = isCurl
    ? text.split("'").length % 2 === 1 && !/\n/.test(text.replace(/'[^']*'|\\\n/g, ""))
    : /^[A-Z]+ \S+(?: HTTP\/[\d.]+)?(?:\n[\w-]+: \S.*)*(?:\n+\{[^{}]*\})?$/.test(text);
  const body = (isCurl ? /\s(?:-d|--data|--json) '(\{[^{}']*\})'/ : /\n(\{[^{}]*\})$/).exec(text)?.[1] ?? "";
  const sendsHeader = (name: string): boolean => {
    const scheme = truth.auth?.find((way) => way.name === name)?.scheme;
    return new RegExp(
      `${isCurl ? "\\s-H ['\"]" : "\\n"}${literal(name)}: ${scheme ? `${literal(scheme)} ` : ""}[^\\s'"]`,
      "i",
    ).test(text);
  };
  return (
    isOneRequest &&
    addresses.length === 1 &&
    methodOf(text) === truth.method.toUpperCase() &&
    pathPattern(truth.path).test(address) &&
    !truth.siblings?.some((path) => pathPattern(path).test(address)) &&
    truth.required.header.every(sendsHeader) &&
    truth.required.query.every((name) => new RegExp(`[?&]${literal(name)}=`).test(address)) &&
    truth.required.body.every((name) => body.includes(`"${name}":`))
  );
}

export const requestGrading: Check = {
  name: "request-grading",
  description: "No correct request is graded wrong, by a second comparison",
  severity: "error",
  inAnswer({ outcome, task, trace }) {
    if (outcome !== "fail" || task?.grader !== "request") return undefined;
    const right = accepted(task.expected).find((truth) => isPlainlyRight(trace.calls[0]?.reply ?? "", truth));
    return right && `It failed although it is ${right.method} ${right.path} with all that is required.`;
  },
};
