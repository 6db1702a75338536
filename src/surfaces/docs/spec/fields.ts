import type { Span } from "../../../util/span.js";
import { excerpt } from "../../../util/text.js";
import { listOf, type Node, textOf } from "./document.js";
import type { Resolver } from "./resolver.js";
import type { SpecField } from "./structure.js";

const MOST_VALUES = 12;
const MOST_NESTED = 8;
const LONGEST_NOTE = 2000;

/** A name or value in backticks, on one line. */
export function code(value: unknown): string {
  return `\`${textOf(value).replace(/\s+/g, " ").replaceAll("`", "'").trim()}\``;
}

/** `: ` and a description on one line, or nothing. */
export function note(description: unknown, length = LONGEST_NOTE): string {
  const line = excerpt(textOf(description).slice(0, 4 * length), length);
  return line && `: ${line}`;
}

export const either = (values: unknown[]): string => values.map(code).join(" or ");

/** `LABEL (TRAITS): DESCRIPTION` */
export function item(label: string, traits: string[], description: unknown, length?: number): string {
  const said = traits.filter(Boolean).join(", ");
  return `${label}${said && ` (${said})`}${note(description, length)}`;
}

function typeOf({ type }: Node): string {
  const types = (Array.isArray(type) ? type : [type]).map(textOf);
  return types.filter((each) => /^(?:string|number|integer|boolean|array|object|file)$/.test(each)).join(" or ");
}

export interface Field {
  name: string;
  keywords: Node;
}

export function fieldOf(
  { name, keywords }: Field,
  place: SpecField["in"],
  required: boolean,
): Omit<SpecField, keyof Span> {
  return {
    name,
    in: place,
    type: typeOf(keywords),
    required,
    default: textOf(keywords.default) || undefined,
    maximum: textOf(keywords.maximum) || undefined,
    example: excerpt(textOf(keywords.example ?? listOf(keywords.examples)[0]), 80) || undefined,
    description: note(keywords.description).slice(2),
  };
}

export function errorLine(field: Field): string {
  const { name, type, example, description } = fieldOf(field, "error", false);
  const values = listOf(field.keywords.enum).filter((value) => textOf(value) !== "");
  const traits = [
    type,
    values.length > 0 && values.length <= MOST_VALUES ? `one of ${values.map(code).join(" ")}` : "",
    example ? `example ${code(example)}` : "",
  ];
  return item(`- Error field ${code(name)}`, traits, description);
}

/** A response's fields, and those one level down as `error.message` or `errors[].message`. */
export function responseFields(resolver: Resolver, schema: unknown, place: "error" | "result"): Field[] {
  return [...resolver.shape(schema).properties].flatMap(([name, property]) => {
    const { keywords, properties } = resolver.shape(property);
    const [stem, inner] = keywords.items
      ? [`${name}[]`, resolver.shape(keywords.items).properties]
      : [name, properties];
    // A result's small objects tell of paging; its large ones are the resource itself.
    const isShown = place === "error" || (!keywords.items && inner.size <= MOST_NESTED);
    const nested = (isShown ? [...inner].slice(0, MOST_NESTED) : []).map(([child, each]) => ({
      name: `${stem}.${child}`,
      keywords: resolver.shape(each).keywords,
    }));
    return nested.length > 0 ? nested : [{ name, keywords }];
  });
}
