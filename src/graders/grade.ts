import type { Gradable } from "./grader.js";
import { plainText, proseAnswer } from "./lenient/marked.js";
import { opensInDoubt } from "./lenient/stance.js";
import { graderOf } from "./registry.js";
import { isBlank, isFinished, withoutThinking } from "./reply.js";
import { gradeStrictly } from "./strict/grade.js";
import { afterMarker, hasMarker } from "./strict/marker.js";
import { fail, invalid, unreadable, type Verdict } from "./verdict.js";

/** Changes whenever some answer could get another verdict. */
export const GRADER_VERSION = "2";

/** Far above any answer to these questions. It bounds the time that a runaway reply can take. */
const MAX_ANSWER_LENGTH = 20_000;
const TOO_LONG = `The answer runs past ${MAX_ANSWER_LENGTH} characters.`;

function gradeMarked(truth: Gradable, reply: string): Verdict {
  const grader = graderOf(truth);
  const answer = afterMarker(reply, grader.isCode === true);
  if ((answer ?? reply).length > MAX_ANSWER_LENGTH) return unreadable(TOO_LONG);
  const verdict = gradeStrictly(grader, truth, answer ?? reply);
  // A reply that is the bare answer leaves nothing to guess. Failing it would blame the docs, and hide a known task.
  return answer === undefined && verdict.unreadable ? unreadable("The reply has no ANSWER: line.") : verdict;
}

function gradeProse(truth: Gradable, reply: string): Verdict {
  const grader = graderOf(truth);
  const answer = proseAnswer(reply, grader.isCode === true);
  if (answer.length > MAX_ANSWER_LENGTH) return fail(null, TOO_LONG);
  if (grader.isCode && opensInDoubt(answer)) return fail(null, "The answer says that it does not know, or guesses.");
  return grader.lenient(grader.isCode ? answer : plainText(answer), truth);
}

/** Grades one reply. `stop` is the provider's reason for ending it. No model is involved. */
export function grade(truth: Gradable, reply: string, stop?: string | null): Verdict {
  if (!isFinished(stop)) return invalid(`The reply did not finish: it ended with "${stop}".`);
  const said = withoutThinking(reply);
  if (said === "") return invalid(isBlank(reply) ? "The reply is empty." : "The reply holds only reasoning.");
  return (truth.strict ?? hasMarker(said)) ? gradeMarked(truth, said) : gradeProse(truth, said);
}
