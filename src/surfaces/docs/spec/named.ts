import type { Definitions, JsonSchema } from "../../../records/form.js";
import { isObject } from "../../../util/objects.js";
import { listOf, type Node, nodeOf } from "./document.js";
import { referredBy, subschemasOf } from "./subschemas.js";

const DEEPEST = 24;
const VALUES_PER_LINE = 10;

/** Requests do not send read-only fields. */
const sentParts = ({ properties, ...schema }: Node): Node[] => [
  ...Object.values(nodeOf(properties))
    .map(nodeOf)
    .filter(({ readOnly }) => readOnly !== true),
  ...subschemasOf(schema),
];

function usesOf(roots: Node[], definitions: Definitions): Map<string, number> {
  const uses = new Map<string, number>();
  const queue = [...roots];
  for (const schema of queue) {
    const name = referredBy(schema);
    const target = name === undefined || uses.has(name) ? undefined : definitions[name];
    if (name !== undefined) uses.set(name, (uses.get(name) ?? 0) + 1);
    for (const part of [...sentParts(schema), ...(isObject(target) ? [target] : [])]) queue.push(part);
  }
  return uses;
}

/**
 * The definitions that get a section of their own: those that hold themselves, lie very deep, or are shared and longer
 * than `mostLines`. The others are written out where they are used, so that an operation can be read in one place.
 */
export function namedDefinitions(schemas: JsonSchema[], definitions: Definitions, mostLines: number): Set<string> {
  const roots = schemas.filter(isObject);
  const uses = usesOf(roots, definitions);
  const named = new Set<string>();
  const lines = new Map<string, number>();
  const open = new Set<string>();
  const weighDefinition = (name: string): number => {
    if (open.has(name) || open.size >= DEEPEST) named.add(name);
    else if (!lines.has(name)) {
      open.add(name);
      lines.set(name, weigh(definitions[name]));
      open.delete(name);
      if ((lines.get(name) ?? 0) > mostLines && (uses.get(name) ?? 0) > 1) named.add(name);
    }
    return named.has(name) ? 0 : (lines.get(name) ?? 0);
  };
  const weigh = (schema: unknown): number => {
    if (!isObject(schema)) return 0;
    const name = referredBy(schema);
    const own = listOf(schema.enum).length / VALUES_PER_LINE + (name === undefined ? 0 : weighDefinition(name));
    return sentParts(schema).reduce((sum, part) => sum + 1 + weigh(part), own);
  };
  for (const name of uses.keys()) weighDefinition(name);
  return named;
}
