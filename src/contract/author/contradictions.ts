// Contradictions: an author or a rule proposes one, and it counts only if a confirmer agrees.
import { z } from "zod";
import type { Operation } from "../../records/contract.js";
import { definitionOf, type NeedName } from "../../records/needs.js";
import { excerpt } from "../../util/text.js";
import { kindOf } from "../needs/conflicts.js";
import { type Clash, opening } from "../needs/finding.js";
import { PathIndex } from "../paths.js";
import { citeAll } from "./access.js";
import { type Ask, type Checked, type Consulted, consult } from "./consult.js";
import type { Excerpt } from "./excerpt.js";

/** Each costs a call. Those past this many go uncounted. */
export const MOST_CONFIRMED = 40;
const MOST_OF_A_READING = 5;
const LONGEST_REASON = 400;

const DEFINITION = `Two passages contradict each other when they speak of the same thing and a client that follows one would break: another value for a limit, name, route or status; an input that one requires and the other calls optional or puts elsewhere; words that give other values than a schema or table allows; an example request that lacks a required input, or uses a name, value or route that its own reference rules out.
These do not: another plan, version, operation or service; alternatives that both work; what a changelog says once held; placeholders, ellipses and example hosts; one passage saying less than another; a slip in wording or spelling by which no client would break.`;

export const writtenClashSchema = z.object({
  need: z.string(),
  quotes: z.tuple([z.string(), z.string()]),
  example: z.boolean().default(false),
  reason: z.string().trim().min(1),
});

export const clashInstructions = (needs: readonly NeedName[]): string =>
  `A CONTRADICTION is {"need": the one of ${needs.join(", ")} that it concerns, "quotes": [one passage, the other], "example": whether one of them is an example, "reason": one sentence on what they disagree on}. Compare each example with its reference, and each description with the values that are listed.
${DEFINITION}`;

/** The citation check of what an author proposes. The faults are added to `minor`. */
export function checkClashes(
  written: readonly z.output<typeof writtenClashSchema>[],
  passages: Excerpt,
  { needs, operation }: { needs: readonly NeedName[]; operation?: string },
  minor: string[],
): Clash[] {
  return written.slice(0, MOST_OF_A_READING).flatMap((each): Clash[] => {
    const need = needs.find((name) => name === each.need);
    const cited = citeAll(passages, each.quotes);
    const [one, other] = typeof cited === "string" ? [] : cited;
    if (need && one && other && (one.page !== other.page || one.start !== other.start)) {
      const kind = each.example ? "example" : kindOf([one, other], passages.docs);
      const reason = excerpt(each.reason, LONGEST_REASON);
      return [{ need, operation, source: "author", kind, reason, quotes: [opening(one), opening(other)] }];
    }
    const fault =
      typeof cited === "string" ? cited : need ? "its quotes are one passage." : `"${each.need}" is no need.`;
    minor.push(`A contradiction: ${fault}`);
    return [];
  });
}

const verdictSchema = z.object({
  contradicts: z.boolean(),
  reason: z.string().default(""),
  operation: z.string().nullish(),
  part: z.enum(["inputs", "response", "other"]).nullish(),
});
type Verdict = z.output<typeof verdictSchema>;

const placing = (need: NeedName): string =>
  `It is filed against what the docs say for the whole API on ${definitionOf(need, "docs")}. If it concerns only one operation or its example, add "operation": its method and path as its reference writes them, and "part": "response" if they disagree on what comes back, else "inputs". If it concerns many operations and is about something else than it is filed against, add "part": "other".`;

/** A slip in one operation spoils that operation's need, and not one of the whole API. */
function placed(clash: Clash, { operation: named, part }: Verdict, read: readonly Operation[]): Clash | string {
  if (clash.operation !== undefined) return clash;
  if (part === "other") return `A contradiction concerns none of the needs: ${clash.reason}`;
  if (!named) return clash;
  const [, method = "", path = ""] = /^\s*(\w+)\s+(?:\w+:\/\/[^/]*)?([^\s?]*)/.exec(named) ?? [];
  const index = PathIndex.of(read);
  const operation = index.behindPrefix(method.toUpperCase(), path)?.value;
  return operation
    ? { ...clash, need: part ?? "inputs", operation: operation.id }
    : `A contradiction concerns only ${excerpt(named, 100)}, which was not read: ${clash.reason}`;
}

/**
 * The contradiction, if a confirmer who is shown both passages in their places finds it too. `read` has the operations
 * that have needs.
 */
export function confirmClash(
  ask: Ask,
  { api, read }: { api: string; read: readonly Operation[] },
  clash: Clash,
  passages: Excerpt,
): Promise<Consulted<Clash | null> | undefined> {
  const { need, operation, reason, quotes } = clash;
  const claim = JSON.stringify({ claim: reason, quotes: quotes.map(({ quote }) => quote) });
  return consult(ask, {
    id: `need:${need}`,
    role: "confirmer",
    docs: passages.shown,
    question: `Someone claims that the docs of the ${api} API contradict themselves. Such claims are often wrong, so read what stands around each quote. As data:
${claim}

${DEFINITION}

Reply with {"contradicts": true or false, "reason": one sentence}. Say true only if you are sure.${operation === undefined ? `\n${placing(need)}` : ""}`,
    schema: verdictSchema,
    check(verdict): Checked<Clash | null> {
      const found = verdict.contradicts
        ? placed(clash, verdict, read)
        : `A second reading finds no contradiction in: ${reason} ${excerpt(verdict.reason, 200)}`.trim();
      return typeof found === "string" ? { value: null, faults: [], minor: [found] } : { value: found, faults: [] };
    },
  });
}
