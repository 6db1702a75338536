// What the two readings of an operation say of its needs. The docs are blamed only where both agree.
import { z } from "zod";
import type { Account, Operation } from "../../records/contract.js";
import type { Citation } from "../../records/task.js";
import {
  type Finding,
  homeOf,
  missing,
  type OperationFindings,
  shareOf,
  stated,
  undetermined,
} from "../needs/finding.js";
import { type DocumentedInput, inputsOf, isPathId } from "../needs/inputs.js";
import type { Excerpt } from "./excerpt.js";

const ELSEWHERE = "elsewhere";

export const NEEDS_INSTRUCTIONS = `NEEDS says what these passages give a newcomer: {"purpose": …, "response": …, "inputs": …, "untyped": […], "unexplained": […]}.
- "purpose": a quote that tells what the operation does (a clear title will do), or null.
- "response": a quote that gives the fields of a successful response, an example of one, the name of the documented object that it returns, or that it has no content. Null if there is none, and "${ELSEWHERE}" if the passages point to another place for it or break off.
- "inputs": "listed" if the passages show what it takes, or it takes nothing; "lacking" if it plainly needs inputs that they never name; "${ELSEWHERE}" if they point to another place for them.
- "untyped": each parameter and top-level body field whose place, type or requiredness a newcomer could not tell, even from examples, defaults and the docs' conventions.
- "unexplained": each one whose meaning a newcomer could not tell, from its description or from its name.`;

/** A reply without this part, or with a garbled one, is still a reading of the operation. */
export const writtenNeedsSchema = z
  .object({
    purpose: z.string().nullable(),
    response: z.string().nullable(),
    inputs: z.enum(["listed", "lacking", ELSEWHERE]),
    untyped: z.array(z.string()).default([]),
    unexplained: z.array(z.string()).default([]),
  })
  .optional()
  .catch(undefined);

type Written = NonNullable<z.output<typeof writtenNeedsSchema>>;

/** A quote is null where the reading found none, and undefined where it could not tell. */
export interface NeedsReading extends Omit<Written, "purpose" | "response"> {
  purpose: Citation | null | undefined;
  response: Citation | null | undefined;
}

export function checkNeeds(written: Written | undefined, passages: Excerpt): NeedsReading | undefined {
  const cited = (quote: string | null): NeedsReading["purpose"] =>
    quote === null ? null : quote === ELSEWHERE ? undefined : passages.cite(quote);
  return written && { ...written, purpose: cited(written.purpose), response: cited(written.response) };
}

const UNSURE = undetermined("author", "Two readings did not agree, or the passages point elsewhere.");

export function agreeNeeds(
  operation: Operation,
  { definitions, ways }: Pick<Account, "definitions" | "ways">,
  first: NeedsReading,
  second: NeedsReading | undefined,
): OperationFindings {
  const home = homeOf(operation);
  const quoted = (need: "purpose" | "response", lack: string): Finding => {
    const quote = first[need] ?? second?.[need];
    if (quote) return stated("author", "The docs give it.", quote);
    return first[need] === null && second?.[need] === null ? missing("author", lack, home) : UNSURE;
  };
  const credentials = ways.flatMap((way) => way.credentials.map(({ name }) => name));
  const all = inputsOf(operation.forms, definitions).filter(({ name }) => !credentials.includes(name));
  const shared = (inputs: DocumentedInput[], list: "untyped" | "unexplained", lack: string): Finding => {
    const named = inputs.map(({ name }) => name).filter((name) => first[list].includes(name));
    const isOpen = [first, second].some((each) => each?.inputs === ELSEWHERE);
    if (named.length > 0 ? !second || isOpen : inputs.length === 0 && first.inputs !== "listed") return UNSURE;
    const lacking = named.filter((name) => second?.[list].includes(name));
    return shareOf("author", inputs.length, lacking, lack, home);
  };
  const isLacking = first.inputs === "lacking" && second?.inputs === "lacking";
  return {
    purpose: quoted("purpose", "Nothing tells what it does."),
    inputs: isLacking
      ? missing("author", "It needs inputs that the docs do not name.", home)
      : shared(all, "untyped", "no clear place, type or requiredness"),
    meanings: shared(
      all.filter((input) => !isPathId(input)),
      "unexplained",
      "no meaning that a newcomer could tell",
    ),
    response: quoted("response", "Nothing shows what it returns."),
  };
}
