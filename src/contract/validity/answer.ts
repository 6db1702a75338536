import { excerpt } from "../../util/text.js";
import { callsSent, callsWritten, type GraphqlCall } from "../request/graphql.js";
import { LONGEST_ANSWER, readRequests } from "../request/read.js";
import { type Sent, sentOf } from "./sent.js";

/** The one request of an answer: over HTTP, as GraphQL, or both where an operation is posted. */
export interface Answer {
  sent?: Sent;
  calls: GraphqlCall[];
  /** The request in a few words. */
  extracted: string;
}

/** Longer than servers take, and matching a path costs more than its length. */
const LONGEST_PATH = 2000;

export const describeCalls = (calls: GraphqlCall[]): string =>
  excerpt(calls.map(({ method, path }) => `${method} ${path}`).join(", "), 200);

/** The request that an answer makes, or a sentence on why none can be read. */
export function readAnswer(text: string): Answer | string {
  if (text.length > LONGEST_ANSWER) return "The answer is too long to be one request.";
  const [request, ...others] = readRequests(text);
  if (others.length > 0) return "The answer holds several requests, where one is asked for.";
  if (!request) {
    const calls = callsWritten(text);
    return calls.length > 0
      ? { calls, extracted: describeCalls(calls) }
      : "The answer holds no request that can be read.";
  }
  const sent = sentOf(request);
  if (sent.path.length + (sent.address.host?.length ?? 0) > LONGEST_PATH) return "The request's address is too long.";
  const posted = callsSent(request);
  // Docs name the endpoint on one line, and write the operation bare below it.
  const isBelow =
    posted.length === 0 &&
    !/^\s*\{\s*"/.test(request.content?.kind === "text" ? request.content.text : "") &&
    !/\bcurl\b/.test(text);
  return {
    sent,
    calls: isBelow ? callsWritten(text) : posted,
    extracted: excerpt(`${request.method} ${request.url}`, 200),
  };
}
