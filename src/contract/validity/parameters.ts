import type { Parameter } from "../../records/form.js";
import { parseJson } from "../request/json-text.js";
import { type Pair, pairsOf } from "../request/parsed.js";
import { isSurePlaceholder, UNSEEN } from "../request/placeholder.js";
import type { Shape } from "./shape.js";
import { fill, templateOf } from "./template.js";
import { assembled, formData, stepsAfter, typed } from "./text.js";

/** A parameter as a request gives it. */
export interface Given {
  /** Several where a parameter that is no list comes again. */
  values: unknown[];
  /** The names that it was sent under. */
  keys: string[];
  /** What is wrong with how it is written. */
  problem?: string;
}

const SEPARATORS: Record<string, string> = { spaceDelimited: " ", pipeDelimited: "|", tabDelimited: "\t" };

export const isJson = (mediaType: string): boolean => /[/+]json\s*(?:;|$)/i.test(mediaType);

/** How a list is written: each item under the name, or all in one value. Undefined where the docs do not say. */
export function styleOf({ in: place, style, explode }: Parameter): { repeats: boolean; separator: string } | undefined {
  if (style === undefined && explode === undefined) return undefined;
  const isForm = style === undefined || style === "form" || style === "deepObject";
  const repeats = (place === "query" || place === "cookie") && (explode ?? isForm);
  return { repeats, separator: style === "label" && explode ? "." : (SEPARATORS[style ?? ""] ?? ",") };
}

/** Whether a name is a documented one, which may have holes, as `filter[{field}]` and `files[n]` do. */
export function isKey(key: string, name: string): boolean {
  const template = templateOf(name.replace(/<([^<>]*)>/g, "{$1}").replaceAll("[n]", "[{n}]"), () => "text");
  return key === name || fill(template, key) !== undefined;
}

function documentOf(text: string, mediaType: string, shape: Shape): Omit<Given, "keys"> {
  if (isSurePlaceholder(text)) return { values: [UNSEEN] };
  if (/urlencoded/i.test(mediaType)) return { values: [formData(pairsOf(text), shape)] };
  if (!isJson(mediaType)) return { values: [shape.has("object") || shape.has("array") ? UNSEEN : typed(text, shape)] };
  const value = parseJson(text);
  return value === undefined ? { values: [], problem: "is not valid JSON" } : { values: [value] };
}

/** The whole query as one parameter. */
export function readQuerystring({ mediaType }: Parameter, text: string, decoded: string, shape: Shape): Given {
  const type = mediaType ?? "application/x-www-form-urlencoded";
  return { ...documentOf(/urlencoded/i.test(type) ? text : decoded, type, shape), keys: [] };
}

/** `a,1,b,2` or `a=1,b=2`. */
function listedFields(text: string, separator: string): Record<string, string> | undefined {
  const items = text.split(separator).flatMap((item) => item.split(/=(.*)/s, 2));
  if (items.length % 2 === 1 || /^\s*\{/.test(text)) return undefined;
  return Object.fromEntries(items.flatMap((name, at) => (at % 2 === 0 ? [[name, items[at + 1] ?? ""]] : [])));
}

function withoutMark(text: string, { name, style }: Parameter): string {
  if (style === "label") return text.replace(/^\./, "");
  return style === "matrix"
    ? text.replace(`;${name}=`, "").replace(/^;/, "").replaceAll(`;${name}=`, ",").replaceAll(";", ",")
    : text;
}

/** Reads a parameter from the names and values of one place. `others` are the names of its neighbours. */
export function readParameter(parameter: Parameter, pairs: Pair[], shape: Shape, others: string[]): Given | undefined {
  const { name, mediaType } = parameter;
  const style = styleOf(parameter);
  const [isList, isObject] = [shape.has("array"), shape.has("object")];
  const stem = name.replace(/\[\]$/, "");
  const free = pairs.filter(([key]) => key === name || !others.includes(key));
  const plain = free.filter(([key]) => isKey(key, name) || (key === stem && !style));
  const takesBrackets = !style || parameter.style === "deepObject" || stem !== name || shape.item(0).has("object");
  const nested = free.filter(
    ([key]) =>
      takesBrackets && key !== name && (key.startsWith(`${stem}[`) || (isObject && key.startsWith(`${stem}.`))),
  );
  const keysOf = (given: Pair[]): string[] => given.map(([key]) => key);

  if (nested.length > 0 && !mediaType) {
    const value = assembled([...plain, ...nested].map(([key, text]) => [stepsAfter(stem, key), text]));
    return { values: [typed(value, shape)], keys: keysOf([...plain, ...nested]) };
  }
  const texts = plain.map(([, text]) => withoutMark(text, parameter));
  const [text] = texts;
  const spreads =
    isObject && !mediaType && parameter.in === "query" && parameter.style !== "deepObject" && style?.repeats !== false;
  if (text === undefined || (spreads && style && !shape.hasScalar && shape.names.includes(name))) {
    const fields = spreads
      ? free.filter(([key]) => shape.isOpen || shape.names.includes(key.replace(/\[.*/s, "")))
      : [];
    return fields.length > 0 ? { values: [formData(fields, shape)], keys: keysOf(fields) } : undefined;
  }
  const keys = keysOf(plain);
  if (mediaType) return { ...documentOf(text, mediaType, shape), keys };
  if (isList && texts.length > 1) {
    const problem =
      style?.repeats === false ? `takes its items in one value, parted by "${style.separator}"` : undefined;
    return { values: [typed(texts, shape)], keys, problem };
  }
  const separator = style?.repeats ? null : (style?.separator ?? ",");
  const fields = isObject && !shape.hasScalar && !isList && separator ? listedFields(text, separator) : undefined;
  return { values: fields ? [typed(fields, shape)] : texts.map((each) => typed(each, shape, separator)), keys };
}
