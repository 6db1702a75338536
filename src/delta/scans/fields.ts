// What differs between the parameters and fields of two readings of one operation.
import type { Contract, Operation } from "../../records/contract.js";
import type { Definitions } from "../../records/form.js";
import { choicesOf, type InputShape, shapeOfSchema } from "../../tasks/inputs/shape.js";
import { groupBy } from "../../util/collections.js";
import { canonicalJson } from "../../util/hash.js";
import { type Both, both, SIDES } from "./docs.js";
import type { ContractChange } from "./types.js";

/** Its `explanation` is the earlier description, where that is what it lost. */
export interface FieldChange extends Pick<ContractChange, "change" | "lost" | "detail"> {
  in: string;
  name: string;
  explanation?: string;
  /** A request or an answer that was right may be wrong now. */
  binds: boolean;
}

interface Field {
  in: string;
  name: string;
  required: boolean;
  schema: unknown;
}

const DEEPEST = 5;
const LIMITS = ["default", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "format", "pattern"];

function rulesOf({ required, in: place }: Field, shape: InputShape): Record<string, string | undefined> {
  const text = (value: unknown): string | undefined => (value === undefined ? undefined : canonicalJson(value));
  return {
    place,
    type: shape.isUnion ? "several" : shape.type,
    required: required ? "yes" : "no",
    values: choicesOf(shape).map(canonicalJson).sort().join(", ") || undefined,
    ...Object.fromEntries(LIMITS.map((limit) => [limit, text(shape.keywords[limit])])),
  };
}

/** A list has the fields of its items. Those of a union are unknown, since its branches may only have been regrouped. */
function fieldsIn(owner: Pick<Field, "in" | "name" | "schema">, definitions: Definitions): Field[] | undefined {
  const outer = shapeOfSchema(owner.schema, definitions);
  const shape = outer.type === "array" ? shapeOfSchema(outer.keywords.items, definitions) : outer;
  if (shape.isUnion) return undefined;
  return [...shape.properties].map(([name, schema]) => ({
    in: owner.in,
    name: owner.name ? `${owner.name}.${name}` : name,
    required: shape.required.has(name),
    schema,
  }));
}

class Walk {
  readonly changes: FieldChange[] = [];
  readonly #definitions: Both<Definitions>;
  /** A schema that several fields share, or that holds itself, is entered once. */
  readonly #entered = new Set<string>();

  constructor(definitions: Both<Definitions>) {
    this.#definitions = definitions;
  }

