import type { Definitions, JsonSchema } from "../../records/form.js";
import { isObject } from "../../util/objects.js";

/** One level of a JSON Schema, with its references followed and its `allOf` joined. */
export interface InputShape {
  /** Less `null`. Absent where the schema does not tell. */
  type?: string;
  description: string;
  properties: Map<string, JsonSchema>;
  required: Set<string>;
  /** It takes one of several forms, of which only what they share is known here. */
  isUnion: boolean;
  /** Every other keyword, such as `enum` and `maximum`. */
  keywords: Record<string, unknown>;
}

/** How many references and branches one shape may take in, so that a cycle ends. */
const MOST_JOINED = 60;
const SCALARS = ["string", "integer", "number", "boolean"];

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function numberAt({ keywords }: InputShape, keyword: string): number | undefined {
  const value = keywords[keyword];
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}

/** The values that it is limited to, if any. */
export function choicesOf({ keywords }: InputShape): unknown[] {
  return ("const" in keywords ? [keywords.const] : listOf(keywords.enum)).filter((value) => value !== null);
}

/** The schemas that all hold of a value, the outermost first. */
function partsOf(schema: unknown, definitions: Definitions, budget: { left: number }): Record<string, unknown>[] {
  if (!isObject(schema) || budget.left-- <= 0) return [];
  const name = String(schema.$ref ?? "")
    .replace("#/$defs/", "")
    .replaceAll("~1", "/")
    .replaceAll("~0", "~");
  const inner = [Object.hasOwn(definitions, name) && definitions[name], ...listOf(schema.allOf)];
  const branches = [...listOf(schema.oneOf), ...listOf(schema.anyOf)]
    .map((branch) => partsOf(branch, definitions, budget))
    .filter((parts) => !parts.some(({ type }) => type === "null"));
  // "A string or a list of them" is read as a string: a goal can give one of those.
  const scalar = branches.find((parts) => parts.some(({ type }) => SCALARS.includes(String(type))));
  const branch = branches.length === 1 ? branches[0] : scalar;
  const own = { ...schema, isUnion: branches.length > 1 };
  return [own, ...inner.flatMap((each) => partsOf(each, definitions, budget)), ...(branch ?? [])];
}

function typeOf({ type, properties, items, enum: choices }: Record<string, unknown>): string | undefined {
  const stated = [type].flat().find((each) => typeof each === "string" && each !== "null");
  if (stated) return String(stated);
  if (properties || items) return properties ? "object" : "array";
  return listOf(choices).length > 0 ? typeof listOf(choices)[0] : undefined;
}

/** Every part holds of a value, so of several bounds the tightest counts. */
function tightestBounds(parts: Record<string, unknown>[]): Record<string, number> {
  const bounds = new Map<string, number>();
  for (const [keyword, value] of parts.flatMap(Object.entries)) {
    const side = /^(?:exclusiveM|m)(ax|in)(?:imum|Length|Items)$/.exec(keyword)?.[1];
    if (!side || typeof value !== "number") continue;
    bounds.set(keyword, (side === "ax" ? Math.min : Math.max)(value, bounds.get(keyword) ?? value));
  }
  return Object.fromEntries(bounds);
}

export function shapeOfSchema(schema: unknown, definitions: Definitions): InputShape {
  const parts = partsOf(schema, definitions, { left: MOST_JOINED });
  const keywords = Object.fromEntries([...parts.toReversed(), tightestBounds(parts)].flatMap(Object.entries));
  const properties = new Map<string, JsonSchema>();
  for (const part of parts) {
    for (const [name, own] of Object.entries(isObject(part.properties) ? part.properties : {})) {
      const earlier = properties.get(name);
      properties.set(name, earlier === undefined ? (own as JsonSchema) : { allOf: [earlier, own] });
    }
  }
  return {
    type: typeOf(keywords),
    description: typeof keywords.description === "string" ? keywords.description : "",
    properties,
    required: new Set(parts.flatMap(({ required }) => listOf(required).map(String))),
    isUnion: parts.some(({ isUnion }) => isUnion),
    keywords,
  };
}
