// Goals that one tool meets, as questions.
import { writeToolCall } from "../../contract/mcp/key.js";
import { type Account, partId } from "../../records/contract.js";
import type { Value } from "../../records/form.js";
import type { Question } from "../../records/task.js";
import { fill } from "../banks.js";
import { requestId } from "../ids.js";
import type { Material } from "../material.js";
import type { Candidate } from "../requests/candidates.js";
import { keyFor } from "../requests/truth.js";
import { fillingOf, flawsOf, type Given, keyValueOf } from "../requests/values.js";
import { goalText } from "../requests/wording.js";
import { citing, UNAUTHORED, withFullStop } from "../templates/template.js";

/** A goal in whole sentences, with the values that it gives. */
export interface Draft {
  id: string;
  candidate: Candidate;
  text: string;
  values: Value[];
  flaws: number;
  isAuthored: boolean;
}

/** These hold a language of their own, into which a reader might rightly put a made-up word. */
const CODE = /^(?:function|script|expression|sql|pattern|regexp?|glob|command|selector|xpath|filter)s?$/;

/** Whether a reader would surely send the value as it is given. Where an object would do too, it might wrap it. */
const isCopied = ({ input: { words, shape, item } }: Given): boolean =>
  !shape.isUnion && !item?.isUnion && !CODE.test(words.at(-1) ?? "") && words.join() !== "code";

function draftsFor({ definitions }: Account, candidate: Candidate): Draft[] {
  const { operation, form, goal, flaws } = candidate;
  const id = requestId(operation);
  // Where a second reader met the author's goal in another way, a goal by rule is no safer.
  if (operation.goal) {
    return [operation.goal, ...(operation.moreGoals ?? [])].flatMap(({ text, values, confirmed }, at) =>
      confirmed ? { id: at === 0 ? id : `${id}:${at + 1}`, candidate, text, values, flaws: at, isAuthored: true } : [],
    );
  }
  const filling = goal && fillingOf(operation.id, goal.action, form, definitions);
  if (!goal || !filling) return [];
  const given = filling.given.filter(isCopied);
  const isPartial = filling.isPartial || given.length < filling.given.length;
  const [text, values] = [goalText(goal, given, "tool"), given.map(keyValueOf)];
  return [
    { id, candidate, text, values, flaws: UNAUTHORED + flaws + flawsOf(goal, given, isPartial), isAuthored: false },
  ];
}

export const draftsOf = ({ account, candidates }: Material): Draft[] =>
  candidates.flatMap((candidate) => draftsFor(account, candidate));

export const partsOf = ({ candidate: { operation, versions } }: Draft): string[] =>
  [operation, ...versions].map(partId.operation);

/** A goal that no tool meets is put in the same words as any other. */
export const worded = (
  api: string,
  wording: string,
  goal: string,
): Pick<Question, "question" | "topic" | "strict"> => ({
  question: fill(wording, { api, goal: withFullStop(goal) }),
  topic: goal,
  strict: true,
});

export function questionOf({ api, account }: Material, wording: string, { candidate, text, values }: Draft): Question {
  const { operation, form } = candidate;
  const key = keyFor(account, candidate, values);
  return {
    ...worded(api, wording, text),
    grader: "call",
    expected: { tool: operation.path, key },
    reference: writeToolCall(key),
    ...citing(form.citations),
  };
}
