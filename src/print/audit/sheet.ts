import { isOfNeeds } from "../../audit/records.js";
import { causesFor } from "../../audit/rulings/vocabulary.js";
import type { Audit } from "../../audit/store.js";

/** The rulings that an audit's sheet takes, each with its causes. */
export function rulingLines({ plan, controls }: Audit): string[] {
  const subject = isOfNeeds(plan.frame.kind) ? "need" : "failure";
  return [
    `  doc-failure       ${causesFor("doc-failure", subject).join(", ")}`,
    `  instrument-error  ${causesFor("instrument-error", subject).join(", ")}`,
    "  unsure",
    ...(controls.length > 0 ? ["  upheld            for a control, in place of doc-failure"] : []),
  ];
}
