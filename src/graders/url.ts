import { accepted } from "../records/truth.js";
import type { Grader, TruthOf } from "./grader.js";
import { gradeUrl } from "./lenient/url.js";

export const urlGrader: Grader<TruthOf<"url">> = {
  name: "url",
  form: () => "the URL only",
  lenient: (text, { expected }) => gradeUrl(text, accepted(expected)),
  rightAnswers: ({ expected }) => accepted(expected),
  nearMiss: ({ expected }) => `${accepted(expected)[0]}/elsewhere`,
};
