import { parse } from "graphql/language/parser.js";
import { jsonObjectsIn } from "../../contract/request/json.js";
import type { GraphqlTruth } from "../../records/truth.js";
import { fail, pass, type Verdict } from "../verdict.js";

interface RootField {
  operation: string;
  field: string;
  given: string[];
}

/** An operation starts with its keyword, or with a brace that is not a fragment's or JSON's. */
const START =
  /\b(?:query|mutation|subscription)\b\s{0,40}\w{0,80}\s{0,40}(?:\([^()]*\)\s*)?\{|(?<=(?:^|[\n`:])\s{0,40})\{/g;

function closingBrace(text: string, open: number): number {
  let depth = 0;
  for (const { 0: token, index } of text.slice(open).matchAll(/"(?:[^"\\\n]|\\.)*"|[{}]/g)) {
    if (token === "{") depth++;
    if (token === "}" && --depth === 0) return open + index;
  }
  return text.length;
}

function rootFields(source: string): RootField[] {
  try {
    // "..." for the fields to return is how people abbreviate, and those fields are not graded.
    const { definitions } = parse(source.replace(/(?:\.\.\.|…)(?=\s*\})/g, "id"), {
      noLocation: true,
      maxTokens: 5000,
    });
    return definitions.flatMap((definition) =>
      definition.kind === "OperationDefinition"
        ? definition.selectionSet.selections.flatMap((selection) =>
            selection.kind === "Field" && selection.name.value !== "__typename"
              ? [
                  {
                    operation: definition.operation,
                    field: selection.name.value,
                    given: (selection.arguments ?? []).map(({ name }) => name.value),
                  },
                ]
              : [],
          )
        : [],
    );
  } catch {
    return [];
  }
}

function fieldsIn(answer: string): RootField[] {
  const posted = jsonObjectsIn(answer).flatMap(({ value }) => {
    const { query, body } = value as { query?: unknown; body?: { query?: unknown } };
    return [query, body?.query].filter((each) => typeof each === "string");
  });
  const text = posted.length > 0 ? posted.join("\n") : answer;
  const fields: RootField[] = [];
  let end = 0;
  for (const { 0: opening, index } of text.matchAll(START)) {
    if (index < end) continue;
    end = closingBrace(text, index + opening.length - 1) + 1;
    fields.push(...rootFields(text.slice(index, end)));
  }
  return fields;
}

/** Grades the operation type, the root field and its required arguments. */
export function gradeGraphql(text: string, expected: GraphqlTruth[]): Verdict {
  const wanted = `expected ${expected.map(({ operation, field }) => `${operation} ${field}`).join(" or ")}`;
  const verdicts = fieldsIn(text).map(({ operation, field, given }) => {
    const extracted = `${operation} ${field}${given.length > 0 ? `(${given.join(", ")})` : ""}`;
    const truth = expected.find((each) => each.operation === operation && each.field === field);
    if (!truth) return fail(extracted, `The answer sends ${operation} ${field}; ${wanted}.`);
    const lacking = truth.required.filter((name) => !given.includes(name));
    return lacking.length === 0
      ? pass(extracted, "The operation, field and required arguments are right.")
      : fail(extracted, `The ${operation} lacks the argument ${lacking.join(" and ")}.`);
  });
  const verdict = verdicts.find(({ outcome }) => outcome === "fail") ?? verdicts[0];
  return verdict ?? fail(null, `The answer holds no GraphQL operation that parses; ${wanted}.`);
}
