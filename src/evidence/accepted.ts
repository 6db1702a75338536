// A key in words. A request's key holds whole schemas, which nobody can read as JSON.

import type { Form, Key, Way } from "../records/form.js";
import { accepted, type GraphqlTruth, type RequestTruth, type Truth } from "../records/truth.js";
import { describeLineKey } from "../tasks/lines/describe.js";
import { showInputs, showServer, showValue, showWay } from "../tasks/review/notation.js";
import { requiredInputs } from "../tasks/review/required.js";
import { describeCall } from "../tasks/tools/describe.js";
import { excerpt } from "../util/text.js";

const LONGEST_VALUE = 120;

function line(label: string, items: readonly string[], joint = ", or "): string[] {
  return items.length === 0 ? [] : [`${label}: ${[...new Set(items)].join(joint)}`];
}

function waysOf({ access }: Form, ways: Way[]): string[] {
  if (access === null) return ["not checked"];
  const taken = ways.filter(({ id }) => access.ways.includes(id)).map(showWay);
  return access.optional || taken.length === 0 ? [...taken, "none"] : taken;
}

function describeKey({ forms, servers, ways, definitions, values }: Key): string[] {
  const required = forms.slice(0, 1).flatMap((form) => requiredInputs(form, definitions));
  const carried = values.map((value) => excerpt(showValue(value), LONGEST_VALUE));
  return [
    ...line(
      "Route",
      forms.map(({ method, path }) => `${method} ${path}`),
    ),
    ...line("Server", forms.flatMap((form) => form.servers ?? servers).map(showServer)),
    ...line(
      "Credential",
      forms.flatMap((form) => waysOf(form, ways)),
    ),
    ...line(
      "Body",
      forms.flatMap(({ bodies }) => bodies.map(({ mediaType }) => mediaType)),
    ),
    ...line("Required", required.length > 0 ? [showInputs(required)] : []),
    ...line("Values", carried, ", "),
  ];
}

function describeRequest({ key, method, path, required, auth = [] }: RequestTruth): string[] {
  if (key) return describeKey(key);
  const names = Object.entries(required).flatMap(([place, own]) => own.map((name) => `${place} ${name}`));
  return [
    `Route: ${method} ${path}`,
    ...line(
      "Credential",
      auth.map((credential) => showWay({ credentials: [credential] })),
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
  if (truth.grader === "call")
    return accepted(truth.expected)
      .flatMap(describeCall)
      .flatMap(([label, items]) => line(label, items, ", "));
  if (truth.grader === "command")
    return describeLineKey(truth.expected.key).flatMap(([label, items]) => line(label, items, "; "));
  if (truth.grader === "support") return truth.either ? ["Any of: yes, no"] : [];
  const values =
    truth.grader === "rate"
      ? accepted(truth.expected).map(({ requests, seconds }) => `${requests} requests in ${seconds} s`)
      : accepted<unknown>(truth.expected).map(String);
  return values.length > 1 ? line("Any of", values, ", ") : [];
}
