import { unquotedFault } from "../contract/pages/support.js";
import type { Truth } from "../records/truth.js";
import { callGrader } from "./call.js";
import { choiceGrader } from "./choice.js";
import { commandGrader } from "./command.js";
import type { Gradable, Grader, TruthOf } from "./grader.js";
import { graphqlGrader } from "./graphql.js";
import { headerGrader } from "./header.js";
import { nameGrader } from "./name.js";
import { numberGrader } from "./number.js";
import { rateGrader } from "./rate.js";
import { requestGrader } from "./request.js";
import { supportGrader } from "./support.js";
import { urlGrader } from "./url.js";

const GRADERS: { [Name in Truth["grader"]]: Grader<TruthOf<Name>> } = {
  number: numberGrader,
  rate: rateGrader,
  header: headerGrader,
  name: nameGrader,
  url: urlGrader,
  choice: choiceGrader,
  support: supportGrader,
  request: requestGrader,
  graphql: graphqlGrader,
  call: callGrader,
  command: commandGrader,
};

export const graderOf = ({ grader }: Pick<Truth, "grader">): Grader => GRADERS[grader];

/** Why the quotes do not support the truth, if so. Each accepted value needs a quote that gives it. */
export const supportFault = (truth: Truth, quotes: string[]): string | undefined =>
  unquotedFault(graderOf(truth).unquoted(truth, quotes));

/** How the prompt asks for the answer. Longer instructions confuse small models. */
export function answerInstruction(question: Gradable): string {
  const form = graderOf(question).form(question);
  return question.strict
    ? `End your reply with ANSWER: followed by ${form}, and write nothing after that. If you do not know, end with ANSWER: unknown.`
    : `Reply with ${form}, or "unknown" if you do not know.`;
}
