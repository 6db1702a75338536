import { accepted, type GraphqlTruth, type RequestTruth, type Truth } from "../records/truth.js";
import { describeRate } from "../util/rates.js";
import { grade } from "./grade.js";

function writeRequest({ method, path, required, auth = [] }: RequestTruth): string {
  const query = required.query.map((name) => `${name}=VALUE`).join("&");
  const headers = required.header.map((name) => {
    const scheme = auth.find((way) => way.name.toLowerCase() === name.toLowerCase())?.scheme;
    return `${name}: ${scheme ? `${scheme} ` : ""}VALUE`;
  });
  const body = JSON.stringify(Object.fromEntries(required.body.map((name) => [name, "VALUE"])));
  const requestLine = `${method.toUpperCase()} ${path}${query && `?${query}`}`;
  return [requestLine, ...headers, ...(required.body.length > 0 ? ["", body] : [])].join("\n");
}

function writeGraphql({ operation, field, required }: GraphqlTruth): string {
  const given = required.map((name) => `${name}: $${name}`).join(", ");
  return `${operation} { ${field}${given && `(${given})`} }`;
}

/** One right answer for each accepted value, as a model might write it. */
export function rightAnswers(truth: Truth): string[] {
  switch (truth.grader) {
    case "rate":
      return accepted(truth.expected).map(describeRate);
    case "support":
      return [truth.expected ? "Yes" : "No"];
    case "request":
      return accepted(truth.expected).map(writeRequest);
    case "graphql":
      return accepted(truth.expected).map(writeGraphql);
    default:
      return accepted<string | number>(truth.expected).map(String);
  }
}

/** A near miss. */
function wrongAnswer(truth: Truth): string {
  switch (truth.grader) {
    case "number":
      return String(Math.max(...accepted(truth.expected)) + 1);
    case "rate":
      return describeRate({ requests: Math.max(...accepted(truth.expected).map((r) => r.requests)) + 1, seconds: 60 });
    case "choice":
      return truth.options.join(", ");
    case "support":
      return truth.expected ? "No" : "Yes";
    case "request":
      return rightAnswers(truth)[0]?.replace(/^\w+ \//, "$&elsewhere/") ?? "";
    case "graphql":
      return rightAnswers(truth)[0]?.replace("{ ", "{ other") ?? "";
    case "url":
      return `${rightAnswers(truth)[0]}/elsewhere`;
    default:
      return `${rightAnswers(truth)[0]}x`;
  }
}

/** Why a grader cannot be trusted with this truth, if so: the reference must pass and a wrong answer must fail. */
export function graderFault(truth: Truth, reference: string): string | undefined {
  const right = grade(truth, reference);
  if (right.outcome !== "pass") return `Its reference answer does not pass its grader. ${right.reason}`;
  const passing = [wrongAnswer(truth), "unknown"].find((wrong) => grade(truth, wrong).outcome !== "fail");
  return passing === undefined ? undefined : `Its grader does not fail the wrong answer "${passing}".`;
}
