import { accepted, type GraphqlTruth } from "../records/truth.js";
import type { Grader, TruthOf } from "./grader.js";
import { gradeGraphql } from "./lenient/graphql.js";

function write({ operation, field, required }: GraphqlTruth): string {
  const given = required.map((name) => `${name}: $${name}`).join(", ");
  return `${operation} { ${field}${given && `(${given})`} }`;
}

export const graphqlGrader: Grader<TruthOf<"graphql">> = {
  name: "graphql",
  form: () => "one GraphQL operation only",
  isCode: true,
  lenient: (text, { expected }) => gradeGraphql(text, accepted(expected)),
  rightAnswers: ({ expected }) => accepted(expected).map(write),
  nearMiss: ({ expected }) => write(accepted(expected)[0] as GraphqlTruth).replace("{ ", "{ other"),
};
