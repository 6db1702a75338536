import type { Form } from "../../../records/form.js";
import { isObject } from "../../../util/objects.js";
import { fieldsOf } from "../fit.js";
import type { Schema, Schemas } from "../schema.js";
import { Shape } from "../shape.js";
import { sampleOf, type Wanted } from "./sample.js";

function graphqlValue(value: unknown, shape: Shape): string {
  if (Array.isArray(value)) return `[${value.map((each, at) => graphqlValue(each, shape.item(at))).join(", ")}]`;
  if (isObject(value)) return `{${graphqlFields(value, shape)}}`;
  const isEnum = shape.choices.length + shape.item(0).choices.length > 0;
  return isEnum && typeof value === "string" ? value : JSON.stringify(value);
}

const graphqlFields = (fields: Record<string, unknown>, shape: Shape): string =>
  Object.entries(fields)
    .map(([name, value]) => `${name}: ${graphqlValue(value, shape.field(name))}`)
    .join(", ");

/** A key does not know what the field returns, so the operation selects what every object has. */
export function writeGraphql(form: Form, wanted: Wanted, definitions: Schemas): string {
  const schemas = form.bodies.slice(0, 1).map(({ schema }) => schema as Schema);
  const given = graphqlFields(fieldsOf(sampleOf(schemas, definitions, wanted)), new Shape(schemas, definitions));
  return `${form.method} { ${form.path}${given && `(${given})`} { __typename } }`;
}
