// The keywords of a schema that hold no other schema. What a validator would refuse is mended or left out.

import { isObject } from "../../../util/objects.js";
import { listOf, type Node, nodeOf, textOf } from "./document.js";

const TYPES = new Set(["string", "number", "integer", "boolean", "array", "object", "null"]);
const COUNTS = ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"];
const MOST_NODES_IN_A_VALUE = 2000;

/** Whether a value is small JSON. YAML aliases can make one circular or huge. */
function isData(value: unknown): boolean {
  const queue = [value];
  for (const each of queue) {
    if (each === undefined || (typeof each === "number" && !Number.isFinite(each))) return false;
    if (typeof each !== "object" || each === null) continue;
    if (!Array.isArray(each) && Object.getPrototypeOf(each) !== Object.prototype) return false;
    for (const child of Object.values(each)) if (queue.push(child) > MOST_NODES_IN_A_VALUE) return false;
  }
  return true;
}

export function isPattern(source: unknown): source is string {
  try {
    // `\A`, `\z` and the like belong to other dialects, and fail here.
    return typeof source === "string" && new RegExp(source, "u") !== undefined;
  } catch {
    return false;
  }
}

export const isNullable = (schema: Node): boolean => schema.nullable === true || schema["x-nullable"] === true;

export const hasDefault = ({ default: value }: Node): boolean => value !== undefined && value !== null && value !== "";

/** What describes a value and fails none. */
export function annotationsOf(schema: Node): Node {
  const given = isObject(schema.examples)
    ? Object.values(schema.examples).map((example) => nodeOf(example).value)
    : listOf(schema.examples);
  const examples = [schema.example, ...given].filter(isData);
  const description = textOf(schema.description).trim();
  return {
    ...(description && { description }),
    ...(isData(schema.default) && { default: schema.default }),
    ...(examples.length > 0 && { examples }),
    ...(schema.deprecated === true && { deprecated: true }),
    ...(schema.readOnly === true && { readOnly: true }),
  };
}

function boundsOf(schema: Node, inclusive: string, exclusive: string): Node {
  const [bound, strict] = [schema[inclusive], schema[exclusive]];
  return {
    ...(Number.isFinite(bound) && { [strict === true ? exclusive : inclusive]: bound }),
    ...(Number.isFinite(strict) && { [exclusive]: strict }),
  };
}

function valuesOf(schema: Node, types: string[]): unknown[] {
  // YAML reads an unquoted `1` or `true` as no string, and authors quote numbers.
  const typed = (value: unknown): unknown => {
    const text = textOf(value);
    if (text === "" || types.length !== 1) return value;
    if (types[0] === "string") return text;
    if (types[0] === "boolean") return /^(?:true|false)$/.test(text) ? text === "true" : value;
    return /^(?:integer|number)$/.test(types[0] ?? "") && /^-?\d+(?:\.\d+)?$/.test(text) ? Number(text) : value;
  };
  const values = listOf(schema.enum).filter(isData).map(typed);
  if (values.length > 0 && isNullable(schema)) values.push(null);
  return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}

export function assertionsOf(schema: Node): Node {
  const declared = [schema.type].flat().map((type) => (type === null ? "null" : textOf(type)));
  const named = declared.map((type) => (type === "file" ? "string" : type));
  const types = named.every((type) => TYPES.has(type)) ? named : [];
  const values = valuesOf(schema, types);
  const all = [...new Set(types.length > 0 && isNullable(schema) ? [...types, "null"] : types)];
  const format = declared.includes("file") ? "binary" : textOf(schema.format);
  const dependents = Object.entries(nodeOf(schema.dependentRequired));
  return {
    ...(all.length > 0 && { type: all.length === 1 ? all[0] : all }),
    ...(format && { format }),
    ...(values.length > 0 && { enum: values }),
    ...(isData(schema.const) && { const: schema.const }),
    ...boundsOf(schema, "minimum", "exclusiveMinimum"),
    ...boundsOf(schema, "maximum", "exclusiveMaximum"),
    ...(Number.isFinite(schema.multipleOf) && Number(schema.multipleOf) > 0 && { multipleOf: schema.multipleOf }),
    ...Object.fromEntries(
      COUNTS.filter((key) => Number.isInteger(schema[key]) && Number(schema[key]) >= 0).map((key) => [
        key,
        schema[key],
      ]),
    ),
    ...(isPattern(schema.pattern) && { pattern: schema.pattern }),
    ...(schema.uniqueItems === true && { uniqueItems: true }),
    ...(dependents.length > 0 && {
      dependentRequired: Object.fromEntries(dependents.map(([name, names]) => [name, namesIn(names)])),
    }),
  };
}

export const namesIn = (list: unknown): string[] => [...new Set(listOf(list).map(textOf))].filter(Boolean);
