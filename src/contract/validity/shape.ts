import { type Node, nameOf, own, type Schema, type Schemas } from "./schema.js";

/** All that some schemas say of one value, through references and across alternatives. */
export class Shape {
  readonly nodes: Node[];

  /** Without `alternatives`, only what holds whichever alternative is taken. */
  constructor(
    schemas: (Schema | undefined)[],
    readonly definitions: Schemas,
    alternatives = true,
  ) {
    const nodes = new Set(schemas);
    for (const node of nodes) {
      if (typeof node !== "object") continue;
      const name = node.$ref && nameOf(node.$ref, definitions);
      const others = alternatives ? [...(node.anyOf ?? []), node.then, node.else] : [];
      for (const next of [name ? definitions[name] : undefined, ...(node.allOf ?? []), ...others]) nodes.add(next);
    }
    this.nodes = [...nodes].filter((node) => typeof node === "object");
  }

  has(type: string): boolean {
    return this.nodes.some((node) => {
      const implied = node.properties ? "object" : node.items || node.prefixItems ? "array" : [];
      return [node.type ?? implied].flat().includes(type);
    });
  }

  get hasScalar(): boolean {
    return ["string", "number", "integer", "boolean"].some((type) => this.has(type));
  }

  get choices(): unknown[] {
    return this.nodes.flatMap((node) => ("const" in node ? [node.const] : (node.enum ?? [])));
  }

  get names(): string[] {
    return [
      ...new Set(this.nodes.flatMap(({ properties = {}, required = [] }) => [...Object.keys(properties), ...required])),
    ];
  }

  /** Whether it takes fields of any name. */
  get isOpen(): boolean {
    return this.names.length === 0 || this.nodes.some(({ additionalProperties }) => additionalProperties);
  }

  get isReadOnly(): boolean {
    return this.nodes.some(({ readOnly }) => readOnly);
  }

  fieldSchemas(name: string): Schema[] {
    const named = this.nodes.flatMap(({ properties }) => own(properties, name) ?? []);
    return named.length > 0 ? named : this.nodes.flatMap(({ additionalProperties }) => additionalProperties ?? []);
  }

  itemSchemas(at: number): Schema[] {
    return this.nodes.flatMap(({ prefixItems, items }) => prefixItems?.[at] ?? items ?? []);
  }

  field(name: string): Shape {
    return new Shape(this.fieldSchemas(name), this.definitions);
  }

  item(at: number): Shape {
    return new Shape(this.itemSchemas(at), this.definitions);
  }
}
