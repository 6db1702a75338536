// What a goal may ask of one command with no author: a flag or an argument, told by what the help says of it.
import { type CommandForm, type Field, fieldOf, isAside, isLong } from "../../contract/lines/fields.js";
import { saysSomething } from "../../contract/needs/inputs.js";
import { contentWords, splitWords } from "../../contract/words.js";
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

/** The first that fits the name, or else the description, gives the value. */
const KINDS: [RegExp, (draw: Draw) => string | number][] = [
  [/\bport\b/, (draw) => draw(8100, 8999)],
  [/\burl\b/, (draw) => `https://example.com/${anyText(draw)}`],
  [/\b(?:number|count|seconds|depth|jobs|retries|width|timeout)\b/, (draw) => draw(3, 19)],
  [/\b(?:dir|directory|folder)\b/, (draw) => `work/${anyText(draw)}`],
  [/\b(?:file|files|filename|path)\b/, (draw) => `${anyText(draw)}.txt`],
  [/\bhost(?:name)?\b/, (draw) => `${anyText(draw)}.example.com`],
  [/\b(?:name|label|message|text|title|pattern|prefix|suffix|tag|branch|user)\b/, anyText],
];

/** `isSuited` is false where the value is only one that can be copied. */
function sampleOf(name: string, field: Field, draw: Draw): { value: string | number; isSuited: boolean } {
  const choices = field.choices.filter((choice) => choice !== String(field.usual) && /^\w[\w.-]*$/.test(choice));
  const [choice] = choices.length > 0 ? choices.slice(draw(0, choices.length - 1)) : field.choices;
  if (choice !== undefined) return { value: choice, isSuited: choices.length > 0 };
  const [, make] =
    [name, quotable(field.description) ?? ""]
      .map((text) => KINDS.find(([pattern]) => pattern.test(splitWords(text).join(" "))))
      .find(Boolean) ?? [];
  const value = make?.(draw);
  if (field.type === "integer" || field.type === "number")
    return { value: typeof value === "number" ? value : draw(3, 19), isSuited: true };
  return { value: value ?? anyText(draw), isSuited: value !== undefined };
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
  const isSwitch = arity === "none" || (arity === "optional" && field.choices.length === 0);
  const sample = isSwitch ? undefined : sampleOf(name, field, drawFor(`${seed} ${name}`));
  const setting = sample ? ` set to "${sample.value}"` : negations ? " turned on" : "";
  const flaws = [
    // No mask can hide a short spelling.
    !spellings.every(isLong),
    !spellings.some(isLong),
    sample?.isSuited === false,
    sample?.isSuited === false,
    contentWords(quotable(field.description) ?? "").length < 2,
  ];
  return {
    name,
    value: sample?.value ?? true,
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
    const { value } = sampleOf(name, fieldOf(form, name), drawFor(`${seed} ${name}`));
    return told ? { name, value, clause: `the argument ${told} set to "${value}"`, lesson: name, flaws: 0 } : [];
  });
}
