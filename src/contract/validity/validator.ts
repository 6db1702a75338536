import { createRequire } from "node:module";
import type { SchemaValidateFunction } from "ajv";
import type { Ajv2020, ErrorObject, ValidateFunction } from "ajv/dist/2020.js";
import { excerpt } from "../../util/text.js";
import { isPlaceholder, isShortened, isSurePlaceholder, UNSEEN } from "../request/placeholder.js";
import { BOUNDS, mapValues, type Node, nameOf, type Schema, type Schemas } from "./schema.js";
import { Shape } from "./shape.js";

/** What is wrong with a value: `path` leads to the field, and `problem` ends a sentence about it. */
export interface Breach {
  path: string[];
  problem: string;
  /** Set where a field is lacking, or a value is none of those allowed. A server may forgive the rest. */
  isGrave?: boolean;
}

const STANDS_IN = {
  scalar: isPlaceholder,
  choice: isSurePlaceholder,
  longer: isShortened,
  structure: (value: unknown) => value === UNSEEN,
};
const MOST_COMPILED = 2000;

let ajv: Ajv2020 | undefined;
const compiled = new Map<string, ValidateFunction>();

/** One run of a value against a schema. Each definition is compiled when the value first reaches it. */
class Run {
  readonly #validators = new Map<Schema, ValidateFunction>();

  constructor(readonly definitions: Schemas) {}

  errorsOf(value: unknown, schema: Schema): ErrorObject[] {
    const validate = this.#validators.get(schema) ?? compile(runnable(schema, this.definitions));
    this.#validators.set(schema, validate);
    return validate.call(this, value) ? [] : (validate.errors ?? []);
  }
}

/** In place of `$ref`, under which ajv would compile every definition that a schema leads to, and there may be hundreds. */
const refers: SchemaValidateFunction = function (this: Run, reference: string, value: unknown, _parent, context) {
  const name = nameOf(reference, this.definitions);
  if (name === undefined) throw new Error(`The reference ${reference} leads nowhere.`);
  const errors = this.errorsOf(value, this.definitions[name] as Schema);
  refers.errors = errors.map((error) => ({ ...error, instancePath: `${context?.instancePath}${error.instancePath}` }));
  return errors.length === 0;
};

/** Loaded on first use, since most commands judge no request. It never sees a `$ref`, so it opens nothing. */
function newAjv(): Ajv2020 {
  const { Ajv2020: Ajv } = createRequire(import.meta.url)("ajv/dist/2020.js") as { Ajv2020: typeof Ajv2020 };
  const options = { strict: false, allErrors: true, ownProperties: true, meta: false, validateSchema: false };
  const standsIn = (kind: keyof typeof STANDS_IN, value: unknown): boolean => STANDS_IN[kind](value);
  return new Ajv({ ...options, logger: false, passContext: true, code: { optimize: false } })
    .addKeyword({ keyword: "standsIn", errors: false, validate: standsIn })
    .addKeyword({ keyword: "refers", validate: refers });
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
  const choices = choicesOf(schema);
  const isStructure = schema.type && [schema.type].flat().every((type) => /^(?:object|array|null)$/.test(type));
  const bounds = Object.entries(schema).filter(([keyword]) => BOUNDS.includes(keyword));
  const { minLength, ...limits } = Object.fromEntries(bounds);
  const length = minLength && { if: { standsIn: "longer" }, else: { minLength } };
  const demands = { type: schema.type, enum: choices, ...limits, ...length };
  const standsIn = isStructure ? "structure" : choices ? "choice" : "scalar";
  const conditions = [
    ...(schema.type || choices || bounds.length > 0 ? [{ if: { standsIn }, else: demands }] : []),
    ...(schema.not ? [{ if: { standsIn: "choice" }, else: { not: schema.not } }] : []),
    ...(schema.allOf ?? []).map((part) => runnable(part, definitions, shape)),
  ];
  return {
    refers: schema.$ref,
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

function compile(schema: unknown): ValidateFunction {
  const text = JSON.stringify(schema);
  if (!ajv || compiled.size >= MOST_COMPILED) {
    compiled.clear();
    ajv = newAjv();
  }
  const validate = compiled.get(text) ?? ajv.compile(JSON.parse(text));
  compiled.set(text, validate);
  return validate;
}

const KINDS: Record<string, string> = { integer: "an integer", array: "a list", object: "an object", null: "null" };
const COMPARISONS: Record<string, string> = { "<=": "at most", ">=": "at least", "<": "below", ">": "above" };

function breachOf({ instancePath, keyword, params, message }: ErrorObject): Breach {
  const path = instancePath
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  if (params.missingProperty !== undefined)
    return { path: [...path, params.missingProperty], problem: "is missing", isGrave: true };
  if (params.comparison)
    return { path, problem: `must be ${COMPARISONS[params.comparison]} ${params.limit}`, isGrave: true };
  if (keyword === "type") {
    const kinds = [params.type].flat().map((type: string) => KINDS[type] ?? `a ${type}`);
    return { path, problem: `must be ${kinds.join(" or ")}` };
  }
  if (keyword === "enum") {
    const choices = (params.allowedValues as unknown[]).map((each) => JSON.stringify(each)).join(", ");
    return {
      path,
      problem: `must be ${params.allowedValues.length > 1 ? "one of " : ""}${excerpt(choices, 120)}`,
      isGrave: true,
    };
  }
  return { path, problem: params.limit === undefined ? "is not allowed" : String(message).replace("NOT", "not") };
}

/** How a value breaks a bare schema, the deepest breach first. Undefined where the schema cannot be run. */
export function breachesOf(value: unknown, schema: Schema, definitions: Schemas): Breach[] | undefined {
  try {
    const errors = new Run(definitions).errorsOf(value, schema);
    const breaches = errors.filter(({ keyword }) => keyword !== "if" && keyword !== "anyOf").map(breachOf);
    return breaches.sort((a, b) => b.path.length - a.path.length);
  } catch {
    // Ajv refused the schema, or a reference leads nowhere or only to itself.
    return undefined;
  }
}
