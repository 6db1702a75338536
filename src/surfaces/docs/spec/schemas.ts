import type { Definitions, JsonSchema } from "../../../records/form.js";
import { isObject } from "../../../util/objects.js";
import { count } from "../../../util/text.js";
import { listOf, type Node, nodeOf, textOf } from "./document.js";
import { annotationsOf, assertionsOf, isNullable, isPattern, namesIn } from "./keywords.js";
import { PastSpecLimit, SPEC_LIMITS } from "./limits.js";
import { Names, safeName } from "./names.js";
import type { Resolver } from "./resolver.js";
import { mapSubschemas, referenceTo, subschemasOf } from "./subschemas.js";

/** A converted schema, and whether it reaches a `$ref` that leads nowhere. */
export interface Converted {
  schema: JsonSchema;
  partial: boolean;
}

interface Entry extends Converted {
  name: string;
  users: Set<Entry>;
}

/** These say more of the same value, and not of a part of it. */
const IN_PLACE = ["allOf", "anyOf", "oneOf"];

function markPartial(entry: Entry): void {
  const reached = new Set([entry]);
  for (const each of reached) {
    if (!each.partial) for (const user of each.users) reached.add(user);
    each.partial = true;
  }
}

/** Authors write `oneOf` for alternatives that overlap. Only a choice among required fields is surely exclusive. */
function loosened({ oneOf, ...schema }: Node): Node {
  if (!oneOf) return schema;
  if (listOf(oneOf).every((choice) => Object.keys(nodeOf(choice)).join() === "required")) return { ...schema, oneOf };
  return schema.anyOf ? { ...schema, allOf: [...listOf(schema.allOf), { anyOf: oneOf }] } : { ...schema, anyOf: oneOf };
}

/** An array's `enum` of single values is meant for its items. */
function withItemValues(schema: Node): Node {
  const { enum: values, ...rest } = schema;
  if (![schema.type].flat().includes("array") || !Array.isArray(values) || values.some(Array.isArray)) return schema;
  return { ...rest, items: { enum: values, ...nodeOf(schema.items) } };
}

/** Turns the schemas of any version of OpenAPI into JSON Schema 2020-12, as requests are held to them. */
export class Schemas {
  readonly #resolver: Resolver;
  /** Before 3.1, what stands beside a `$ref` asserts nothing. Fields that are listed there are still no inventions. */
  readonly #ignoresSiblings: boolean;
  readonly #names: Names;
  readonly #defined = new Map<unknown, Map<string, Entry>>();
  readonly #roots = new Map<unknown, Map<string, Entry>>();
  readonly #met = new Set<Node>();
  readonly #waiting: (() => void)[] = [];
  #nodes = 0;

  constructor(resolver: Resolver, version: string, names = new Names()) {
    this.#names = names;
    this.#resolver = resolver;
    this.#ignoresSiblings = /^(?:2|3\.0|3$)/.test(version);
  }

  get definitions(): Definitions {
    const entries = [...this.#defined.values()].flatMap((variants) => [...variants.values()]);
    return Object.fromEntries(entries.map(({ name, schema }) => [name, schema]));
  }

  /** The fields in `optional` are not required, whatever the schema says. */
  convert(schema: unknown, optional: string[] = []): Converted {
    const entry = this.#entry(this.#roots, schema, optional, () => "");
    // A queue, since references may run in longer rows than the stack holds.
    for (let next = this.#waiting.pop(); next; next = this.#waiting.pop()) next();
    return entry;
  }

  #entry(known: Map<unknown, Map<string, Entry>>, schema: unknown, optional: string[], name: () => string): Entry {
    const variants = known.get(schema) ?? new Map<string, Entry>();
    const key = JSON.stringify(optional);
    const found = variants.get(key);
    if (found) return found;
    const entry: Entry = { name: name(), schema: true, partial: false, users: new Set() };
    known.set(schema, variants.set(key, entry));
    this.#waiting.push(() => {
      entry.schema = this.#own(schema, entry, optional);
    });
    return entry;
  }

  #refer(target: unknown, label: string, user: Entry, optional: string[]): Node {
    const { required } = this.#resolver.shape(target);
    const relaxed = optional.filter((name) => required.has(name) && !this.#isReadOnly(target, name));
    const entry = this.#entry(this.#defined, target, relaxed, () => this.#names.take(safeName(label)));
    entry.users.add(user);
    if (entry.partial) markPartial(user);
    return { $ref: referenceTo(entry.name) };
  }

  #isReadOnly(schema: unknown, name: string): boolean {
    return this.#resolver.shape(this.#resolver.shape(schema).properties.get(name)).keywords.readOnly === true;
  }

  #reference(schema: Node, user: Entry, optional: string[]): Node {
    if (typeof schema.$ref !== "string") return {};
    const target = this.#resolver.files.target(schema);
    if (typeof target === "boolean" || this.#resolver.node(target)) {
      const label = schema.$ref.split(/[/#]/).findLast(Boolean) ?? "";
      return this.#refer(target, label.replace(/\.(?:json|ya?ml)$/, ""), user, optional);
    }
    markPartial(user);
    return {};
  }

  /** A schema that YAML aliases share is written out once more, as a definition, which also ends a cycle. */
  #inner(schema: unknown, user: Entry, optional: string[]): JsonSchema {
    if (!isObject(schema) || subschemasOf(schema).length === 0) return this.#own(schema, user, optional);
    if (this.#met.has(schema)) return this.#refer(schema, textOf(schema.title) || "Shared", user, optional);
    this.#met.add(schema);
    return this.#own(schema, user, optional);
  }

  #own(schema: unknown, user: Entry, given: string[]): JsonSchema {
    if (!isObject(schema)) return schema === false ? false : {};
    this.#nodes += 1 + listOf(schema.enum).length + listOf(schema.required).length;
    if (this.#nodes > SPEC_LIMITS.nodes) {
      throw new PastSpecLimit(`expands past the limit of ${count(SPEC_LIMITS.nodes, "schema")}`);
    }
    const readOnly = [...this.#resolver.shape(schema).required].filter((name) => this.#isReadOnly(schema, name));
    const optional = [...new Set([...given, ...readOnly])];
    const own: Node =
      typeof schema.$ref === "string" && this.#ignoresSiblings ? { properties: schema.properties } : schema;
    const required = namesIn(own.required).filter((name) => !optional.includes(name));
    const inner = mapSubschemas(own, (each, keyword) =>
      this.#inner(each, user, IN_PLACE.includes(keyword) ? optional : []),
    );
    // A name that an unreadable pattern would allow must not count as an additional one.
    if (!Object.keys(nodeOf(inner.patternProperties)).every(isPattern)) {
      Object.assign(inner, { patternProperties: {}, additionalProperties: true });
    }
    const rules = withItemValues({
      ...this.#reference(schema, user, optional),
      ...assertionsOf(own),
      ...(required.length > 0 && { required }),
      ...loosened(inner),
    });
    const isComposed = ["$ref", ...IN_PLACE].some((keyword) => keyword in rules);
    return {
      ...(isNullable(schema) && isComposed ? { anyOf: [rules, { type: "null" }] } : rules),
      ...annotationsOf(schema),
    };
  }
}
