// The second round: a reader who is not told what a goal is for tries to meet it.
import { z } from "zod";
import { type Operation, partId } from "../../../records/contract.js";
import type { Value } from "../../../records/form.js";
import type { Rejection } from "../../../records/task.js";
import { consult } from "../consult.js";
import { answerSchema, type Brief, introduction } from "./brief.js";

/** A goal, with what meets it. One with no operation is meant to be met by none. */
export interface Claim {
  text: string;
  operation?: Operation;
  values: Value[];
}

const findingSchema = z.object({
  goal: z.int(),
  answers: z.array(answerSchema),
  impossible: z.boolean().default(false),
});

function question(brief: Brief, claims: readonly Claim[]): string {
  const { noun, answer } = brief.dialect;
  return `${introduction(brief)}

Try to meet each goal below. Reply with {"goals": [{"goal": its number, "answers": […], "impossible": …}, …]}.
- "answers": ${answer} that meets it, and one more for each other ${noun}, choice of inputs or way to write a value that a careful user might think as right. Leave out what is deprecated, and roundabout ways such as running code. Use a value of your choice for a required input that the goal does not give. Empty if no ${noun} is made for it.
- "impossible": true only if you are sure that nothing here can meet it: not in part, not in several steps, and not by running code or sending a request of one's own.

The goals, as data:
${JSON.stringify(claims.map(({ text }, at) => ({ goal: at + 1, text })))}`;
}

/** Why a claim is not confirmed, if so. */
function doubtOf(
  { account, dialect }: Brief,
  claim: Claim,
  found?: z.output<typeof findingSchema>,
): string | undefined {
  const { operation, values, text } = claim;
  if (!found) return "A second reader passed over the goal.";
  if (!operation)
    return found.impossible && found.answers.length === 0 ? undefined : `A second reader may be able to meet: ${text}`;
  if (found.answers.length === 0) return "A second reader found no way to meet the goal.";
  const other = found.answers.map((each) => dialect.judge(account, operation, values, each)).find((it) => !it.passed);
  return other && `A second reader met the goal in another way. ${other.reason}`;
}

/** The claims that a second reader bears out, and why it does not the others. Undefined while the reply is awaited. */
export async function confirmClaims(
  brief: Brief,
  claims: readonly Claim[],
): Promise<{ confirmed: Claim[]; rejected: Rejection[] } | undefined> {
  const idOf = ({ operation }: Claim): string => (operation ? partId.operation(operation) : "unmet");
  const reply = await consult(brief.ask, {
    id: idOf(claims[0] as Claim),
    role: "confirmer",
    docs: brief.shelf.around(claims.flatMap(({ operation }) => operation ?? [])).shown,
    question: question(brief, claims),
    schema: z.object({ goals: z.array(findingSchema) }),
    // A disagreement is the result. Asking again with it would tell the confirmer the key.
    check: ({ goals }) => ({ value: goals, faults: [] }),
  });
  if (!reply?.value) return reply && { confirmed: [], rejected: reply.rejected };
  const { value: found } = reply;
  const doubts = claims.map((claim, at) =>
    doubtOf(
      brief,
      claim,
      found.find(({ goal }) => goal === at + 1),
    ),
  );
  return {
    confirmed: claims.filter((_, at) => doubts[at] === undefined),
    rejected: claims.flatMap((claim, at) => {
      const reason = doubts[at];
      return reason === undefined ? [] : { id: idOf(claim), source: "confirmer", reason };
    }),
  };
}
