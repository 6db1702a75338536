import { z } from "zod";
import { type Account, type CitedForm, type CitedWay, type Operation, partId } from "../../records/contract.js";
import { OPERATION_NEEDS } from "../../records/surfaces/docs.js";
import type { Citation } from "../../records/task.js";
import type { Clash } from "../needs/finding.js";
import { judgeKey, keyOf } from "../validity/key.js";
import { WAY_INSTRUCTIONS, writtenWaySchema } from "./access.js";
import { checkAlternatives } from "./alternatives.js";
import { type Ask, type Checked, type Consulted, consult, sift } from "./consult.js";
import { checkClashes, clashInstructions, writtenClashSchema } from "./contradictions.js";
import { checkDetail, DETAIL_INSTRUCTIONS, writtenDetailSchema } from "./details.js";
import type { Excerpt } from "./excerpt.js";
import { FORM_INSTRUCTIONS, writtenFormSchema } from "./forms.js";
import { checkGoal, GOAL_INSTRUCTIONS, writtenGoalSchema } from "./goal.js";
import { checkNeeds, NEEDS_INSTRUCTIONS, type NeedsReading, writtenNeedsSchema } from "./operation-needs.js";

/** What a reading of one operation is given. */
export interface OperationBrief {
  /** As far as it is known before the reading. */
  account: Account;
  operation: Operation;
  /** Of the sections that describe it. */
  titles: string[];
  passages: Excerpt;
  /** The general sections, and what this reader made of them. */
  general: { passages: Excerpt; text: string };
}

const MOST_DETAILS = 2;

const replySchema = z
  .object({
    forms: z.array(writtenFormSchema).optional(),
    ways: z.array(writtenWaySchema).default([]),
    deprecated: z.boolean().default(false),
    example: z.string().nullish(),
    goal: writtenGoalSchema.nullish(),
    details: z.array(writtenDetailSchema).default([]),
    needs: writtenNeedsSchema,
    contradictions: z.array(writtenClashSchema).catch([]),
  })
  // Any object would otherwise pass for a reading that found nothing.
  .refine(({ forms, goal }) => forms !== undefined || goal !== undefined, { path: ["forms"], error: "Give a list" })
  .transform(({ forms = [], ...rest }) => ({ forms, ...rest }));

/** The operation as it was read, and the ways that only its own passages give. */
export interface Read {
  operation: Operation;
  ways: CitedWay[];
  needs?: NeedsReading | undefined;
  /** Proposed, and not yet confirmed. */
  clashes?: Clash[];
}

/** How both readings are told what they read. Two operations may share a route, and then are one here. */
export function introduction({ account, operation, titles, general }: OperationBrief): string {
  const uses =
    titles.length > 1
      ? ` They do so in several sections, which may be different uses of it: ${JSON.stringify(titles)}. Cover them all.`
      : "";
  return `These passages describe the operation ${operation.method} ${operation.path} of the ${account.api} API.${uses} ${general.text}`;
}

function question(brief: OperationBrief): string {
  const forms =
    brief.operation.forms.length > 0
      ? "Its OpenAPI description is parsed already, and counts as the first form. Give a form only where the prose allows a request that the description does not."
      : "Give at least one form. Give none, and no goal, if the passages do not describe it as an operation of this API.";
  return `${introduction(brief)}

Reply with {"forms": [FORM, …], "ways": [any WAY that it takes and that is not listed above], "deprecated": true or false, "example": a quote of one whole example request to it, as curl or raw HTTP, or null, "goal": GOAL, or null if no fair one can be set, "details": [up to ${MOST_DETAILS} of DETAIL], "needs": NEEDS, "contradictions": [any CONTRADICTION on this operation]}. ${forms}

${FORM_INSTRUCTIONS}

${WAY_INSTRUCTIONS}

${GOAL_INSTRUCTIONS}

${DETAIL_INSTRUCTIONS}

${NEEDS_INSTRUCTIONS}

${clashInstructions(OPERATION_NEEDS)}
Look in two passes, and list all that you find, since each is checked again. First each input: do its table cells, its schema, the words beside it and every other passage agree on its name, its values and whether it must be sent? Then each request to this route that is shown anywhere, whatever it is meant to illustrate: does its reference allow it?`;
}

/** The docs' own example confirms the forms that it is valid under. One that fits none proves nothing: many are stale. */
function byExample(form: CitedForm, example: Citation | undefined, account: Account, operation: Operation): CitedForm {
  if (!example || form.confirmedBy !== null) return form;
  const { passed } = judgeKey(keyOf(account, { ...operation, forms: [form] }, []), example.quote);
  return passed ? { ...form, confirmedBy: "example", citations: [...form.citations, example] } : form;
}

function check(reply: z.output<typeof replySchema>, brief: OperationBrief): Checked<Read> {
  const { operation: listed, passages, general } = brief;
  const { forms: written, ways, faults } = checkAlternatives(reply, passages, general.passages, brief.account.ways);
  const forms = [...listed.forms, ...written];
  // With one of its forms missing, the rest could fail a right request.
  if (forms.length === 0 || faults.length > 0) return { value: { operation: listed, ways: [] }, faults };
  const account = { ...brief.account, ways: [...brief.account.ways, ...ways] };
  const example = passages.cite(reply.example ?? "");
  const read: Operation = {
    ...listed,
    path: forms[0]?.path ?? listed.path,
    deprecated: listed.deprecated || reply.deprecated,
    forms: forms.map((form) => byExample(form, example, account, listed)),
  };
  const [goal] = sift(reply.goal ? [reply.goal] : [], (each) => checkGoal(each, account, read), faults);
  const minor: string[] = [];
  const details = sift(reply.details.slice(0, MOST_DETAILS), (each) => checkDetail(each, passages), minor);
  const needs = checkNeeds(reply.needs, passages);
  const clashes = checkClashes(reply.contradictions, passages, { needs: OPERATION_NEEDS, operation: listed.id }, minor);
  return { value: { operation: { ...read, ...(goal && { goal }), details }, ways, needs, clashes }, faults, minor };
}

/** The operation as the author reads it. With `stored`, only a reading that was made before. */
export function readOperation(ask: Ask, brief: OperationBrief, stored: boolean): Promise<Consulted<Read> | undefined> {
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
