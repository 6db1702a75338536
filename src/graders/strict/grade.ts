import type { Truth } from "../../records/truth.js";
import { excerpt } from "../../util/text.js";
import type { Grader } from "../grader.js";
import { fail, UNKNOWN, unreadable, type Verdict } from "../verdict.js";
import { unwrapped } from "./unwrap.js";

const SHOWN = 120;

/** Grades what follows `ANSWER:`, all of which must be one value of the grader's form. */
export function gradeStrictly(grader: Grader, truth: Truth, answer: string): Verdict {
  if (answer === "") return unreadable("Nothing follows ANSWER: in the reply.");
  const layers = unwrapped(answer, grader.isCode === true);
  if (/^unknown$/i.test(layers[0] as string)) return fail(UNKNOWN, "The answer says that it does not know.");
  const verdicts = layers.flatMap((text) => {
    const value = grader.extract(text, truth);
    return value === undefined ? [] : [grader.match({ value, text }, truth)];
  });
  return (
    verdicts.find(({ outcome }) => outcome === "pass") ??
    // A request that cannot be parsed is no more readable than prose.
    (verdicts[0] && (verdicts[0].extracted === null ? unreadable(verdicts[0].reason) : verdicts[0])) ??
    unreadable(`What follows ANSWER: is not ${grader.form(truth)}: "${excerpt(answer, SHOWN)}".`)
  );
}
