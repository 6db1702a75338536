// The left column of a flag's entry, such as `-o, --output <FILE>`.
import type { Flag } from "../../../records/form.js";
import { splitOutside, wordsOutside } from "./lines.js";

export interface Term extends Pick<Flag, "spellings" | "arity" | "joined" | "repeats"> {
  negations: string[];
  /** What stands for its value, less the brackets. */
  placeholder?: string;
  choices?: string[];
}

type Value = Omit<Term, "spellings" | "negations">;

export const STARTS_WITH_FLAG = /^--?(?:\[no-?\])?[\p{L}\p{N}?#@]/u;
const SPELLING = /^(--?)(?:\[(no-?)\])?([\p{L}\p{N}](?:[\p{L}\p{N}_-]|\.(?=\w))*|[?#@])(\.\.\.)?/u;
const BETWEEN = /(?:\s*[,|]\s*|\s+)(?=--?[\p{L}\p{N}?#@[])/uy;
const CHOICE = /^[\w.+:/-]+$/;
/** The types by which Go's flag libraries show that a flag may be given again. */
const LIST_TYPE = /^(?:list|strings|u?ints|\w+(?:Array|Slice))$/;

/** `{a,b}` and `[a|b]` list the allowed values. `<a|b>` may as well name two kinds of value. */
export function choicesIn(word: string): string[] | undefined {
  const inner = /^\{(.+)\}$|^[[(](.+\|.+)[\])]$/.exec(word);
  const choices = inner?.[1]?.split(/[,|]/) ?? inner?.[2]?.split("|");
  return choices?.every((each) => CHOICE.test(each)) ? choices : undefined;
}

export const bare = (word: string): string => word.replace(/\.\.\.|…/g, "").replace(/^[=<[]+|[>\]]+$/g, "");

function readValue(written: string): Value | undefined {
  // Go's flag libraries may show a flag set to its default, which for a switch is a truth value.
  if (/^(?:=(?:true|false):?)?$/.test(written)) return { arity: "none" };
  if (/^=.*:$/.test(written)) return { arity: "one" };
  const joined = /^\[=?(.+)\]$|^ (\w+)\[=.*\]$/.exec(written);
  if (joined) return { ...readValue(` ${joined[1] ?? joined[2]}`), arity: "optional", joined: true };
  if (!/^[ =<]/.test(written)) return undefined;
  const [first = "", ...rest] = wordsOutside(written.replace(/^[ =]+| RANGE$/g, "").replaceAll(" | ", "|"));
  if (rest.some((word) => !/^(?:[[<{(]|[A-Z][A-Z\d_-]*$|\.\.\.$)/.test(word))) return undefined;
  const choices = choicesIn(first);
  const value = { placeholder: bare(first).trim(), ...(choices && { choices }) };
  // In `A[,B...]` the dots stand for more of one word.
  if (/(?:\.\.\.|…)[>\]]?$/.test(written) && !/,/.test(written.replace(/\{.*?\}/g, "")))
    return { ...value, arity: "many" };
  if (rest.length > 0) return { ...value, arity: "unknown" };
  if (!choices && /^\[[^\]]*\]$/.test(first)) return { ...value, choices: choicesIn(bare(first)), arity: "optional" };
  return { ...value, arity: "one", ...(LIST_TYPE.test(first) && { repeats: true }) };
}

function sideOf(text: string): Term | undefined {
  const term: Term = { spellings: [], negations: [], arity: "none" };
  for (const part of splitOutside(text, BETWEEN)) {
    const [whole, dashes, no, name, dots] = SPELLING.exec(part) ?? [];
    const value = whole && readValue(part.slice(whole.length));
    if (!value) return undefined;
    term.spellings.push(`${dashes}${name}`);
    if (no) term.negations.push(`${dashes}${no}${name}`);
    if (value.arity !== "none") Object.assign(term, value);
    if (dots) term.repeats = true;
  }
  return term;
}

/** Undefined where the text is not wholly spellings and what stands for their value. */
export function readTerm(text: string): Term | undefined {
  const [on, off, ...more] = text.split(/ ?\/ ?(?=--?\w)/).map(sideOf);
  if (!on || more.length > 0 || (!off && /\/ ?--?\w/.test(text))) return undefined;
  const negates = (spelling: string): boolean =>
    spelling.startsWith("--no-") && on.spellings.includes(spelling.replace("no-", ""));
  return {
    ...on,
    spellings: [...new Set(on.spellings.filter((each) => !negates(each)))],
    negations: [...on.negations, ...on.spellings.filter(negates), ...(off?.spellings ?? [])],
  };
}
