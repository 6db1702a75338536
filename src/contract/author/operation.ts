import { z } from "zod";
import { type Account, type CitedForm, type Operation, partId } from "../../records/contract.js";
import { judgeKey, keyOf } from "../validity/key.js";
import { type Ask, type Checked, type Consulted, consult, sift } from "./consult.js";
import { checkDetail, DETAIL_INSTRUCTIONS, writtenDetailSchema } from "./details.js";
import type { Excerpt } from "./excerpt.js";
import { checkForm, FORM_INSTRUCTIONS, writtenFormSchema } from "./forms.js";
import { checkGoal, GOAL_INSTRUCTIONS, writtenGoalSchema } from "./goal.js";

/** What a reading of one operation is given. */
export interface OperationBrief {
  /** As far as it is known before the reading. */
  account: Account;
  operation: Operation;
  passages: Excerpt;
  /** The general sections, and what this reader made of them. */
  general: { passages: Excerpt; text: string };
}

const MOST_DETAILS = 2;

const replySchema = z.object({
  forms: z.array(writtenFormSchema).default([]),
  deprecated: z.boolean().default(false),
  example: z.string().nullish(),
  goal: writtenGoalSchema.nullish(),
  details: z.array(writtenDetailSchema).default([]),
});

function question({ account, operation, general }: OperationBrief): string {
  const forms =
    operation.forms.length > 0
      ? "Its OpenAPI description is parsed already, and counts as the first form. Give a form only where the prose allows a request that the description does not."
      : "Give at least one form. Give none, and no goal, if the passages do not describe it as an operation of this API.";
  return `These passages describe the operation ${operation.method} ${operation.path} of the ${account.api} API. ${general.text}

Reply with {"forms": [FORM, …], "deprecated": true or false, "example": a quote of one whole example request to it, as curl or raw HTTP, or null, "goal": GOAL, or null if no fair one can be set, "details": [up to ${MOST_DETAILS} of DETAIL]}. ${forms}

${FORM_INSTRUCTIONS}

${GOAL_INSTRUCTIONS}

${DETAIL_INSTRUCTIONS}`;
}

/** The docs' own example confirms the forms that it is valid under. One that fits none proves nothing: many are stale. */
function byExample(form: CitedForm, example: string, { account, operation, passages }: OperationBrief): CitedForm {
  const citation = form.confirmedBy === null ? passages.cite(example) : undefined;
  if (!citation || !judgeKey(keyOf(account, { ...operation, forms: [form] }, []), citation.quote).passed) return form;
  return { ...form, confirmedBy: "example", citations: [...form.citations, citation] };
}

function check(reply: z.output<typeof replySchema>, brief: OperationBrief): Checked<Operation> {
  const { account, passages, general } = brief;
  const faults: string[] = [];
  const written = sift(reply.forms, (form) => checkForm(form, passages, general.passages, account.ways), faults);
  // With one of its forms missing, the rest could fail a right request.
  const forms = [...brief.operation.forms, ...(faults.length === 0 ? written : [])];
  const read: Operation = {
    ...brief.operation,
    path: forms[0]?.path ?? brief.operation.path,
    deprecated: brief.operation.deprecated || reply.deprecated,
    forms: forms.map((form) => byExample(form, reply.example ?? "", brief)),
  };
  if (forms.length === 0 || faults.length > 0) return { value: read, faults };
  const [goal] = sift(reply.goal ? [reply.goal] : [], (each) => checkGoal(each, account, read), faults);
  const minor: string[] = [];
  const details = sift(reply.details.slice(0, MOST_DETAILS), (each) => checkDetail(each, passages), minor);
  return { value: { ...read, ...(goal && { goal }), details }, faults, minor };
}

/** The operation as the author reads it. With `stored`, only a reading that was made before. */
export function readOperation(
  ask: Ask,
  brief: OperationBrief,
  stored: boolean,
): Promise<Consulted<Operation> | undefined> {
  return consult(ask, {
    id: partId.operation(brief.operation),
    role: "author",
    docs: brief.passages.shown,
    question: question(brief),
    schema: replySchema,
    check: (reply) => check(reply, brief),
    stored,
  });
}
