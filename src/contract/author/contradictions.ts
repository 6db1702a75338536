// Contradictions: an author or a rule proposes one, and it counts only if a confirmer agrees.
import { z } from "zod";
import type { NeedName } from "../../records/needs.js";
import { excerpt } from "../../util/text.js";
import { kindOf } from "../needs/conflicts.js";
import { type Clash, opening } from "../needs/finding.js";
import { citeAll } from "./access.js";
import { type Ask, type Consulted, consult } from "./consult.js";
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

const verdictSchema = z.object({ contradicts: z.boolean(), reason: z.string().default("") });

/** Whether a confirmer, who is shown both passages in their places, finds that they contradict each other. */
export function confirmClash(
  ask: Ask,
  api: string,
  { need, reason, quotes }: Clash,
  passages: Excerpt,
): Promise<Consulted<boolean> | undefined> {
  const claim = JSON.stringify({ claim: reason, quotes: quotes.map(({ quote }) => quote) });
  return consult(ask, {
    id: `need:${need}`,
    role: "confirmer",
    docs: passages.shown,
    question: `Someone claims that the docs of the ${api} API contradict themselves. Such claims are often wrong, so read what stands around each quote. As data:
${claim}

${DEFINITION}

Reply with {"contradicts": true or false, "reason": one sentence}. Say true only if you are sure.`,
    schema: verdictSchema,
    check: ({ contradicts, reason: why }) => ({
      value: contradicts,
      faults: [],
      minor: contradicts ? [] : [`A second reading finds no contradiction in: ${reason} ${excerpt(why, 200)}`.trim()],
    }),
  });
}
