import { createRequire } from "node:module";
import type { Ajv2020, ErrorObject, ValidateFunction } from "ajv/dist/2020.js";
import { excerpt } from "../../util/text.js";
import { isPlaceholder, isSurePlaceholder, UNSEEN } from "../request/placeholder.js";
import { BOUNDS, mapValues, type Node, nameOf, reachable, type Schema, type Schemas } from "./schema.js";
import { Shape } from "./shape.js";

/** What is wrong with a value: `path` leads to the field, and `problem` ends a sentence about it. */
export interface Breach {
  path: string[];
  problem: string;
}

const STANDS_IN = { scalar: isPlaceholder, choice: isSurePlaceholder, structure: (value: unknown) => value === UNSEEN };
const MOST_COMPILED = 2000;

let ajv: Ajv2020 | undefined;
const compiled = new Map<string, ValidateFunction | null>();

/** Loaded on first use, since most commands judge no request. It has no loader, so it can follow no reference out. */
function newAjv(): Ajv2020 {
  const { Ajv2020: Ajv } = createRequire(import.meta.url)("ajv/dist/2020.js") as { Ajv2020: typeof Ajv2020 };
  const options = { strict: false, allErrors: true, ownProperties: true, meta: false, validateSchema: false };
  return new Ajv({ ...options, logger: false, inlineRefs: false, code: { optimize: false } }).addKeyword({
    keyword: "standsIn",
    errors: false,
    validate: (kind: keyof typeof STANDS_IN, value: unknown) => STANDS_IN[kind](value),
  });
}

/** Specs list `1` for a string and `"1"` for a number, leave out null, and put a list's choices on the list. */
export function choicesOf(node: Node): unknown[] | undefined {
  const listed = "const" in node ? [node.const] : node.enum;
  const types = [node.type ?? []].flat();
  if (!listed || (node.type === "array" && !listed.some(Array.isArray))) return undefined;
  const typed = listed.map((choice) => {
    if (typeof choice === "object" || types.length === 0 || types.includes(typeof choice)) return choice;
    if (typeof choice === "number" && types.includes("integer")) return choice;
    if (types.includes("string")) return String(choice);
    return types.includes("boolean") ? String(choice) === "true" : Number(choice);
  });
  return [...new Set([...typed, ...(types.includes("null") ? [null] : [])])];
}

/** The schema that ajv runs: placeholders pass, and a field that only responses hold is not required. */
function runnable(schema: Schema, definitions: Schemas, whole?: Shape): unknown {
  if (typeof schema === "boolean") return schema;
  const within = (child: Schema | undefined): unknown => (child === undefined ? child : runnable(child, definitions));
  const shape = whole ?? new Shape([schema], definitions, false);
  const name = schema.$ref && nameOf(schema.$ref, definitions);
  if (schema.$ref && !name) throw new Error(`The reference ${schema.$ref} leads nowhere.`);
  const choices = choicesOf(schema);
  const isStructure = schema.type && [schema.type].flat().every((type) => /^(?:object|array|null)$/.test(type));
  const bounds = Object.entries(schema).filter(([keyword]) => BOUNDS.includes(keyword));
  const demands = { type: schema.type, enum: choices, ...Object.fromEntries(bounds) };
  const standsIn = isStructure ? "structure" : choices ? "choice" : "scalar";
  const conditions = [
    ...(schema.type || choices || bounds.length > 0 ? [{ if: { standsIn }, else: demands }] : []),
    ...(schema.not ? [{ if: { standsIn: "choice" }, else: { not: schema.not } }] : []),
    ...(schema.allOf ?? []).map((part) => runnable(part, definitions, shape)),
  ];
  return {
    $ref: name ? `#/$defs/d${Object.keys(definitions).indexOf(name)}` : undefined,
    required: schema.required?.filter((field) => !shape.field(field).isReadOnly),
    dependentRequired: schema.dependentRequired,
    properties: schema.properties && mapValues(schema.properties, within),
    additionalProperties: within(schema.additionalProperties),
    items: within(schema.items),
    prefixItems: schema.prefixItems?.map(within),
    allOf: conditions.length > 0 ? conditions : undefined,
    anyOf: schema.anyOf?.map(within),
    if: schema.if,
    // biome-ignore lint/suspicious/noThenProperty: JSON Schema's own keyword, and never a function
    then: within(schema.then),
    else: within(schema.else),
  };
}

function validatorOf(schema: Schema, all: Schemas): ValidateFunction | null {
  const definitions = reachable([schema], all);
  const text = JSON.stringify([schema, definitions]);
  if (!compiled.has(text)) {
    if (!ajv || compiled.size >= MOST_COMPILED) {
      compiled.clear();
      ajv = newAjv();
    }
    try {
      const $defs = Object.values(definitions).map((each, at) => [`d${at}`, runnable(each, definitions)]);
      const root = { allOf: [runnable(schema, definitions)], $defs: Object.fromEntries($defs) };
      compiled.set(text, ajv.compile(JSON.parse(JSON.stringify(root))));
    } catch {
      compiled.set(text, null);
    }
  }
  return compiled.get(text) ?? null;
}

const KINDS: Record<string, string> = { integer: "an integer", array: "a list", object: "an object", null: "null" };
const COMPARISONS: Record<string, string> = { "<=": "at most", ">=": "at least", "<": "below", ">": "above" };

function breachOf({ instancePath, keyword, params, message }: ErrorObject): Breach {
  const path = instancePath
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  if (params.missingProperty !== undefined) return { path: [...path, params.missingProperty], problem: "is missing" };
  if (params.comparison) return { path, problem: `must be ${COMPARISONS[params.comparison]} ${params.limit}` };
  if (keyword === "type") {
    const kinds = [params.type].flat().map((type: string) => KINDS[type] ?? `a ${type}`);
    return { path, problem: `must be ${kinds.join(" or ")}` };
  }
  if (keyword === "enum") {
    const choices = (params.allowedValues as unknown[]).map((each) => JSON.stringify(each)).join(", ");
    return { path, problem: `must be ${params.allowedValues.length > 1 ? "one of " : ""}${excerpt(choices, 120)}` };
  }
  return { path, problem: params.limit === undefined ? "is not allowed" : String(message).replace("NOT", "not") };
}

/** How a value breaks a bare schema, the deepest breach first. Undefined where the schema cannot be run. */
export function breachesOf(value: unknown, schema: Schema, definitions: Schemas): Breach[] | undefined {
  const validate = validatorOf(schema, definitions);
  try {
    if (!validate) return undefined;
    if (validate(value)) return [];
  } catch {
    // A definition that is nothing but a reference to itself never ends.
    return undefined;
  }
  const errors = (validate.errors ?? []).filter(({ keyword }) => keyword !== "if" && keyword !== "anyOf");
  return errors.map(breachOf).sort((a, b) => b.path.length - a.path.length);
}
