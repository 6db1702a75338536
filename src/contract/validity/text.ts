// A URL, a header and a form hold only text. Here it becomes the data that its schema describes.
import { isObject } from "../../util/objects.js";
import { parseJson } from "../request/json-text.js";
import type { Pair } from "../request/parsed.js";
import { isSurePlaceholder, UNSEEN } from "../request/placeholder.js";
import { mapValues } from "./schema.js";
import type { Shape } from "./shape.js";

const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const DEEPEST = 16;

export const numberIn = (text: string): number | undefined => (NUMBER.test(text) ? Number(text) : undefined);

export const booleanIn = (text: string): boolean | undefined =>
  /^(?:true|1)$/i.test(text) ? true : /^(?:false|0)$/i.test(text) ? false : undefined;

function scalarOf(text: string, shape: Shape): unknown {
  const { choices } = shape;
  const takesText = shape.nodes.some(
    (node) => [node.type].flat().includes("string") && !node.enum && !("const" in node),
  );
  if (shape.has("string") && choices.some((choice) => String(choice) === text)) return text;
  if (takesText && choices.length === 0) return text;
  const takes = (type: string): boolean => shape.has(type) || choices.some((choice) => typeof choice === type);
  const number = takes("number") || takes("integer") ? numberIn(text) : undefined;
  // A flag may be sent by its name alone.
  const flag = takes("boolean") ? booleanIn(text || "true") : undefined;
  if (shape.has("null") && /^(?:null)?$/.test(text)) return null;
  return number ?? flag ?? text;
}

/** Types the text in a value. One text for a list is split at `separator`, if there is one. */
export function typed(value: unknown, shape: Shape, separator: string | null = ","): unknown {
  if (Array.isArray(value))
    return value.map((each, at) => typed(each, shape.has("array") ? shape.item(at) : shape, null));
  if (isObject(value)) {
    const isList = shape.has("array") && !shape.has("object");
    return isList ? [typed(value, shape.item(0))] : mapValues(value, (each, name) => typed(each, shape.field(name)));
  }
  if (typeof value !== "string") return value;
  const text = value;
  if (text === UNSEEN || !(shape.has("array") || shape.has("object"))) return scalarOf(text, shape);
  if (shape.has("string") && !shape.has("array")) return text;
  const json = /^\s*[[{]/.test(text) ? parseJson(text) : undefined;
  if (Array.isArray(json) ? shape.has("array") : isObject(json))
    return isObject(json) && !shape.has("object") ? [json] : json;
  if (!shape.has("array"))
    return shape.hasScalar || !(isSurePlaceholder(text) || text[0] === "@") ? scalarOf(text, shape) : UNSEEN;
  const items = separator === null ? [text] : text.split(separator).map((item) => item.trim());
  if (items.length === 1 && shape.hasScalar) return scalarOf(text, shape);
  // A list's item is not split again, so that a schema which is its own item comes to an end.
  return items.map((item, at) => (shape.item(at).has("array") ? item : typed(item, shape.item(at))));
}

/** The steps in `a[b][0].c`. A name that the schema knows stays whole, and dots part only what it says is nested. */
function stepsOf(key: string, shape: Shape): string[] {
  const { names } = shape;
  const whole = [key, `${key}[]`].find((name) => names.includes(name));
  if (whole) return [whole];
  const nests = (name: string): boolean => shape.field(name).has("object") || shape.field(name).has("array");
  const known = names.find((name) => key.startsWith(`${name}[`) || (key.startsWith(`${name}.`) && nests(name)));
  const root = known ?? /^[^[]+/.exec(key)?.[0] ?? key;
  return [root, ...stepsAfter(root, key)];
}

export function stepsAfter(root: string, key: string): string[] {
  const steps = [...key.slice(root.length).matchAll(/\[([^\]]*)\]|\.([^.[]+)/g)];
  return steps.slice(0, DEEPEST).map(([, bracketed, dotted]) => bracketed ?? dotted ?? "");
}

type Entry = [steps: string[], value: string];

/** The value that some form fields spell out together. */
export function assembled(entries: Entry[]): unknown {
  const groups = new Map<string, Entry[]>();
  const items: Entry[][] = [];
  for (const [[step, ...rest], value] of entries) {
    const last = items.at(-1);
    if (step) groups.set(step, [...(groups.get(step) ?? []), [rest, value]]);
    // In `a[][x]=1&a[][y]=2&a[][x]=3`, a field that comes again opens the next item.
    else if (rest.length > 0 && last?.every(([steps]) => steps.join() !== rest.join())) last.push([rest, value]);
    else items.push([[rest, value]]);
  }
  const [first] = entries;
  if (entries.length === 1 && first?.[0].length === 0) return first[1];
  const fields = [...groups].map(([step, group]) => [step, assembled(group)] as const);
  if (fields.some(([step]) => !/^\d+$/.test(step))) return Object.fromEntries(fields);
  const numbered = fields.sort(([a], [b]) => Number(a) - Number(b)).map(([, value]) => value);
  return [...numbered, ...items.map(assembled)];
}

/** The object that a form's fields stand for. */
export function formData(pairs: Pair[], shape: Shape): Record<string, unknown> {
  const roots = new Map<string, Entry[]>();
  for (const [key, value] of pairs) {
    const [root = "", ...steps] = stepsOf(key, shape);
    roots.set(root, [...(roots.get(root) ?? []), [steps, value]]);
  }
  return Object.fromEntries([...roots].map(([name, entries]) => [name, typed(assembled(entries), shape.field(name))]));
}
