import { z } from "zod";
import type { Account, AuthoredGoal, Operation } from "../../records/contract.js";
import { type Value, valueSchema } from "../../records/form.js";
import { judgeKey, keyOf } from "../validity/key.js";
import { holds } from "./excerpt.js";

export const writtenGoalSchema = z.object({
  text: z.string().trim().min(10).max(1200),
  values: z.array(valueSchema),
  request: z.string().trim().min(1),
});

export const GOAL_INSTRUCTIONS = `The GOAL tests whether a newcomer can use this operation from the docs: {"text": …, "values": [{"in": "path", "query", "header" or "body", "name": …, "value": …}, …], "request": one curl command that meets it}.
- "text" is an order in whole, natural English sentences, such as: Move the parcel 7731 to the depot in Leeds, and note "fragile" on it. It names no HTTP method, path or parameter, and says enough that no other operation of this API would serve.
- It gives a concrete value, made up by you, for each id in the path and each required input, and for one or two optional inputs that the docs explain. Text and numbers stand in it exactly as they are sent. A switch, or a value that a form lists under enum, is put in plain words that fit only that value. It gives no secret, host, tenant or version, and no value that could as well go in another input.
- "values" lists just those values, each with its JSON type, under its name in the first form. A nested field is named as items.0.title.
- "request" has the full URL, with placeholders such as $TOKEN for secrets and tenants.`;

/** Spelled as code, and so no word of a sentence. */
export const isCodeLike = (name: string): boolean => /[a-z][A-Z]|\w_\w|\[/.test(name);

const leavesOf = (value: unknown): unknown[] =>
  typeof value === "object" && value !== null ? Object.values(value).flatMap(leavesOf) : [value];

/** The allowed values anywhere in a schema. */
export function allowedIn(schema: unknown): unknown[] {
  if (typeof schema !== "object" || schema === null) return [];
  return Object.entries(schema).flatMap(([key, inner]) =>
    key === "enum" || key === "const" ? leavesOf(inner) : allowedIn(inner),
  );
}

/** A reader can look up an allowed value, but any other must be given. */
export function ungiven(text: string, values: readonly Value[], allowed: readonly unknown[]): unknown {
  const isGiven = (leaf: unknown): boolean =>
    (typeof leaf !== "string" && typeof leaf !== "number") ||
    allowed.includes(leaf) ||
    String(leaf)
      .split(",")
      .every((piece) => holds(text, piece.trim()));
  return values.flatMap(({ value }) => leavesOf(value)).find((leaf) => !isGiven(leaf));
}

export function checkGoal(
  { text, values, request }: z.output<typeof writtenGoalSchema>,
  account: Account,
  operation: Operation,
): AuthoredGoal | string {
  const key = keyOf(account, operation, values);
  const { passed, reason } = judgeKey(key, request);
  if (!passed) return `The goal's own request does not meet it: ${reason}`;
  const names = values.flatMap(({ name }) => name.split(".")).filter(isCodeLike);
  const route = operation.path.length > 1 ? [operation.path] : [];
  const named =
    /\b(?:GET|POST|PUT|PATCH|DELETE)\b/.exec(text)?.[0] ?? [...route, ...names].find((name) => text.includes(name));
  if (named !== undefined) return `The goal names "${named}". Say it in plain words.`;
  const missing = ungiven(text, values, allowedIn([key.forms, key.definitions]));
  if (missing !== undefined) return `The goal's text does not give the value ${JSON.stringify(missing)} as it is sent.`;
  return { text, values, reference: request, confirmed: false };
}
