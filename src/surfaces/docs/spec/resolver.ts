import { isNode, listOf, type Node, nodeOf, textOf } from "./document.js";
import { SPEC_LIMITS } from "./limits.js";

/** A schema with its `$ref`, `allOf`, `oneOf` and `anyOf` merged. Its properties are not resolved yet. */
export interface Shape {
  keywords: Node;
  properties: Map<string, unknown>;
  required: Set<string>;
  /** Part of it lies in another file, or nowhere. */
  partial: boolean;
}

function decode(token: string): string {
  try {
    return decodeURIComponent(token);
  } catch {
    return token;
  }
}

/** Follows `$ref`s within one description, only when asked. Other files are never fetched. */
export class Resolver {
  readonly #root: Node;
  readonly #shapes = new Map<unknown, Shape>();

  constructor(root: Node) {
    this.#root = root;
  }

  #target(reference: string): unknown {
    if (!reference.startsWith("#/")) return undefined;
    let at: unknown = this.#root;
    for (const token of reference.slice(2).split("/")) {
      const key = decode(token).replaceAll("~1", "/").replaceAll("~0", "~");
      at = typeof at === "object" && at !== null && Object.hasOwn(at, key) ? (at as Node)[key] : undefined;
    }
    return at;
  }

  /** Undefined where a reference leads to another file, to nothing or round in a circle. */
  node(value: unknown): Node | undefined {
    let at = value;
    for (let step = 0; step < SPEC_LIMITS.references && isNode(at); step++) {
      if (typeof at.$ref !== "string") return at;
      at = this.#target(at.$ref);
    }
    return undefined;
  }

  shape(schema: unknown, depth = 0): Shape {
    const known = this.#shapes.get(schema);
    if (known) return known;
    const shape: Shape = { keywords: {}, properties: new Map(), required: new Set(), partial: false };
    if (!isNode(schema)) return shape;
    if (depth > SPEC_LIMITS.references) return { ...shape, partial: true };
    // Stored before it is filled, so that a cycle ends here.
    this.#shapes.set(schema, shape);
    const parts = [...listOf(schema.allOf)];
    if (typeof schema.$ref === "string") {
      const target = this.#target(schema.$ref);
      if (target === undefined) shape.partial = true;
      else parts.unshift(target);
    }
    for (const part of parts) merge(shape, this.shape(part, depth + 1));
    const choices = [...listOf(schema.oneOf), ...listOf(schema.anyOf)].map((choice) => this.shape(choice, depth + 1));
    if (choices.length > 0) merge(shape, common(choices.filter(({ keywords }) => keywords.type !== "null")));
    merge(shape, {
      keywords: schema,
      properties: new Map(Object.entries(nodeOf(schema.properties))),
      required: new Set(listOf(schema.required).map(textOf)),
      partial: false,
    });
    return shape;
  }
}

function merge(into: Shape, part: Shape): void {
  into.keywords = { ...into.keywords, ...part.keywords };
  for (const [name, schema] of part.properties) into.properties.set(name, schema);
  for (const name of part.required) into.required.add(name);
  into.partial ||= part.partial;
}

/** Of several alternatives, every field may be sent, but only one that all of them need is required. */
function common(choices: Shape[]): Shape {
  const [first] = choices;
  return {
    keywords: first && choices.length === 1 ? first.keywords : {},
    properties: new Map(choices.flatMap(({ properties }) => [...properties])),
    required: new Set(
      [...(first?.required ?? [])].filter((name) => choices.every(({ required }) => required.has(name))),
    ),
    partial: choices.some(({ partial }) => partial),
  };
}
