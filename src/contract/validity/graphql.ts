import type { Form } from "../../records/form.js";
import { isObject } from "../../util/objects.js";
import { type GraphqlCall, Passed, Word } from "../request/graphql.js";
import { isPlaceholder, isSurePlaceholder, UNSEEN } from "../request/placeholder.js";
import { check, type Fit } from "./fit.js";
import { mapValues, type Schema, type Schemas } from "./schema.js";
import { Shape } from "./shape.js";

export const isGraphql = ({ method }: { method: string }): boolean => /^(?:query|mutation|subscription)$/.test(method);

/** An argument as JSON. `miswritten` hears of an enum's value in quotes, and of a string without them. */
function plain(
  value: unknown,
  shape: Shape,
  path: string[],
  miswritten?: (path: string[], problem: string) => void,
): unknown {
  if (value instanceof Passed) return plain(value.value, shape, path);
  if (value === UNSEEN || value === null) return value;
  if (Array.isArray(value))
    return value.map((each, at) => plain(each, shape.item(at), [...path, String(at)], miswritten));
  // GraphQL takes one value for a list of one.
  if (shape.has("array") && !shape.item(0).has("array")) return [plain(value, shape.item(0), path, miswritten)];
  const isEnum = shape.choices.length > 0;
  if (value instanceof Word) {
    if (!isEnum && shape.hasScalar && !isPlaceholder(value.text))
      miswritten?.(path, "is no enum, so a bare word is wrong there");
    return value.text;
  }
  if (isObject(value))
    return mapValues(value, (each, name) => plain(each, shape.field(name), [...path, name], miswritten));
  if (isEnum && typeof value === "string" && !isSurePlaceholder(value))
    miswritten?.(path, "is an enum, which takes no quotes");
  return value;
}

/** How a root field's arguments fare under its form. The fields that it selects are not judged. */
export function fitOfCall(form: Form, call: GraphqlCall, definitions: Schemas): Fit {
  const schema = (form.bodies[0]?.schema ?? true) as Schema;
  const shape = new Shape([schema], definitions);
  const subject = (path: string[]): string =>
    path.length > 0 ? `The argument ${path.join(".")}` : `The ${call.method}`;
  const fit: Fit = { faults: [], given: new Map(), body: undefined };
  const fault = (reason: string): void => void fit.faults.push({ part: "input", reason });
  fit.body = plain(call.given, shape, [], (path, problem) => fault(`${subject(path)} ${problem}.`));
  check(fit, "input", [fit.body, schema, definitions], subject);
  for (const name of form.complete.body ? Object.keys(call.given) : []) {
    if (!shape.names.includes(name)) fault(`The field ${call.path} has no argument ${name}.`);
  }
  return fit;
}
