import type { JsonSchema } from "../../records/form.js";
import { isObject } from "../../util/objects.js";

export type Role =
  /** Of a parameter, field or argument. */
  | "name"
  | "header"
  /** A URL or a path. */
  | "address"
  /** The word before a secret. */
  | "scheme"
  /** An allowed value. */
  | "choice"
  /** A value that a goal gives. */
  | "value"
  | "text";
export type Rewrite = (text: string, role: Role) => string;

const SUBSCHEMAS = new Set(
  `items prefixItems additionalItems unevaluatedItems contains additionalProperties unevaluatedProperties propertyNames
  allOf anyOf oneOf not if then else contentSchema`.split(/\s+/),
);

export function mapEntries<T>(
  record: Record<string, T>,
  entryOf: (key: string, value: T) => [string, T],
): Record<string, T> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => entryOf(key, value)));
}

/** Rewrites the strings of a JSON value, and the names of its fields. */
export function rewriteData(data: unknown, text: (text: string) => string, name = text): unknown {
  if (typeof data === "string") return text(data);
  if (Array.isArray(data)) return data.map((item) => rewriteData(item, text, name));
  return isObject(data) ? mapEntries(data, (key, item) => [name(key), rewriteData(item, text, name)]) : data;
}

function rewriteKeyword(keyword: string, value: unknown, rewrite: Rewrite): unknown {
  const name = (text: string): string => rewrite(text, "name");
  const byName = (keyOf: (key: string) => string): unknown =>
    isObject(value) ? mapEntries(value, (key, item) => [keyOf(key), rewriteNode(item, rewrite)]) : value;
  switch (keyword) {
    case "properties":
    case "dependentSchemas":
      return byName(name);
    case "patternProperties":
      return byName((pattern) => rewrite(pattern, "text"));
    case "$defs":
      return byName((key) => key);
    case "required":
    case "dependentRequired":
      return rewriteData(value, name);
    case "enum":
    case "const":
      return rewriteData(value, (text) => rewrite(text, "choice"), name);
    case "default":
    case "examples":
    case "example":
    case "pattern":
    case "description":
      return rewriteData(value, (text) => rewrite(text, "text"));
    default:
      return SUBSCHEMAS.has(keyword) ? rewriteNode(value, rewrite) : value;
  }
}

function rewriteNode(node: unknown, rewrite: Rewrite): unknown {
  if (Array.isArray(node)) return node.map((item) => rewriteNode(item, rewrite));
  return isObject(node)
    ? mapEntries(node, (keyword, value) => [keyword, rewriteKeyword(keyword, value, rewrite)])
    : node;
}

/** Rewrites what a schema took from the docs. Its keywords, types and references stay. */
export const rewriteSchema = (schema: JsonSchema, rewrite: Rewrite): JsonSchema =>
  rewriteNode(schema, rewrite) as JsonSchema;
