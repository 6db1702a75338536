import { isObject } from "../../../util/objects.js";
import { listOf, type Node, nodeOf, textOf } from "./document.js";
import type { Files } from "./files.js";
import { SPEC_LIMITS } from "./limits.js";

/** A schema with its `$ref`, `allOf`, `oneOf` and `anyOf` merged. Its properties are not resolved yet. */
export interface MergedSchema {
  keywords: Node;
  properties: Map<string, unknown>;
  required: Set<string>;
}

/** Follows a description's `$ref`s, only when asked. */
export class Resolver {
  readonly files: Files;
  readonly #shapes = new Map<unknown, MergedSchema>();

  constructor(files: Files) {
    this.files = files;
  }

  /** Undefined where a reference leads to a file that was not read, to nothing or round in a circle. */
  node(value: unknown): Node | undefined {
    let at = value;
    for (let step = 0; step < SPEC_LIMITS.references && isObject(at); step++) {
      if (typeof at.$ref !== "string") return at;
      at = this.files.target(at);
    }
    return undefined;
  }

  shape(schema: unknown, depth = 0): MergedSchema {
    const known = this.#shapes.get(schema);
    if (known) return known;
    const shape: MergedSchema = { keywords: {}, properties: new Map(), required: new Set() };
    if (!isObject(schema) || depth > SPEC_LIMITS.references) return shape;
    // Stored before it is filled, so that a cycle ends here.
    this.#shapes.set(schema, shape);
    for (const part of [this.files.target(schema), ...listOf(schema.allOf)]) merge(shape, this.shape(part, depth + 1));
    const choices = [...listOf(schema.oneOf), ...listOf(schema.anyOf)].map((choice) => this.shape(choice, depth + 1));
    if (choices.length > 0) merge(shape, common(choices.filter(({ keywords }) => keywords.type !== "null")));
    merge(shape, {
      keywords: schema,
      properties: new Map(Object.entries(nodeOf(schema.properties))),
      required: new Set(listOf(schema.required).map(textOf)),
    });
    return shape;
  }
}

function merge(into: MergedSchema, part: MergedSchema): void {
  into.keywords = { ...into.keywords, ...part.keywords };
  for (const [name, schema] of part.properties) into.properties.set(name, schema);
  for (const name of part.required) into.required.add(name);
}

/** Of several alternatives, every field may be sent, but only one that all of them need is required. */
function common(choices: MergedSchema[]): MergedSchema {
  const [first] = choices;
  return {
    keywords: first && choices.length === 1 ? first.keywords : {},
    properties: new Map(choices.flatMap(({ properties }) => [...properties])),
    required: new Set(
      [...(first?.required ?? [])].filter((name) => choices.every(({ required }) => required.has(name))),
    ),
  };
}
