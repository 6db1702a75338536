import type { Definitions, JsonSchema } from "../../records/form.js";
import { isObject } from "../../util/objects.js";

/** A schema that has been through `bare`. */
export interface Node {
  $ref?: string;
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema;
  required?: string[];
  dependentRequired?: Record<string, unknown>;
  items?: Schema;
  prefixItems?: Schema[];
  allOf?: Schema[];
  anyOf?: Schema[];
  not?: Schema;
  if?: Schema;
  then?: Schema;
  else?: Schema;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  minProperties?: number;
  readOnly?: true;
  /** These two are not enforced, and only make a sample more natural. */
  format?: string;
  default?: unknown;
}
export type Schema = Node | boolean;
export type Schemas = Record<string, Schema>;

export const BOUNDS =
  "minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems minProperties maxProperties".split(
    " ",
  );
const TYPES = new Set<unknown>(["string", "number", "integer", "boolean", "array", "object", "null"]);

export const own = <T>(record: Record<string, T> | undefined, name: string): T | undefined =>
  record && Object.hasOwn(record, name) ? record[name] : undefined;

export const mapValues = <T, U>(record: Record<string, T>, map: (value: T, name: string) => U): Record<string, U> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, map(value, name)]));

/** A condition that lost a keyword would hold too often, so only one that `bare` keeps whole is enforced. */
function isWhole(condition: unknown): boolean {
  if (!isObject(condition)) return false;
  return Object.entries(condition).every(([keyword, value]) => {
    if (keyword === "properties") return isObject(value) && Object.values(value).every(isWhole);
    return ["type", "const", "enum", "required", "description"].includes(keyword);
  });
}

/** A schema less its prose and all that is not enforced. No pattern survives, so a spec's regex never runs. */
export function bare(schema: unknown): Schema {
  if (!isObject(schema)) return schema !== false;
  const { type, properties, additionalProperties: others, required, items } = schema;
  const list = (value: unknown): Schema[] | undefined =>
    Array.isArray(value) && value.length > 0 ? value.map(bare) : undefined;
  const types = [type, schema.nullable === true && type ? "null" : []].flat(2);
  const [anyOf, oneOf] = [list(schema.anyOf), list(schema.oneOf)];
  const kept: Record<string, unknown> = {
    $ref: typeof schema.$ref === "string" ? schema.$ref : undefined,
    type: types.length > 0 && types.every((each) => TYPES.has(each)) ? oneOrAll([...new Set(types)]) : undefined,
    enum: Array.isArray(schema.enum) && schema.enum.length > 0 ? schema.enum : undefined,
    const: schema.const,
    properties: isObject(properties) ? mapValues(properties, bare) : undefined,
    additionalProperties: schema.patternProperties ? true : others ? bare(others) : undefined,
    required: Array.isArray(required) ? required.filter((name) => typeof name === "string") : undefined,
    dependentRequired: isObject(schema.dependentRequired) ? schema.dependentRequired : undefined,
    items: isObject(items) ? bare(items) : undefined,
    prefixItems: list(schema.prefixItems),
    allOf: anyOf && oneOf ? [...(list(schema.allOf) ?? []), { anyOf: oneOf }] : list(schema.allOf),
    anyOf: anyOf ?? oneOf,
    not: isWhole(schema.not) ? bare(schema.not) : undefined,
    readOnly: schema.readOnly === true || undefined,
    format: typeof schema.format === "string" ? schema.format : undefined,
    default: typeof schema.default === "object" ? undefined : schema.default,
  };
  for (const bound of BOUNDS) if (typeof schema[bound] === "number") kept[bound] = schema[bound];
  for (const part of isWhole(schema.if) ? ["if", "then", "else"] : [])
    if (part in schema) kept[part] = bare(schema[part]);
  return Object.fromEntries(Object.entries(kept).filter(([, value]) => value !== undefined));
}

const oneOrAll = (values: unknown[]): unknown => (values.length === 1 ? values[0] : values);

/** The definition that a reference names, whether or not it escapes the name. */
export function nameOf(reference: string, definitions: Record<string, unknown>): string | undefined {
  const written = /^#\/\$defs\/(.+)$/s.exec(reference)?.[1];
  if (written === undefined) return undefined;
  return [written, decoded(written).replaceAll("~1", "/").replaceAll("~0", "~")].find((name) =>
    Object.hasOwn(definitions, name),
  );
}

export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function childrenOf(node: Node): Schema[] {
  const { properties = {}, additionalProperties, items, prefixItems, allOf, anyOf } = node;
  return [Object.values(properties), additionalProperties, items, prefixItems, allOf, anyOf, node.then, node.else]
    .flat()
    .filter((child) => child !== undefined);
}

/** The definitions that some bare schemas lead to, made bare. */
export function reachable(schemas: Schema[], definitions: Definitions | Schemas): Schemas {
  const found = new Map<string, Schema>();
  const queue = [...schemas];
  for (const schema of queue) {
    if (typeof schema === "boolean") continue;
    queue.push(...childrenOf(schema));
    const name = schema.$ref && nameOf(schema.$ref, definitions);
    if (!name || found.has(name)) continue;
    found.set(name, bare(definitions[name]));
    queue.push(found.get(name) as Schema);
  }
  return Object.fromEntries(found);
}

/** A bare schema is a JSON Schema, which the records type more loosely. */
export const stored = (schema: Schema): JsonSchema => schema as JsonSchema;
