import { quotedText } from "../contract/pages/support.js";
import type { Grader, TruthOf } from "./grader.js";
import { gradeSupport } from "./lenient/support.js";
import { fail, pass } from "./verdict.js";

const word = (supports: boolean): string => (supports ? "yes" : "no");

const DENIES =
  /\b(?:no|not|never|cannot|unsupported|unavailable|without|lacks?|neither|nor|only)\b|n['’]t|不支持|无法|不能/i;
const OPERATION = /\b(?:get|post|put|patch|delete)\b[^/]{0,40}\/|\bcurl\b|^[ \t]*\w+(?:\(|: \[?[A-Z])/gim;

export const supportGrader: Grader<TruthOf<"support">, boolean> = {
  name: "support",
  expectedForm: "true or false",
  unquoted: ({ expected }, quotes) =>
    expected || DENIES.test(quotedText(quotes)) || (quotes.join("\n").match(OPERATION) ?? []).length > 1
      ? []
      : ["a denial or a list of operations"],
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
