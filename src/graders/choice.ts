import { accepted } from "../records/truth.js";
import type { Grader, TruthOf } from "./grader.js";
import { gradeChoice } from "./lenient/choice.js";

export const choiceGrader: Grader<TruthOf<"choice">> = {
  name: "choice",
  form: ({ options }) => `exactly one of these options (${options.join(", ")})`,
  lenient: (text, { expected, options }) => gradeChoice(text, accepted(expected), options),
  rightAnswers: ({ expected }) => accepted(expected),
  nearMiss: ({ options }) => options.join(", "),
};