  #note({ in: place, name }: Field, change: FieldChange["change"], detail: string, rest: Partial<FieldChange>): void {
    this.changes.push({ in: place, name, change, detail, lost: false, binds: false, ...rest });
  }

  #compare(field: Both<Field>, depth: number): void {
    const shape = both((side) => shapeOfSchema(field[side].schema, this.#definitions[side]));
    const rules = both((side) => rulesOf(field[side], shape[side]));
    const moved = Object.keys(rules.after).filter((rule) => rules.before[rule] !== rules.after[rule]);
    const [was, is] = [shape.before.description.trim(), shape.after.description.trim()];
    const lost = was !== "" && is === "" && !shape.after.isUnion;
    const explained = lost
      ? "Its description is gone."
      : was
        ? "Its description was reworded."
        : "It gained a description.";
    const parts = [
      ...(field.before.name === field.after.name ? [] : [`It takes the place of ${field.before.name}.`]),
      ...moved.map((rule) => `${rule}: ${rules.before[rule] ?? "not given"} → ${rules.after[rule] ?? "not given"}.`),
      ...(lost || (is !== "" && was !== is) ? [explained] : []),
    ];
    const binds = field.before.name !== field.after.name || moved.some((rule) => rules.after[rule] !== undefined);
    if (parts.length > 0) this.#note(field.after, "changed", parts.join(" "), { lost, binds, explanation: was });
    const schemas = JSON.stringify([field.after.in, field.before.schema, field.after.schema]);
    if (depth >= DEEPEST || this.#entered.has(schemas)) return;
    this.#entered.add(schemas);
    const inner = both((side) => fieldsIn({ ...field[side], name: field.after.name }, this.#definitions[side]));
    if (inner.before && inner.after) this.among({ before: inner.before, after: inner.after }, depth + 1);
  }

  /** Fields are paired by place and name, by name, by description, and last as the only two of their kind. */
  among(fields: Both<Field[]>, depth = 0): void {
    const rest = both((side) => new Set(fields[side]));
    const described = (field: Field, side: keyof Both<Field>): string =>
      shapeOfSchema(field.schema, this.#definitions[side]).description;
    const keys: ((field: Field, side: keyof Both<Field>) => string)[] = [
      (field) => `${field.in} ${field.in === "header" ? field.name.toLowerCase() : field.name}`,
      (field) => field.name,
      described,
      (field, side) => `${field.in} ${field.required} ${shapeOfSchema(field.schema, this.#definitions[side]).type}`,
    ];
    for (const keyOf of keys) {
      for (const pair of pairedBy(rest, keyOf)) this.#compare(pair, depth);
    }
    for (const field of rest.before) {
      // A path's parameters go with the path.
      this.#note(field, "removed", "The docs no longer give it.", {
        lost: field.in !== "path",
        explanation: described(field, "before"),
      });
    }
    for (const field of rest.after) {
      this.#note(field, "added", field.required ? "It is required." : "It is optional.", { binds: field.required });
    }
  }
}

/** Takes from both sets the items that alone have some key on each side. An empty key pairs nothing. */
export function pairedBy<T>(rest: Both<Set<T>>, keyOf: (item: T, side: keyof Both<T>) => string): Both<T>[] {
  const groups = both((side) => groupBy(rest[side], (item) => keyOf(item, side)));
  return [...groups.before].flatMap(([key, [before, second]]) => {
    const [after, other] = groups.after.get(key) ?? [];
    if (!key || !before || !after || second || other) return [];
    rest.before.delete(before);
    rest.after.delete(after);
    return { before, after };
  });
}

/** A spec's forms where there are any, since what prose adds to them depends on who read it. */
export function formsOf({ forms }: Operation): Operation["forms"] {
  const specified = forms.filter(({ source }) => source === "spec");
  return specified.length > 0 ? specified : forms;
}

const once = (fields: Field[]): Field[] =>
  [...groupBy(fields, (field) => `${field.in} ${field.name}`).values()].map(([first]) => first as Field);

/** Whether a response shows anything of its body. */
export const hasBody = ({ schema }: Operation["responses"][number]): boolean =>
  typeof schema === "object" && Object.keys(schema).length > 0;

export function fieldChanges(operation: Both<Operation>, contract: Both<Contract>): FieldChange[] {
  const definitions = both((side) => contract[side].definitions);
  const walk = new Walk(definitions);
  const bodies = both((side) =>
    formsOf(operation[side])
      .flatMap((form) => form.bodies)
      .map(({ schema }) => fieldsIn({ in: "body", name: "", schema }, definitions[side])),
  );
  const isKnown = SIDES.every((side) => !bodies[side].includes(undefined));
  walk.among(
    both((side) =>
      once([
        ...formsOf(operation[side]).flatMap((form) => form.parameters),
        ...(isKnown ? bodies[side].flatMap((fields) => fields ?? []) : []),
      ]),
    ),
  );
  for (const before of operation.before.responses.filter(hasBody)) {
    const after = operation.after.responses.find((each) => each.status === before.status && hasBody(each));
    const fields = both((side) =>
      fieldsIn(
        { in: `response ${before.status}`, name: "", schema: { before, after }[side]?.schema },
        definitions[side],
      ),
    );
    if (after && fields.before && fields.after) walk.among({ before: fields.before, after: fields.after });
  }
  return walk.changes;
}
