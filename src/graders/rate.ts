import { accepted } from "../records/truth.js";
import { describeRate } from "../util/rates.js";
import type { Grader, TruthOf } from "./grader.js";
import { gradeRate } from "./lenient/rate.js";

export const rateGrader: Grader<TruthOf<"rate">> = {
  name: "rate",
  form: () => "the number of requests and the period only",
  lenient: (text, { expected }) => gradeRate(text, accepted(expected)),
  rightAnswers: ({ expected }) => accepted(expected).map(describeRate),
  nearMiss: ({ expected }) =>
    describeRate({ requests: Math.max(...accepted(expected).map(({ requests }) => requests)) + 1, seconds: 60 }),
};
