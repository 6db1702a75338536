import { singular } from "../../contract/words.js";
import { describesSlashes } from "../../surfaces/docs/spec/path-key.js";
import type { Input } from "../inputs/inputs.js";
import { choicesOf, type InputShape, listOf, numberAt } from "../inputs/shape.js";
import { anyText, type Kind, kindOf } from "./kinds.js";
import { type Draw, textFitting } from "./pattern.js";

export type Scalar = string | number | boolean;

/** A value for one input. */
export interface Sample {
  value: Scalar;
  /** A reader would know what it means and how to write it, so that it may be asked for even where it is optional. */
  isClear: boolean;
}

/** The docs limit the value in words, which a made-up value might go against. */
const LIMITED =
  /\b(?:one of|either|(?:possible|allowed|valid|accepted|supported|acceptable) \w+|format(?:ted)?|encoded|json|must)\b|`[^`]+`(?:,| or) `/i;
/** Names that stand for one of a few values, whether or not the schema lists them. */
const CLOSED = /\b(?:status|state|type|kind|action|mode|format|role|level|scope|permission|event|method|unit)$/;
const PLACEHOLDER = /^(?:string|null|x+|\.+)$|[<>{}[\]"\\\n$]|\.\.\.|your[_ -]/i;

const isScalar = (value: unknown): value is Scalar => ["string", "number", "boolean"].includes(typeof value);
const isQuotable = (value: Scalar): boolean => typeof value !== "string" || /^[^"\\\n]{1,80}$/.test(value);

function exampleOf(...shapes: InputShape[]): Scalar | undefined {
  return shapes
    .flatMap(({ keywords }) => [...listOf(keywords.examples), keywords.example])
    .flat()
    .filter(isScalar)
    .find((value) => isQuotable(value) && !PLACEHOLDER.test(String(value)));
}

function boundsOf(shape: InputShape, step: number): [number, number] {
  const at = (keyword: string, otherwise: number): number => numberAt(shape, keyword) ?? otherwise;
  return [
    Math.max(at("minimum", -Infinity), at("exclusiveMinimum", -Infinity) + step),
    Math.min(at("maximum", Infinity), at("exclusiveMaximum", Infinity) - step),
  ];
}

function numberFor(
  shape: InputShape,
  kind: Kind | undefined,
  example: Scalar | undefined,
  draw: Draw,
): Sample | undefined {
  const fine = shape.type === "number" && boundsOf(shape, 0).every((bound) => Math.abs(bound) <= 2);
  const step = numberAt(shape, "multipleOf") ?? (fine ? 0.1 : 1);
  const [least, most] = boundsOf(shape, step);
  const isBounded = Number.isFinite(least) && most < 1e6;
  if (!kind?.range && !isBounded) {
    const fits = typeof example === "number" && example >= least && example <= most && Number.isInteger(example / step);
    if (fits) return { value: example, isClear: false };
    // Numbers in the description are bounds or codes that the schema does not have.
    if (/\d/.test(shape.description)) return undefined;
  }
  const [low, high] = kind?.range ?? (isBounded ? [least, most] : [12, 96]);
  const [from, to] =
    low > most || high < least
      ? [Number.isFinite(least) ? least : most - 50 * step, Math.min(most, least + 50 * step) || most]
      : [Math.max(low, least), Math.min(high, most)];
  const [first, last] = [Math.ceil(from / step), Math.floor(to / step)];
  if (!Number.isSafeInteger(first) || !Number.isSafeInteger(last) || first > last) return undefined;
  const value = Number((draw(first, last) * step).toPrecision(12));
  const isValid = value >= least && value <= most && (!numberAt(shape, "multipleOf") || Number.isInteger(value / step));
  return isValid ? { value, isClear: kind?.range !== undefined || isBounded } : undefined;
}

/** An ID like the example's, so that it looks at home, and not the example's, so that it must be carried over. */
const likeExample = (example: string, draw: Draw): string => example.replace(/\d/g, () => String(draw(1, 9)));

function textsFor(
  { keywords, description }: InputShape,
  kind: Kind | undefined,
  example: string | undefined,
  isOpen: boolean,
  draw: Draw,
): (Sample | undefined)[] {
  const sample = (value: string | undefined, isClear: boolean): Sample | undefined =>
    value ? { value, isClear } : undefined;
  if (typeof keywords.pattern === "string") {
    const made = sample(textFitting(keywords.pattern, draw), false);
    return kind?.isId ? [made, sample(example, false)] : [sample(example, false), made];
  }
  // A made-up name or ID would not have the form that the docs show.
  if (!kind?.isExact && describesSlashes(description)) return [sample(example, false)];
  if (kind?.isId && example && /\d\d/.test(example) && keywords.format === undefined)
    return [sample(likeExample(example, draw), true)];
  const isFree = !LIMITED.test(description);
  if (kind?.text && (isFree || kind.isId || kind.isExact))
    return [sample(kind.text(draw), true), sample(example, false)];
  const isPlain = isOpen && isFree && keywords.format === undefined && keywords.contentEncoding === undefined;
  return [sample(example, false), sample(isPlain ? anyText(draw) : undefined, false)];
}

/**
 * A value that is valid for an input, or for an item where it is a list. Undefined where none is surely so.
 * Unless `isExact`, the schema comes from prose, and may lack a type or limits that the reader sees.
 */
export function sampleOf(input: Input, isExact: boolean, draw: Draw): Sample | undefined {
  const shape = input.item ? { ...input.item, description: input.shape.description } : input.shape;
  const choices = choicesOf(shape);
  if (choices.length > 0) {
    const usable = choices.filter(isScalar).filter(isQuotable);
    const unusual = usable.filter((value) => value !== shape.keywords.default);
    const pool = unusual.length > 0 ? unusual : usable;
    const value = pool[draw(0, pool.length - 1)];
    return value === undefined ? undefined : { value, isClear: typeof value === "string" && choices.length > 1 };
  }
  if (shape.type === "boolean") return { value: shape.keywords.default !== true, isClear: false };
  const [kind, example] = [kindOf(input.words, shape), exampleOf(shape, input.shape)];
  const last = input.words.at(-1) ?? "";
  // Where the docs give no type, an example or the name has to tell it. A number suits an ID or a segment of any type.
  const guessed =
    example === undefined ? kind && (kind.range && (kind.isId || !kind.text) ? "integer" : "string") : typeof example;
  const type =
    shape.type ??
    (describesSlashes(shape.description) ? "string" : undefined) ??
    (shape.isUnion ? undefined : (guessed ?? (input.in === "path" && !CLOSED.test(last) ? "integer" : undefined)));
  if (type === "integer" || type === "number") return numberFor({ ...shape, type }, kind, example, draw);

  if (type !== "string" || (!isExact && !input.item && singular(last) !== last)) return undefined;
  const isOpen = (isExact || input.in === "path") && !CLOSED.test(last);
  // Digits suit an ID of any type.
  const suited = kind?.isId && kind.range && !isExact ? { ...kind, text: () => String(draw(1000, 9999)) } : kind;
  const [shortest, longest] = [numberAt(shape, "minLength") ?? 1, numberAt(shape, "maxLength") ?? Infinity];
  return textsFor(shape, suited, example?.toString(), isOpen, draw).find(
    (each) => each && String(each.value).length >= shortest && String(each.value).length <= longest,
  );
}
