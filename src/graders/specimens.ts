import type { Truth } from "../records/truth.js";
import { grade } from "./grade.js";
import type { Gradable } from "./grader.js";
import { graderOf } from "./registry.js";

/** One right answer for each accepted value, as a model might write it. */
export const rightAnswers = (truth: Truth): string[] => graderOf(truth).rightAnswers(truth);

/** The reply that gives `answer` as the question's prompt asks. */
export const asReply = ({ strict }: Gradable, answer: string): string => (strict ? `ANSWER: ${answer}` : answer);

/** Why a grader cannot be trusted with this truth, if so: the reference must pass and a wrong answer must fail. */
export function graderFault(truth: Gradable, reference: string): string | undefined {
  const right = grade(truth, asReply(truth, reference));
  if (right.outcome !== "pass") return `Its reference answer does not pass its grader. ${right.reason}`;
  const passing = [graderOf(truth).nearMiss(truth), "unknown"].find(
    (wrong) => grade(truth, asReply(truth, wrong)).outcome !== "fail",
  );
  return passing === undefined ? undefined : `Its grader does not fail the wrong answer "${passing}".`;
}
