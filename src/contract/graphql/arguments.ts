import type { DefinitionNode, InputValueDefinitionNode, TypeNode } from "graphql";
import { valueFromASTUntyped } from "graphql/utilities/valueFromASTUntyped.js";
import type { Definitions } from "../../records/form.js";
import { groupBy } from "../../util/collections.js";

type Schema = Record<string, unknown>;

const SCALARS = new Map([
  ["Int", ["integer"]],
  ["Float", ["number"]],
  ["String", ["string"]],
  ["Boolean", ["boolean"]],
  ["ID", ["string", "integer"]],
]);

/** Apart from the names that OpenAPI descriptions define. */
const definitionName = (type: string): string => `graphql.${type}`;

export const isRequired = ({ type, defaultValue }: Pick<InputValueDefinitionNode, "type" | "defaultValue">): boolean =>
  type.kind === "NonNullType" && !defaultValue;

/** A schema's input objects and enums, and the arguments that use them, as JSON Schema. */
export class InputTypes {
  readonly #parts: Map<string, Extract<DefinitionNode, { kind: `${"InputObject" | "Enum"}Type${string}` }>[]>;

  constructor(definitions: readonly DefinitionNode[]) {
    const inputs = definitions.filter(
      (each) =>
        each.kind === "InputObjectTypeDefinition" ||
        each.kind === "InputObjectTypeExtension" ||
        each.kind === "EnumTypeDefinition" ||
        each.kind === "EnumTypeExtension",
    );
    this.#parts = groupBy(inputs, ({ name }) => name.value);
  }

  #schemaOf(type: TypeNode, mayBeNull = true): Schema {
    if (type.kind === "NonNullType") return this.#schemaOf(type.type, false);
    const nothing = mayBeNull ? [{ type: "null" }] : [];
    if (type.kind === "ListType") {
      // GraphQL takes a lone value for a list of one.
      const list = { type: "array", items: this.#schemaOf(type.type) };
      let item = type.type;
      while (item.kind !== "NamedType") item = item.type;
      return { anyOf: [list, this.#schemaOf(item, false), ...nothing] };
    }
    const scalar = SCALARS.get(type.name.value);
    if (scalar) {
      const types = mayBeNull ? [...scalar, "null"] : scalar;
      return { type: types.length === 1 ? types[0] : types };
    }
    // A custom scalar takes anything.
    if (!this.#parts.has(type.name.value)) return {};
    const reference = { $ref: `#/$defs/${definitionName(type.name.value)}` };
    return mayBeNull ? { anyOf: [reference, ...nothing] } : reference;
  }

  /** A field's arguments, or an input object's fields. */
  objectOf(values: readonly InputValueDefinitionNode[]): Schema {
    const properties = values.map(({ name, type, description, defaultValue, directives }) => [
      name.value,
      {
        ...this.#schemaOf(type),
        ...(description && { description: description.value }),
        ...(defaultValue && { default: JSON.parse(JSON.stringify(valueFromASTUntyped(defaultValue))) }),
        ...(directives?.some((each) => each.name.value === "deprecated") && { deprecated: true }),
      },
    ]);
    const required = [...new Set(values.filter(isRequired).map(({ name }) => name.value))];
    return { type: "object", properties: Object.fromEntries(properties), ...(required.length > 0 && { required }) };
  }

  definitions(): Definitions {
    const entries = [...this.#parts].map(([name, parts]) => {
      const values = new Set(parts.flatMap((part) => ("values" in part && part.values) || []).map((v) => v.name.value));
      const fields = parts.flatMap((part) => ("fields" in part && part.fields) || []);
      const isOneOf = parts.some(({ directives }) => directives?.some((each) => each.name.value === "oneOf"));
      const [description] = parts.flatMap((part) => ("description" in part && part.description?.value) || []);
      const schema =
        values.size > 0
          ? { type: "string", enum: [...values] }
          : {
              ...this.objectOf(fields),
              additionalProperties: false,
              ...(isOneOf && { minProperties: 1, maxProperties: 1 }),
            };
      return [definitionName(name), { ...schema, ...(description && { description }) }];
    });
    return Object.fromEntries(entries);
  }
}
