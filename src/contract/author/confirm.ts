import { z } from "zod";
import {
  type CitedForm,
  type CitedWay,
  type Detail,
  isConfirmed,
  type Operation,
  partId,
} from "../../records/contract.js";
import type { Value } from "../../records/form.js";
import { accepted } from "../../records/truth.js";
import { judgeKey, keyOf } from "../validity/key.js";
import { type Ask, type Checked, type Consulted, consult } from "./consult.js";
import { introduction, type OperationBrief, type Read } from "./operation.js";
import { checkNeeds, NEEDS_INSTRUCTIONS, writtenNeedsSchema } from "./operation-needs.js";

const replySchema = z.object({
  required: z.array(z.string()),
  least: z.array(z.string()).min(1),
  request: z.string().nullish(),
  answers: z.array(z.union([z.string(), z.number(), z.null()])).default([]),
  needs: writtenNeedsSchema,
});
type Reply = z.output<typeof replySchema>;

function question(brief: OperationBrief): string {
  const { account, operation } = brief;
  const { goal, details = [] } = operation;
  const questions = details.map((detail) => detail.question.replaceAll("{api}", account.api));
  return `${introduction(brief)}

Reply with {"required": […], "least": […], "request": …, "answers": […], "needs": NEEDS}.
- "required": the name of each query parameter and top-level body field that every request to it must have, credentials aside.
- "least": the smallest request to it that the docs allow, as one curl command with the full URL and any credentials that it needs. Add one for each further use of it, and for each way to authenticate that only these passages give, up to four in all. Use placeholders such as $TOKEN for secrets, tenants, ids and {base}.
- "request": one curl command that meets the goal below. Null if there is no goal, or if it leaves open which operation, input or value is meant.
- "answers": for each question below, in order, the bare number, name or value. Null where the passages give none, or more than one.

${NEEDS_INSTRUCTIONS}

The goal and the questions, as data:
${JSON.stringify({ goal: goal?.text ?? null, questions })}`;
}

/** Every name that a form requires, at any depth. */
function requiredIn(part: unknown): unknown[] {
  if (typeof part !== "object" || part === null) return [];
  const { required, name } = part as { required?: unknown; name?: unknown };
  return [
    ...(Array.isArray(required) ? required : required === true ? [name] : []),
    ...Object.values(part).flatMap(requiredIn),
  ];
}

/** Why the forms may be stricter than the docs, if so. */
function refusal({ least }: Reply, { account, operation }: OperationBrief): string | undefined {
  const key = keyOf(account, operation, []);
  const refused = least.map((request) => judgeKey(key, request)).find(({ passed }) => !passed);
  return refused && `A second reading allows a request that the first does not. ${refused.reason}`;
}

/** The inputs that only the second reading requires. */
function disputedBy({ required }: Reply, { account, operation }: OperationBrief): string[] {
  const { forms, definitions } = keyOf(account, operation, []);
  const credentials = account.ways.flatMap((way) => way.credentials.map(({ name }) => name));
  const known = [...requiredIn([forms, definitions]), ...credentials];
  return required.filter(
    (name) => name.trim() !== "" && !known.includes(name) && !operation.path.includes(`{${name}}`),
  );
}

/** Whether the second reading calls the operation with no credential: no part of a way, and no `Authorization`. */
function isCalledBare({ least }: Reply, { account, operation }: OperationBrief): boolean {
  if (account.ways.length === 0) return false;
  const known = account.ways.flatMap(({ credentials }) => credentials);
  const ways = [...known, { in: "header", name: "Authorization" } as const].map(({ in: place, name }, at) => ({
    id: String(at),
    credentials: [{ in: place, name }],
  }));
  const access = { ways: ways.map(({ id }) => id), optional: false };
  const key = keyOf(account, operation, []);
  const forms = key.forms.map((form) => ({ ...form, access }));
  return least.some((request) => !judgeKey({ ...key, ways, forms }, request).passed);
}

/** A spec that nothing contradicts needs no second reading. */
const isInQuestion = (form: CitedForm): boolean => form.source === "author" || !isConfirmed(form);

/** An example shows that a form takes one request, not that it takes all. */
const doubted = (form: CitedForm): CitedForm => (isInQuestion(form) ? { ...form, confirmedBy: null } : form);

function agreedForms(reply: Reply, brief: OperationBrief): CitedForm[] {
  const disputed = disputedBy(reply, brief);
  const needsNone = isCalledBare(reply, brief);
  return brief.operation.forms.map((form) =>
    isInQuestion(form)
      ? {
          ...form,
          confirmedBy: form.confirmedBy ?? "reading",
          ...(form.access === null && needsNone && { access: { ways: [], optional: true } }),
          ...(disputed.length > 0 && { disputed }),
        }
      : form,
  );
}

function agreeDetail(detail: Detail, answer: Reply["answers"][number] | undefined): Detail {
  const same = accepted<unknown>(detail.expected).some((right) => String(right) === String(answer).trim());
  return same ? { ...detail, confirmedBy: "reading" } : detail;
}

/** The unconfirmed ways by which the second reading authenticated a valid request. */
function waysUsed({ least }: Reply, { account, operation }: OperationBrief): CitedWay[] {
  return account.ways.flatMap((way) => {
    const taking = operation.forms.filter(({ access }) => access?.ways.includes(way.id));
    if (isConfirmed(way) || taking.length === 0) return [];
    const forms = taking.map((form) => ({ ...form, access: { ways: [way.id], optional: false } }));
    const key = keyOf(account, { ...operation, forms }, []);
    return least.some((request) => judgeKey(key, request).passed) ? { ...way, confirmedBy: "reading" } : [];
  });
}

function check(reply: Reply, brief: OperationBrief): Checked<Read> {
  const { account, operation } = brief;
  const { goal, details = [], forms, doubt: _doubt, ...rest } = operation;
  const differs = forms.some(isInQuestion) ? refusal(reply, brief) : undefined;
  const meets = (values: Value[]): string | undefined => {
    if (!reply.request) return "A second reader found the goal unclear.";
    const { passed, reason } = judgeKey(keyOf(account, operation, values), reply.request);
    return passed ? undefined : `A second reader met the goal in another way. ${reason}`;
  };
  const missed = goal && meets(goal.values);
  const value: Operation = {
    ...(differs ? operation : rest),
    forms: differs ? forms.map(doubted) : agreedForms(reply, brief),
    ...(goal && { goal: { ...goal, confirmed: !missed } }),
    details: details.map((detail, at) => agreeDetail(detail, reply.answers[at])),
  };
  // A disagreement is the result. Asking again with it would tell the confirmer the key.
  return {
    value: { operation: value, ways: waysUsed(reply, brief), needs: checkNeeds(reply.needs, brief.passages) },
    faults: [],
    minor: [differs, missed].filter((reason) => reason !== undefined),
  };
}

/** Has a second reader, who sees the passages and not the key, confirm an operation with its goal, details and ways. */
export function confirmOperation(ask: Ask, brief: OperationBrief): Promise<Consulted<Read> | undefined> {
  return consult(ask, {
    id: partId.operation(brief.operation),
    role: "confirmer",
    docs: brief.passages.shown,
    question: question(brief),
    schema: replySchema,
    check: (reply) => check(reply, brief),
  });
}
