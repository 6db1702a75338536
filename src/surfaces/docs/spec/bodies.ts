import { isObject } from "../../../util/objects.js";
import { listOf, type Node, textOf } from "./document.js";
import { hasDefault } from "./keywords.js";
import type { Resolver } from "./resolver.js";

const FORMS = ["application/x-www-form-urlencoded", "multipart/form-data"];

/** Whether a schema lists fields, and no part of it allows others in so many words. */
export function isClosed(resolver: Resolver, schema: unknown): boolean {
  const parts = new Set([schema]);
  for (const part of parts) {
    if (!isObject(part)) continue;
    if (part.additionalProperties || part.unevaluatedProperties || part.patternProperties) return false;
    const choices = [...listOf(part.anyOf), ...listOf(part.oneOf)];
    const isFree = (choice: unknown): boolean => {
      const { keywords, properties } = resolver.shape(choice);
      return keywords.type === "object" && properties.size === 0 && !keywords.required;
    };
    if (choices.some(isFree)) return false;
    for (const inner of [resolver.files.target(part), ...listOf(part.allOf), ...choices]) parts.add(inner);
  }
  return resolver.shape(schema).properties.size > 0;
}

/** OpenAPI 2's `body` and `formData` parameters, as a request body. */
export function bodyOfParameters(declared: Node[], consumes: string[]): Node {
  const content = (types: string[], schema: unknown): Node =>
    Object.fromEntries(types.map((type) => [type, { schema }]));
  const body = declared.find((each) => each.in === "body");
  if (body) return { ...body, content: content(consumes.length > 0 ? consumes : ["application/json"], body.schema) };
  const fields = declared.filter((each) => each.in === "formData");
  if (fields.length === 0) return {};
  const required = fields.filter((field) => field.required === true && !hasDefault(field)).map(({ name }) => name);
  const properties = Object.fromEntries(fields.map((field) => [textOf(field.name), field.schema ?? field]));
  const usual = fields.some(({ type }) => type === "file") ? FORMS.slice(1) : FORMS;
  const types = consumes.some((type) => FORMS.includes(type)) ? consumes : [...usual, ...consumes];
  return { required: required.length > 0, content: content(types, { type: "object", properties, required }) };
}
