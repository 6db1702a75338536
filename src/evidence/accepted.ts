// A key in words. A request's key holds whole schemas, which nobody can read as JSON.
import type { Form, Key, Server, Way } from "../records/form.js";
import { accepted, type GraphqlTruth, type RequestTruth, type Truth } from "../records/truth.js";
import { excerpt } from "../util/text.js";

const LONGEST_VALUE = 80;

function line(label: string, items: readonly string[], joint = ", or "): string[] {
  return items.length === 0 ? [] : [`${label}: ${[...new Set(items)].join(joint)}`];
}

function describeServer({ url, variables = {} }: Server): string {
  const choices = Object.entries(variables).flatMap(([name, { values }]) =>
    values ? `${name}: ${values.map((value) => value || "nothing").join(", ")}` : [],
  );
  return (url || "any") + (choices.length > 0 ? ` (${choices.join("; ")})` : "");
}

function describeWay({ credentials }: Pick<Way, "credentials">): string {
  const parts = credentials.map(({ in: place, name, scheme }) =>
    [place, name, scheme && `(${scheme})`].filter(Boolean).join(" "),
  );
  return parts.join(" with ") || "none in the request";
}

function waysOf({ access }: Form, ways: Way[]): string[] {
  if (access === null) return ["not checked"];
  const taken = ways.filter(({ id }) => access.ways.includes(id)).map(describeWay);
  return access.optional || taken.length === 0 ? [...taken, "none"] : taken;
}

function requiredBy({ parameters, bodies }: Form): string[] {
  const [{ schema } = { schema: true }] = bodies;
  const fields = typeof schema === "object" && Array.isArray(schema.required) ? schema.required : [];
  return [
    ...parameters.filter((each) => each.required && each.in !== "path").map((each) => `${each.name} (${each.in})`),
    ...fields.map((name) => `${name} (body)`),
  ];
}

function describeKey({ forms, servers, ways, values }: Key): string[] {
  const carried = values.map(
    ({ in: place, name, value }) =>
      `${name || "the whole"} = ${excerpt(JSON.stringify(value), LONGEST_VALUE)} (${place})`,
  );
  return [
    ...line(
      "Route",
      forms.map(({ method, path }) => `${method} ${path}`),
    ),
    ...line("Server", forms.flatMap((form) => form.servers ?? servers).map(describeServer)),
    ...line(
      "Credential",
      forms.flatMap((form) => waysOf(form, ways)),
    ),
    ...line(
      "Body",
      forms.flatMap(({ bodies }) => bodies.map(({ mediaType }) => mediaType)),
    ),
    ...line("Required", forms.slice(0, 1).flatMap(requiredBy), ", "),
    ...line("Values", carried, ", "),
  ];
}

function describeRequest({ key, method, path, required, auth = [] }: RequestTruth): string[] {
  if (key) return describeKey(key);
  const names = Object.entries(required).flatMap(([place, own]) => own.map((name) => `${name} (${place})`));
  return [
    `Route: ${method} ${path}`,
    ...line(
      "Credential",
      auth.map((credential) => describeWay({ credentials: [credential] })),
    ),
    ...line("Required", names, ", "),
  ];
}

function describeGraphql({ key, operation, field, required }: GraphqlTruth): string[] {
  return key ? describeKey(key) : [`Route: ${operation} ${field}`, ...line("Required", required, ", ")];
}

/** What else a grader accepts than the reference answer, a line for each part. Empty where there is nothing else. */
export function describeAccepted(truth: Truth): string[] {
  if (truth.grader === "request") return accepted(truth.expected).flatMap(describeRequest);
  if (truth.grader === "graphql") return accepted(truth.expected).flatMap(describeGraphql);
  const values =
    truth.grader === "rate"
      ? accepted(truth.expected).map(({ requests, seconds }) => `${requests} requests in ${seconds} s`)
      : accepted<unknown>(truth.expected).map(String);
  return values.length > 1 ? line("Any of", values, ", ") : [];
}
