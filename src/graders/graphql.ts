import { names, quotedText } from "../contract/pages/support.js";
import { writeRequest } from "../contract/validity/write.js";
import { accepted, type GraphqlTruth } from "../records/truth.js";
import type { Grader, TruthOf } from "./grader.js";
import { gradeByKeys } from "./keyed.js";
import { gradeGraphql } from "./lenient/graphql.js";
import { isOneOperation } from "./strict/code.js";

function write({ operation, field, required }: GraphqlTruth): string {
  const given = required.map((name) => `${name}: $${name}`).join(", ");
  return `${operation} { ${field}${given && `(${given})`} }`;
}

export const graphqlGrader: Grader<TruthOf<"graphql">, string> = {
  name: "graphql",
  expectedForm: "{operation, field, required}",
  unquoted: ({ expected }, quotes) =>
    accepted(expected)
      .map(({ field }) => field)
      .filter((field) => !names(quotedText(quotes), field)),
  form: () => "one GraphQL operation only",
  isCode: true,
  extract: (answer) => (isOneOperation(answer) ? answer : undefined),
  match: ({ value }, { expected }) => gradeByKeys(value, accepted(expected), gradeGraphql),
  lenient: (text, { expected }) => gradeByKeys(text, accepted(expected), gradeGraphql),
  rightAnswers: ({ expected }) =>
    accepted(expected).map((truth) => (truth.key ? writeRequest(truth.key) : write(truth))),
  nearMiss: ({ expected }) => write(accepted(expected)[0] as GraphqlTruth).replace("{ ", "{ other"),
};
