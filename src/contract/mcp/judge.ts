import { type Account, isConfirmed } from "../../records/contract.js";
import { readCall, toolMeant } from "./call.js";
import { fitOfTool, NO_CALL } from "./key.js";

interface Judgement {
  outcome: "pass" | "fail" | "unknown";
  operation: string | null;
  reason: string;
}

/** Whether an answer is one valid call of a server's tools. */
export function judgeToolCall({ operations, definitions, complete }: Account, text: string): Judgement {
  const call = readCall(text);
  if (!call?.tool) return { outcome: "fail", operation: null, reason: NO_CALL };
  const name = toolMeant(
    call.tool,
    operations.map(({ path }) => path),
  );
  const found = operations.find(({ path }) => path === name);
  const form = found?.forms[0];
  if (!found || !form) {
    return complete && !found
      ? { outcome: "fail", operation: null, reason: `The server has no tool ${name}.` }
      : { outcome: "unknown", operation: null, reason: `No tool ${name} was read, but the list may lack some.` };
  }
  const { faults, unjudged } = fitOfTool(form, call.given, definitions);
  // A part that was not read could only demand more, so a fault stands.
  if (faults[0]) return { outcome: "fail", operation: found.id, reason: faults[0].reason };
  const doubt = unjudged ?? (isConfirmed(form) ? undefined : "The call fits, but part of its schema was not read.");
  return { outcome: doubt ? "unknown" : "pass", operation: found.id, reason: doubt ?? "The call is valid." };
}
