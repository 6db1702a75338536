import type { Definitions, Form } from "../records/form.js";
import { isObject } from "../util/objects.js";
import type { ProseOperation } from "./rules/prose/read.js";
import { partsOf } from "./schema-parts.js";

/** What one account of an operation says must be sent. Headers are left out, since prose often states them once for all. */
export interface Demands {
  /** `isLoose`: it has a default, so another account may well call it optional. */
  required: { name: string; in: string; isLoose?: boolean }[];
  /** Whether the account says that a request can do without this name. */
  spares: (name: string, place: string) => boolean;
}

const bare = (name: string): string => name.replace(/\[\]$/, "").toLowerCase();
const hasDefault = (schema: unknown): boolean => isObject(schema) && schema.default !== undefined;

export function specDemands({ parameters, bodies }: Form, definitions: Definitions): Demands {
  const requiredBy = (keywords: string[]): string[][] =>
    bodies.map(({ schema }) =>
      partsOf(schema, definitions, keywords).flatMap(({ required, properties }) =>
        (Array.isArray(required) ? required.map(String) : []).filter(
          (name) => keywords.length > 1 || !(isObject(properties) && hasDefault(properties[name])),
        ),
      ),
    );
  const [first = [], ...others] = requiredBy(["allOf"]);
  const always = new Set(first.filter((name) => others.every((names) => names.includes(name))));
  const sometimes = requiredBy(["allOf", "anyOf", "oneOf", "items"]).flat();
  const sent = parameters.filter((parameter) => parameter.required);
  return {
    required: [
      ...sent.map(({ name, in: place, schema }) => ({ name, in: place, isLoose: hasDefault(schema) })),
      ...sometimes.map((name) => ({ name, in: "body", isLoose: !always.has(name) })),
    ],
    spares: () => true,
  };
}

export function proseDemands({ inputs, shown }: ProseOperation): Demands {
  return {
    required: inputs.filter(({ required }) => required),
    spares: (name, place) =>
      (place === "query" && shown !== undefined && !shown.some((each) => each === bare(name))) ||
      inputs.some((input) => input.required === false && bare(input.name) === bare(name)),
  };
}

function unmet(one: Demands, other: Demands): string | undefined {
  return one.required.find(({ name, in: place, isLoose }) => {
    if (isLoose || (place !== "query" && place !== "body")) return false;
    const same = other.required.filter((each) => bare(each.name) === bare(name));
    return same.length > 0 ? same.every((each) => each.in !== place && each.in !== "path") : other.spares(name, place);
  })?.name;
}

/** A parameter that one account requires and the other calls optional, puts elsewhere or, being a spec, does not know. */
export const disputeOf = (one: Demands, other: Demands): string | undefined => unmet(one, other) ?? unmet(other, one);

/** Whether the prose describes or sends an input that a spec's form does not list. */
export function namesMore({ inputs, shown = [] }: ProseOperation, form: Form, definitions: Definitions): boolean {
  const fields = form.bodies
    .flatMap(({ schema }) => partsOf(schema, definitions, ["allOf", "anyOf", "oneOf", "items"]))
    .flatMap(({ properties }) => (isObject(properties) ? Object.keys(properties) : []));
  const listed = new Set([...form.parameters.map(({ name }) => name), ...fields].map(bare));
  const described = inputs.filter((input) => input.in === "query" || input.in === "body").map(({ name }) => name);
  // Of what examples send, nested fields have dots, and headers are no part of either list.
  const sent = shown.filter((name) => /^\w+$/.test(name) && name !== "authorization" && name !== "cookie");
  return [...described, ...sent].some((name) => !listed.has(bare(name)));
}
