import { accepted } from "../records/truth.js";
import type { Grader, TruthOf } from "./grader.js";
import { gradeName } from "./lenient/name.js";

export const nameGrader: Grader<TruthOf<"name">> = {
  name: "name",
  form: () => "the name only",
  lenient: (text, { expected }) => gradeName(text, accepted(expected)),
  rightAnswers: ({ expected }) => accepted(expected),
  nearMiss: ({ expected }) => `${accepted(expected)[0]}x`,
};
