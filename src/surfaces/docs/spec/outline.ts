// A converted schema as a nested list. All that a request can be failed for is shown.
import type { Definitions } from "../../../records/form.js";
import { isObject } from "../../../util/objects.js";
import { excerpt } from "../../../util/text.js";
import { listOf, type Node, nodeOf, textOf } from "./document.js";
import { code, item } from "./fields.js";
import { referredBy, withReferences } from "./subschemas.js";

const BOUNDS = Object.entries({
  minimum: "minimum",
  exclusiveMinimum: "above",
  maximum: "maximum",
  exclusiveMaximum: "below",
  multipleOf: "a multiple of",
  minLength: "least length",
  maxLength: "greatest length",
  minItems: "least items",
  maxItems: "most items",
  minProperties: "least fields",
  maxProperties: "most fields",
  pattern: "pattern",
  const: "always",
});
/** Too rare to have words of their own. */
const RARE = "not if then else contains propertyNames patternProperties dependentRequired dependentSchemas".split(" ");

/** A schema with all that holds of the same value put together. */
export interface Outline {
  keywords: Node;
  parts: Node[];
  /** The definitions that it only names. */
  named: string[];
  choices: { isExclusive: boolean; options: unknown[] }[];
}

export interface Line {
  text: string;
  /** Set on a field that is not nested. */
  field?: { name: string; keywords: Node; required: boolean };
}

const shown = (value: unknown): string => code(textOf(value).trim() || JSON.stringify(value));
const isNull = (schema: unknown): boolean => nodeOf(schema).type === "null";
const allOf = (schemas: unknown[]): unknown => (schemas.length > 1 ? { allOf: schemas } : schemas[0]);
const said = (parts: Node[], keyword: string): unknown[] =>
  parts.flatMap((part) => (keyword in part ? [part[keyword]] : []));

function typeOf({ keywords, parts }: Outline): string {
  const types = [keywords.type].flat().filter((type) => typeof type === "string" && type !== "null");
  return types.join(" or ") || (said(parts, "properties").length > 0 ? "object" : "");
}

export class Outliner {
  /** The definitions that were named, and so need a section. */
  readonly mentioned: string[] = [];
  readonly #definitions: Definitions;
  readonly #named: Set<string>;

  constructor(definitions: Definitions, named: Set<string>) {
    this.#definitions = definitions;
    this.#named = named;
  }

