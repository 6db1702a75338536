import type { Grader, TruthOf } from "./grader.js";
import { gradeSupport } from "./lenient/support.js";

export const supportGrader: Grader<TruthOf<"support">> = {
  name: "support",
  form: () => "yes or no only",
  lenient: (text, { expected }) => gradeSupport(text, expected),
  rightAnswers: ({ expected }) => [expected ? "Yes" : "No"],
  nearMiss: ({ expected }) => (expected ? "No" : "Yes"),
};
