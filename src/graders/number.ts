import { accepted } from "../records/truth.js";
import type { Grader, TruthOf } from "./grader.js";
import { gradeNumber } from "./lenient/number.js";

export const numberGrader: Grader<TruthOf<"number">> = {
  name: "number",
  form: () => "the number only",
  lenient: (text, { expected }) => gradeNumber(text, accepted(expected)),
  rightAnswers: ({ expected }) => accepted(expected).map(String),
  nearMiss: ({ expected }) => String(Math.max(...accepted(expected)) + 1),
};