  /** With `whole`, even a named definition is written out. */
  outline(schema: unknown, whole = false): Outline {
    const outline: Outline = { keywords: {}, parts: [], named: [], choices: [] };
    const met = new Set<unknown>();
    const add = (part: unknown, depth: number): void => {
      if (part === false) outline.parts.push({ not: {} });
      if (!isObject(part) || met.has(part)) return;
      met.add(part);
      const name = referredBy(part);
      if (name !== undefined && this.#named.has(name) && !(whole && depth < 4)) outline.named.push(name);
      else if (name !== undefined) add(this.#definitions[name], depth + 1);
      for (const inner of listOf(part.allOf)) add(inner, depth);
      for (const keyword of ["anyOf", "oneOf"]) {
        const options = listOf(part[keyword]).filter((option) => !isNull(option));
        if (options.length === 1) add(options[0], depth);
        else if (options.length > 1) outline.choices.push({ isExclusive: keyword === "oneOf", options });
      }
      outline.parts.push(part);
      Object.assign(outline.keywords, part);
    };
    add(schema, 0);
    return outline;
  }

  #limits({ parts, named }: Outline): string[] {
    for (const name of named) this.mentioned.push(name);
    const rare = parts.flatMap((part) => {
      const rest = Object.entries(part).filter(([keyword]) => RARE.includes(keyword));
      const mention = (name: string): string => {
        this.mentioned.push(name);
        return name;
      };
      return rest.length > 0 ? `fits JSON Schema ${shown(withReferences(Object.fromEntries(rest), mention))}` : [];
    });
    const isClosed = parts.some((part) => part.additionalProperties === false || part.unevaluatedProperties === false);
    return [
      ...new Set([
        ...named.map((name) => `see schema ${code(name)}`),
        ...BOUNDS.flatMap(([keyword, words]) => said(parts, keyword).map((bound) => `${words} ${shown(bound)}`)),
        ...said(parts, "enum").map((values) => `one of ${listOf(values).map(shown).join(" ")}`),
        ...said(parts, "uniqueItems").map(() => "no item twice"),
        ...(isClosed ? ["no other fields"] : []),
        ...rare,
      ]),
    ];
  }

  /** A line for a value, and those for its parts. `before` stands first among its traits, and `after` after its type. */
  lines(label: string, outline: Outline, before: string[] = [], after: string[] = [], isTop = false): Line[] {
    const { keywords, parts } = outline;
    const items = said(parts, "items").filter(isObject);
    const each = items.length > 0 ? this.outline(allOf(items), isTop && before.length === 0) : undefined;
    // A list of lists needs a line for its items; any other list speaks for them.
    const flat = each && said(each.parts, "items").length === 0 ? each : undefined;
    const [example] = listOf(keywords.examples);
    const traits = [
      ...before,
      flat && typeOf(flat) ? `array of ${typeOf(flat)}` : typeOf(outline),
      ...after,
      keywords.deprecated === true ? "deprecated" : "",
      keywords.format ? `format ${code(keywords.format)}` : "",
      keywords.default === undefined || keywords.default === null ? "" : `default ${shown(keywords.default)}`,
      ...this.#limits(outline),
      ...(flat ? this.#limits(flat).map((limit) => `each item: ${limit}`) : []),
      textOf(example) && !listOf(keywords.enum).map(textOf).includes(textOf(example))
        ? `example ${code(excerpt(textOf(example), 120))}`
        : "",
    ];
    const inner = [
      ...said(parts, "prefixItems")
        .flatMap((list) => listOf(list).map((part, at) => this.lines(`- Item ${at + 1}`, this.outline(part))))
        .flat(),
      ...(flat ? this.#inner(flat, false) : each ? this.lines("- Each item", each) : []),
      ...this.#inner(outline, isTop && before.length === 0),
    ];
    const indent = label.startsWith("- ") ? "  " : "";
    return [
      { text: item(label, traits, keywords.description ?? flat?.keywords.description) },
      ...inner.map((line) => (indent ? { text: indent + line.text } : line)),
    ];
  }

  #inner({ parts, choices }: Outline, isBody: boolean): Line[] {
    const required = new Set(said(parts, "required").flatMap(listOf).map(textOf));
    const properties = new Map<string, unknown[]>();
    for (const [name, schema] of said(parts, "properties").flatMap((each) => Object.entries(nodeOf(each)))) {
      properties.set(name, [...(properties.get(name) ?? []), schema]);
    }
    const fields = [...new Set([...properties.keys(), ...required])].flatMap((name): Line[] => {
      const outline = this.outline(allOf(properties.get(name) ?? []));
      const isRequired = required.has(name);
      if (outline.keywords.readOnly === true) return isRequired ? [{ text: `- ${code(name)} (required)` }] : [];
      const lines = this.lines(`- ${code(name)}`, outline, isBody ? ["body"] : [], isRequired ? ["required"] : []);
      const field = { name, keywords: outline.keywords, required: isRequired };
      return lines.map((line, at) => (at === 0 && isBody ? { ...line, field } : line));
    });
    const others = [...said(parts, "additionalProperties"), ...said(parts, "unevaluatedProperties")].filter(Boolean);
    const options = choices.flatMap(({ isExclusive, options: all }) =>
      all.flatMap((option, at) =>
        this.lines(`- ${at > 0 ? "Or" : "Either"}${isExclusive ? " only" : ""}`, this.outline(option)),
      ),
    );
    return [
      ...fields,
      ...(others.length > 0 ? this.lines("- Any other field", this.outline(allOf(others))) : []),
      ...options,
    ];
  }
}
