import { excerpt } from "../../../util/text.js";
import { listOf, type Node, textOf } from "./document.js";
import type { Resolver } from "./resolver.js";

const MOST_VALUES = 12;
const MOST_NESTED = 8;

/** A name or value in backticks, on one line. */
export function code(value: unknown): string {
  return `\`${textOf(value).replace(/\s+/g, " ").replaceAll("`", "'").trim()}\``;
}

/** `: ` and a description on one line, or nothing. */
export function note(description: unknown, length = 500): string {
  const line = excerpt(textOf(description).slice(0, 4 * length), length);
  return line && `: ${line}`;
}

function typeOf({ type }: Node): string {
  const types = (Array.isArray(type) ? type : [type]).map(textOf);
  return types.filter((each) => /^(?:string|number|integer|boolean|array|object|file)$/.test(each)).join(" or ");
}

function bounds(keywords: Node): string[] {
  const values = listOf(keywords.enum).filter((value) => textOf(value) !== "");
  return [
    ...["default", "minimum", "maximum"].flatMap((key) =>
      textOf(keywords[key]) ? `${key} ${code(keywords[key])}` : [],
    ),
    ...(values.length > 0 && values.length <= MOST_VALUES ? [`one of ${values.map(code).join(" ")}`] : []),
  ];
}

export interface Field {
  name: string;
  place: string;
  required: boolean;
  keywords: Node;
}

export function fieldLine({ name, place, required, keywords }: Field): string {
  const example = textOf(keywords.example ?? listOf(keywords.examples)[0]);
  const isError = place === "error";
  const traits = [
    isError ? "" : place,
    typeOf(keywords),
    required ? "required" : "",
    ...bounds(keywords),
    isError && example ? `example ${code(excerpt(example, 80))}` : "",
  ].filter(Boolean);
  return `- ${isError ? "Error field " : ""}${code(name)}${traits.length > 0 ? ` (${traits.join(", ")})` : ""}${note(keywords.description)}`;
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
      place,
      required: false,
      keywords: resolver.shape(each).keywords,
    }));
    return nested.length > 0 ? nested : [{ name, place, required: false, keywords }];
  });
}
