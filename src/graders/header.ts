import { accepted } from "../records/truth.js";
import type { Grader, TruthOf } from "./grader.js";
import { gradeHeader } from "./lenient/header.js";

export const headerGrader: Grader<TruthOf<"header">> = {
  name: "header",
  form: () => "the name only",
  lenient: (text, { expected }) => gradeHeader(text, accepted(expected)),
  rightAnswers: ({ expected }) => accepted(expected),
  nearMiss: ({ expected }) => `${accepted(expected)[0]}x`,
};
