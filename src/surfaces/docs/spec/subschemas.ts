import type { JsonSchema } from "../../../records/form.js";
import { isObject } from "../../../util/objects.js";
import type { Node } from "./document.js";

const DEFINITIONS = "#/$defs/";
const ONE = "items additionalProperties unevaluatedProperties propertyNames contains not if then else".split(" ");
const LISTS = ["allOf", "anyOf", "oneOf", "prefixItems"];
const MAPS = ["properties", "patternProperties", "dependentSchemas"];

export const referenceTo = (name: string): string => DEFINITIONS + name;

/** The definition that a converted schema refers to. */
export const referredBy = ({ $ref }: Node): string | undefined =>
  typeof $ref === "string" ? $ref.slice(DEFINITIONS.length) : undefined;

/** The keywords of a schema that hold other schemas, with each of those changed. */
export function mapSubschemas(schema: Node, change: (inner: unknown, keyword: string) => unknown): Node {
  const changed: Node = {};
  for (const [keyword, value] of Object.entries(schema)) {
    if (ONE.includes(keyword) && (isObject(value) || typeof value === "boolean")) {
      changed[keyword] = change(value, keyword);
    } else if (LISTS.includes(keyword) && Array.isArray(value) && value.length > 0) {
      changed[keyword] = value.map((inner) => change(inner, keyword));
    } else if (MAPS.includes(keyword) && isObject(value)) {
      changed[keyword] = Object.fromEntries(
        Object.entries(value).map(([name, inner]) => [name, change(inner, keyword)]),
      );
    }
  }
  return changed;
}

export function subschemasOf(schema: Node): Node[] {
  const found: unknown[] = [];
  mapSubschemas(schema, (inner) => found.push(inner));
  return found.filter(isObject);
}

/** A converted schema with each reference to a definition replaced. */
export function withReferences(schema: JsonSchema, reference: (name: string) => string): JsonSchema {
  if (!isObject(schema)) return schema;
  const name = referredBy(schema);
  return {
    ...schema,
    ...mapSubschemas(schema, (inner) => withReferences(inner as JsonSchema, reference)),
    ...(name !== undefined && { $ref: reference(name) }),
  };
}
