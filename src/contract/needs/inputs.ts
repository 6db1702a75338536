// An operation's inputs, with what its schemas say of each.
import type { Definitions, Form, Parameter } from "../../records/form.js";
import { isObject } from "../../util/objects.js";
import { partsOf } from "../schema-parts.js";
import { splitWords } from "../words.js";

type Part = Record<string, unknown>;

export interface DocumentedInput {
  name: string;
  in: Parameter["in"] | "body";
  required: boolean;
  /** All the schemas that speak of it. */
  parts: Part[];
}

const ANY = ["allOf", "anyOf", "oneOf"];
const TYPING = ["type", "enum", "const", "properties", "items", "format", "examples", "default"];
const PLACEHOLDER = /^\W*(?:todo|tbd|tba|fixme|x+|n\/a|string|description|no description(?: \w+)?|coming soon)?\W*$/i;
const ID = /^(?:[gs]?id|uuid|guid|slug|key|name|pk|number)$|[a-z]id$/;

/** Whether a description says anything at all. */
export const saysSomething = (text: unknown): boolean =>
  typeof text === "string" && (/(?!\p{ASCII})\p{L}/u.test(text) || !PLACEHOLDER.test(text));

export const isFailure = ({ status }: { status: string }): boolean => /^[45]/.test(status) || status === "default";

export function fieldsOf(schemas: unknown[], definitions: Definitions): DocumentedInput[] {
  const parts = schemas.flatMap((schema) => partsOf(schema, definitions, [...ANY, "items"]));
  const required = new Set(parts.flatMap((part) => (Array.isArray(part.required) ? part.required : [])));
  const fields = new Map<string, Part[]>();
  for (const [name, schema] of parts.flatMap(({ properties }) =>
    isObject(properties) ? Object.entries(properties) : [],
  ))
    fields.set(name, [...(fields.get(name) ?? []), ...partsOf(schema, definitions, ANY)]);
  return [...fields]
    .filter(([, own]) => !own.some(({ readOnly }) => readOnly === true))
    .map(([name, own]) => ({ name, in: "body", required: required.has(name), parts: own }));
}

/** The parameters and body fields of some forms. A body that is one envelope counts as what it holds. */
export function inputsOf(forms: readonly Form[], definitions: Definitions): DocumentedInput[] {
  const parameters = forms
    .flatMap((form) => form.parameters)
    .map(({ name, in: place, required, schema }) => ({
      name,
      in: place,
      required,
      parts: partsOf(schema, definitions, ANY),
    }));
  const top = fieldsOf(
    forms.flatMap(({ bodies }) => bodies.map(({ schema }) => schema)),
    definitions,
  );
  const inner = top.length === 1 ? fieldsOf(top[0]?.parts ?? [], definitions) : [];
  const all = [...parameters, ...(inner.length > 0 ? inner : top)];
  return all.filter((input, at) => all.findIndex((each) => each.name === input.name && each.in === input.in) === at);
}

export const isPathId = ({ name, in: place }: DocumentedInput): boolean =>
  place === "path" && ID.test(splitWords(name).at(-1) ?? "");

/** An input that leaves its sender no choice, or is the id of the one thing that the operation is about. */
export function speaksForItself({ name, parts }: DocumentedInput, all: readonly DocumentedInput[]): boolean {
  const isFixed = parts.some((part) => "const" in part || (Array.isArray(part.enum) && part.enum.length === 1));
  return isFixed || (all.length === 1 && splitWords(name).at(-1) === "id");
}

/** All that stands in a path is text. */
export const isTyped = ({ in: place, parts }: DocumentedInput): boolean =>
  place === "path" || parts.some((part) => TYPING.some((keyword) => keyword in part));

export const hasExample = ({ parts }: DocumentedInput): boolean => parts.some((part) => "examples" in part);

const isDescribed = (parts: Part[], definitions: Definitions): boolean =>
  parts
    .flatMap((part) => [part, ...partsOf(part.items, definitions, ANY)])
    .some(({ description }) => saysSomething(description));

/** An object is explained by its own description, or by those of all its fields. */
export function isExplained({ parts }: DocumentedInput, definitions: Definitions): boolean {
  if (isDescribed(parts, definitions)) return true;
  const fields = fieldsOf(parts, definitions);
  return fields.length > 0 && fields.every((field) => isDescribed(field.parts, definitions));
}

/** Whether a schema tells what a value holds, and not only that it is an object or a list. */
export function isTelling(schema: unknown, definitions: Definitions): boolean {
  return partsOf(schema, definitions, [...ANY, "items", "additionalProperties"]).some(
    (part) =>
      (isObject(part.properties) && Object.keys(part.properties).length > 0) ||
      ["examples", "enum", "title"].some((keyword) => keyword in part) ||
      part.additionalProperties === false ||
      [part.type ?? []].flat().some((type) => !/^(?:object|array|null)$/.test(String(type))),
  );
}

const NAMES =
  /(?:`|\*\*)([\w.$[\]-]{1,80})(?=`|\*\*|=)|^\W{0,6}([\w-]{1,80})(?::| *\|)|\b([A-Z]?[a-z]+(?:_[a-z\d]+|[A-Z][a-z\d]*){1,8})\b/gm;

/** The words that a text uses as names: in code or bold, at the head of an entry or row, or compounded as in no sentence. */
export const namesIn = (text: string): string[] =>
  [...text.matchAll(NAMES)].map(([, marked, entry, compound]) => marked ?? entry ?? compound ?? "");
