import type { Truth } from "../records/truth.js";
import { markedAnswer, plainText, withoutEcho, withoutRunOn } from "./lenient/marked.js";
import { graderOf } from "./registry.js";
import { isFinished, withoutThinking } from "./reply.js";
import { fail, invalid, type Verdict } from "./verdict.js";

/** Changes whenever some answer could get another verdict. */
export const GRADER_VERSION = "1";

/** Far above any answer to these questions. It bounds the time that a runaway reply can take. */
const MAX_ANSWER_LENGTH = 20_000;

/** Grades one reply. `stop` is the provider's reason for ending it. No model is involved. */
export function grade(truth: Truth, reply: string, stop?: string | null): Verdict {
  if (!isFinished(stop)) return invalid(`The reply did not finish: it ended with "${stop}".`);
  const said = withoutThinking(reply);
  if (said === "") return invalid(reply.trim() === "" ? "The reply is empty." : "The reply holds only reasoning.");
  const grader = graderOf(truth);
  const answer = markedAnswer(withoutEcho(withoutRunOn(said)), grader.isCode ? "rest" : "line");
  if (answer.length > MAX_ANSWER_LENGTH) return fail(null, `The answer runs past ${MAX_ANSWER_LENGTH} characters.`);
  return grader.lenient(grader.isCode ? answer : plainText(answer), truth);
}
