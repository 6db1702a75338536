import { cellSchema } from "./cell.js";

/** Far above what any output limit allows. */
export const MOST_REPLY_BYTES = 1_000_000;
export const OVERLONG_REPLY = `The reply is longer than the limit of ${MOST_REPLY_BYTES.toLocaleString("en-US")} bytes.`;

export const isOverlong = (reply: string): boolean => Buffer.byteLength(reply) > MOST_REPLY_BYTES;

/** A cell that was stored before there was a limit, as it would be stored today. Any other record stays as it is. */
export function withoutOverlongReplies(record: unknown): unknown {
  const { data } = cellSchema.safeParse(record);
  if (!data?.trace?.calls.some(({ reply }) => isOverlong(reply))) return record;
  const { extracted: _, unreadable: __, ...cell } = data;
  const error = OVERLONG_REPLY;
  const calls = data.trace.calls.map((call) => (isOverlong(call.reply) ? { ...call, reply: "", error } : call));
  return { ...cell, outcome: "invalid", answer: "", error, reason: error, trace: { ...data.trace, calls } };
}
