import type { Grader, TruthOf } from "./grader.js";
import { gradeSupport } from "./lenient/support.js";
import { fail, pass } from "./verdict.js";

const word = (supports: boolean): string => (supports ? "yes" : "no");

export const supportGrader: Grader<TruthOf<"support">, boolean> = {
  name: "support",
  form: () => "yes or no only",
  extract: (answer) => (/^(?:yes|no)$/i.test(answer) ? /^y/i.test(answer) : undefined),
  match: ({ value, text }, { expected, either }) =>
    value === expected || either
      ? pass(text, `The answer says ${word(value)}, as expected.`)
      : fail(text, `The answer says ${word(value)}; expected ${word(expected)}.`),
  lenient: (text, { expected }) => gradeSupport(text, expected),
  rightAnswers: ({ expected }) => [expected ? "Yes" : "No"],
  nearMiss: ({ expected }) => (expected ? "No" : "Yes"),
};
