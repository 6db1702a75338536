import type { Definitions } from "../records/form.js";
import { isObject } from "../util/objects.js";

const MOST_DEPTH = 8;

/** A schema with those that it refers to or is composed of, by the given keywords. */
export function partsOf(root: unknown, definitions: Definitions, keywords: string[]): Record<string, unknown>[] {
  const parts = new Set<Record<string, unknown>>();
  const visit = (schema: unknown, depth: number): void => {
    if (!isObject(schema) || parts.has(schema) || depth > MOST_DEPTH) return;
    parts.add(schema);
    const name = typeof schema.$ref === "string" ? schema.$ref.replace("#/$defs/", "") : undefined;
    if (name !== undefined && Object.hasOwn(definitions, name)) visit(definitions[name], depth + 1);
    for (const keyword of keywords) for (const part of [schema[keyword]].flat()) visit(part, depth + 1);
  };
  visit(root, 0);
  return [...parts];
}
