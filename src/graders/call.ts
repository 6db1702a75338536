import { callIn, readCall, type ToolCall, writeCall } from "../contract/mcp/call.js";
import { judgeAmong, NO_CALL, type Wanted, wantedOf, writeToolCall } from "../contract/mcp/key.js";
import { jsonObjectsIn } from "../contract/request/json.js";
import { accepted, type CallTruth } from "../records/truth.js";
import { canonicalJson } from "../util/hash.js";
import type { Grader, TruthOf } from "./grader.js";
import { unwrapped } from "./strict/unwrap.js";
import { fail, type Verdict, verdictOf } from "./verdict.js";

const DECLINE = "none";

function wanted({ tool, arguments: given = {}, key }: CallTruth): Wanted[] {
  return key ? wantedOf(key) : [{ tool, values: Object.entries(given).map(([name, value]) => ({ name, value })) }];
}

const judged = (call: ToolCall, { expected }: TruthOf<"call">): Verdict =>
  verdictOf(judgeAmong(accepted(expected).flatMap(wanted), call));

/** Prose may hold one call as JSON, however often it repeats it. */
function callInProse(text: string): ToolCall | undefined {
  const calls = jsonObjectsIn(text).flatMap(({ value }) => callIn(value) ?? []);
  const whole = unwrapped(text.trim(), true).map(readCall).find(Boolean);
  return whole ?? (new Set(calls.map((call) => canonicalJson(call))).size === 1 ? calls[0] : undefined);
}

/** What it extracts is the tool that was called, or `NO_TOOL`. */
export const callGrader: Grader<TruthOf<"call">, ToolCall> = {
  name: "call",
  expectedForm: "{tool, arguments}",
  unquoted: ({ expected }, quotes) =>
    accepted(expected).flatMap(({ tool }) => (tool === null || quotes.join("\n").includes(tool) ? [] : tool)),
  form: () => `one tool call as a JSON object with "name" and "arguments" (or ${DECLINE}, if no tool does it)`,
  isCode: true,
  extract: readCall,
  match: ({ value }, truth) => judged(value, truth),
  lenient(text, truth) {
    const call = callInProse(text);
    return call ? judged(call, truth) : fail(null, NO_CALL);
  },
  rightAnswers: ({ expected }) =>
    accepted(expected).map(({ tool, arguments: given = {}, key }) =>
      key ? writeToolCall(key) : tool === null ? DECLINE : writeCall(tool, given),
    ),
  nearMiss: ({ expected }) => writeCall(`other_${accepted(expected)[0]?.tool ?? "tool"}`, {}),
};
