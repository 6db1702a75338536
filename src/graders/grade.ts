import { accepted, type Truth } from "../records/truth.js";
import { gradeChoice } from "./choice.js";
import { gradeGraphql } from "./graphql.js";
import { gradeHeader } from "./header.js";
import { gradeName } from "./name.js";
import { gradeNumber } from "./number.js";
import { gradeRate } from "./rate.js";
import { isFinished, markedAnswer, plainText, withoutEcho, withoutRunOn, withoutThinking } from "./reply.js";
import { gradeRequest } from "./request.js";
import { gradeSupport } from "./support.js";
import { gradeUrl } from "./url.js";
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
  const isCode = truth.grader === "request" || truth.grader === "graphql";
  const answer = markedAnswer(withoutEcho(withoutRunOn(said)), isCode ? "rest" : "line");
  if (answer.length > MAX_ANSWER_LENGTH) return fail(null, `The answer runs past ${MAX_ANSWER_LENGTH} characters.`);
  const text = isCode ? answer : plainText(answer);
  switch (truth.grader) {
    case "number":
      return gradeNumber(text, accepted(truth.expected));
    case "rate":
      return gradeRate(text, accepted(truth.expected));
    case "header":
      return gradeHeader(text, accepted(truth.expected));
    case "name":
      return gradeName(text, accepted(truth.expected));
    case "url":
      return gradeUrl(text, accepted(truth.expected));
    case "choice":
      return gradeChoice(text, accepted(truth.expected), truth.options);
    case "support":
      return gradeSupport(text, truth.expected);
    case "request":
      return gradeRequest(text, accepted(truth.expected));
    case "graphql":
      return gradeGraphql(text, accepted(truth.expected));
  }
}
