// The part of a reply that its grader read.

import type { FrozenExchange } from "../audit/records.js";
import { graderOf } from "../graders/registry.js";
import { markerEnd } from "../graders/strict/marker.js";
import type { Span } from "../util/span.js";
import { locate } from "./text.js";

/** Under a strict task that is all after the last `ANSWER:`, even if the reasoning before it holds the same value. */
export function gradedSpan(
  { reply, truth, strict }: Pick<FrozenExchange, "reply"> & Partial<FrozenExchange>,
  extracted: string | undefined,
): Span | undefined {
  const from = strict && truth ? markerEnd(reply, graderOf(truth).isCode === true) : undefined;
  if (from !== undefined) {
    const start = reply.length - reply.slice(from).trimStart().length;
    return { start, end: reply.trimEnd().length };
  }
  // What a grader extracts need not stand in one piece, as a request's method and URL seldom do.
  const longest = extracted?.split(/\s+/).sort((a, b) => b.length - a.length)[0];
  return locate(reply, extracted, longest);
}
