// What a goal may ask of one command with no author: a flag or an argument, told by what the help says of it.
import { type CommandForm, type Field, fieldOf, isAside, isLong } from "../../contract/lines/fields.js";
import { saysSomething } from "../../contract/needs/inputs.js";
import { contentWords, singular, splitWords } from "../../contract/words.js";
import type { Flag } from "../../records/form.js";
import { anyText } from "../requests/kinds.js";
import type { Draw } from "../requests/pattern.js";
import { drawFor } from "../requests/values.js";

export interface Wish {
  name: string;
  value: string | number | true;
  /** As the goal puts it. */
  clause: string;
  /** The same for a flag that many commands share. */
  lesson: string;
  flaws: number;
}

const LONGEST = 160;
const squeezed = (text: string): string => text.replace(/\s+/g, " ").trim();
/** It names a flag, leans on the entry before it, or would break the quotation marks around it. */
const UNFIT = /(?<![\w-])--?[A-Za-z]|["“”]|^(?:like|likewise|same|ditto|see|alias|equivalent|synonym)\b|:$/i;
const RETIRED = /\b(?:deprecated|obsolete|ignored|no-?op|no effect)\b/i;

/** A description's first sentence, if it can be quoted. */
export function quotable(description: string): string | undefined {
  const [sentence = ""] = squeezed(description).split(
    /(?<!e\.g|i\.e|etc)[.!?](?: (?!\p{Ll})|$)|; | [[(](?:default|env|possible)/u,
    1,
  );
  const isFit = saysSomething(sentence) && sentence.length <= LONGEST && !UNFIT.test(sentence);
  return isFit ? sentence : undefined;
}

/** Whether the words would lead a reader to this description too. */
export const holdsWords = (description: string, words: string): boolean =>
  ` ${splitWords(description).join(" ")} `.includes(` ${splitWords(words).join(" ")} `);

/** By the last word of an input's name, or else of its placeholder. */
const KINDS: [RegExp, (draw: Draw) => string | number][] = [
  [/^port$/, (draw) => draw(8100, 8999)],
  [/^url$/, (draw) => `https://example.com/${anyText(draw)}`],
  [/^(?:n|num|number|count|seconds|secs?|depth|jobs|retries|width|length)$/, (draw) => draw(3, 19)],
  [/^(?:dir|directory|folder|path)$/, (draw) => `work/${anyText(draw)}`],
  [/^(?:file|filename)$/, (draw) => `${anyText(draw)}.txt`],
  [/^host(?:name)?$/, (draw) => `${anyText(draw)}.example.com`],
  [/^(?:name|message|msg|title|pattern|glob|prefix|suffix|tag|branch)$/, anyText],
];
/** The help limits the value in words, which a made-up value might go against. */
const LIMITED =
  /\b(?:one of|either|among|must|(?:can|may) be|(?:possible|allowed|valid|supported) \w+|format|form)\b|: \S/i;

/** Names that stand for one of a few values, whether or not the help lists them. */
const CLOSED = /(?:command|action|mode|type|kind|format|method|shell|rule|key|option|version)s?$/i;

/** A value that suits the input, if one surely does. */
function sampleOf(name: string, field: Field, draw: Draw): string | number | undefined {
  const { description, placeholder, type, usual } = field;
  if (field.choices.length > 0) {
    const choices = field.choices.filter((choice) => choice !== String(usual) && /^\w[\w.-]*$/.test(choice));
    return choices[draw(0, Math.max(0, choices.length - 1))];
  }
  if (CLOSED.test(placeholder)) return undefined;
  const [, make] =
    [name, placeholder]
      .map((text) => KINDS.find(([pattern]) => pattern.test(singular(splitWords(text).at(-1) ?? ""))))
      .find(Boolean) ?? [];
  const value = make?.(draw);
  if (type !== "integer" && type !== "number") return LIMITED.test(description) ? undefined : value;
  // Numbers in the description may be bounds.
  return typeof value === "number" && value > 99 ? value : /\d/.test(description) ? undefined : draw(3, 19);
}

/** How a goal tells one input from the command's others; undefined where it cannot. */
function toldBy(form: CommandForm, name: string, among: readonly { name: string }[]): string | undefined {
  const { description } = fieldOf(form, name);
  const others = among.filter((other) => other.name !== name);
  if (!saysSomething(description)) {
    const words = splitWords(name).join(" ");
    const isShared = others.some((other) => splitWords(other.name).join(" ") === words);
    return words.length > 1 && !isShared ? `whose name means "${words}"` : undefined;
  }
  const quote = quotable(description);
  const isOwn = quote && !others.some((other) => holdsWords(fieldOf(form, other.name).description, quote));
  return isOwn ? `described as "${quote}"` : undefined;
}

function flagWish(form: CommandForm, flag: Flag, seed: string): Wish | undefined {
  const { name, spellings, arity, negations, inherited } = flag;
  const field = fieldOf(form, name);
  if (inherited || isAside(flag) || arity === "unknown" || spellings.length === 0 || RETIRED.test(field.description))
    return undefined;
  const told = toldBy(form, name, form.syntax.flags);
  if (told === undefined) return undefined;
  const sample = arity === "none" ? undefined : sampleOf(name, field, drawFor(`${seed} ${name}`));
  if (sample === undefined && arity !== "none" && arity !== "optional") return undefined;
  const setting = sample !== undefined ? ` set to "${sample}"` : negations ? " turned on" : "";
  const flaws = [
    // No mask can hide a short spelling.
    !spellings.every(isLong),
    !spellings.some(isLong),
    sample === undefined && arity === "optional",
    contentWords(quotable(field.description) ?? "").length < 2,
  ];
  return {
    name,
    value: sample ?? true,
    clause: `the option ${told}${setting}`,
    lesson: `${name} ${told}`,
    flaws: flaws.filter(Boolean).length,
  };
}

export const flagWishes = (form: CommandForm, seed: string): Wish[] =>
  form.syntax.flags.flatMap((flag) => flagWish(form, flag, seed) ?? []);

/** The required arguments, where the help shows them surely. */
export function argumentWishes(form: CommandForm, seed: string): Wish[] {
  const { positionals, complete } = form.syntax;
  return positionals.flatMap(({ name, required }) => {
    const told = complete.positionals && required ? toldBy(form, name, positionals) : undefined;
    const [field, draw] = [fieldOf(form, name), drawFor(`${seed} ${name}`)];
    // Most arguments name a thing of the user's own.
    const isFree =
      field.choices.length === 0 && field.type === "string" && !LIMITED.test(field.description) && !CLOSED.test(name);
    const value = sampleOf(name, { ...field, description: "" }, draw) ?? (isFree ? anyText(draw) : undefined);
    const clause = `the argument ${told} set to "${value}"`;
    return told && value !== undefined ? { name, value, clause, lesson: name, flaws: 0 } : [];
  });
}
