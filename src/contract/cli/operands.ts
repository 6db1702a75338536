// What a usage line says may follow a command's words.
import type { Positional } from "../../records/form.js";
import { splitOutside, wordsOutside } from "../../surfaces/cli/help/lines.js";
import { bare, choicesIn, readTerm, STARTS_WITH_FLAG, type Term } from "../../surfaces/cli/help/term.js";

export interface Operand extends Positional {
  choices?: string[];
  /** A lower-case word in no brackets, which may as well be a keyword. */
  isPlain: boolean;
}

export interface Operands {
  positionals: Operand[];
  flags: { term: Term; required: boolean }[];
  /** Whether a subcommand follows. */
  slot: "required" | "optional" | undefined;
  /** Every word was understood. */
  isSure: boolean;
}

/** What the rest of the page shows. */
export interface Known {
  arityOf(spelling: string): Term["arity"] | undefined;
  commands: ReadonlySet<string>;
  /** The names in its list of arguments, in lower case. */
  listed: ReadonlySet<string>;
}

const LONGEST_USAGE = 8000;
const DOTS = /(?:\.\.\.|…)$/;
const FLAGS = /^(?:[\w-]+[ -])?(?:options?|flags?|opts)$/i;
const SLOT = /^(?:sub-?)?(?:command|cmd)s?$/i;
/** One word of the command line, however its parts are shown: `<file>`, `NAME[:TAG]`, `KEY=VALUE`, `FILE|-`. */
const ONE_WORD = /^(?:<[^<>]+>|[\p{L}\p{N}_.:=@/|[\]-])+$/u;
const REST = /^(?:args|arguments)$/i;

/** The first name in a word that is not in square brackets. */
const nameOf = (word: string): string | undefined =>
  /(?<=<)[^<>]+|[\p{L}_][\p{L}\p{N}_.-]*/u.exec(word.replace(/\[[^[\]]*\]/g, ""))?.[0].replace(/\.{3}$/, "");

/** Whether the bracket that opens a word closes only at its end. */
const isWrapped = (word: string): boolean => /^[[(].*[\])]$/s.test(word) && splitOutside(word, /[\])]/y).length === 1;

class Reader {
  readonly found: Operands = { positionals: [], flags: [], slot: undefined, isSure: true };
  /** A word for all the flags has been read. */
  #hasFlags = false;
  constructor(readonly known: Known) {}

  /** A word such as `OPTION` stands for the flags, unless the page lists it as an argument or they had their word. */
  standsForFlags(name: string, many: boolean): boolean {
    if (!FLAGS.test(name) || this.known.listed.has(name.toLowerCase())) return false;
    const isSecond = this.#hasFlags && !many && /^(?:option|flag)$/i.test(name);
    if (isSecond) this.found.isSure = false;
    this.#hasFlags = true;
    return !isSecond;
  }

  /** Returns how many of the words after it were its value. */
  flag(word: string, after: readonly string[], required: boolean): number {
    const arity = this.known.arityOf(word);
    const values = after.findIndex((each) => /^[[(]?-/.test(each));
    const most = values < 0 ? after.length : values;
    const isMany = arity === "many" && (after[1] ?? "").includes("...");
    const taken =
      (arity === "none" && required) || /[=[]/.test(word) ? 0 : Math.min(most, !required ? most : isMany ? 2 : 1);
    const term = readTerm([word, ...after.slice(0, taken)].join(" "));
    // `-abc` is several short flags, which the page lists one by one.
    const isCluster = /^-\w{2,}$/.test(word) && arity === undefined;
    if (term && required && term.spellings.length > 1) this.found.isSure = false;
    if (term && !isCluster) this.found.flags.push({ term, required });
    else if (required || !isCluster) this.found.isSure = false;
    return taken;
  }

  positional(word: string, required: boolean, many: boolean): void {
    const { found, known } = this;
    const choices = choicesIn(word);
    const name = choices ? "choice" : (nameOf(word) ?? "argument");
    if (this.standsForFlags(name, many)) return;
    if (known.commands.size > 0 && (SLOT.test(name) || (choices ?? [word]).every((each) => known.commands.has(each)))) {
      found.slot = required ? "required" : "optional";
      return;
    }
    if (found.slot && /^(?:args?|arguments|param(?:eter)?s)$/i.test(name)) return;
    // After a subcommand that may be left out, it is the command's own argument.
    found.slot = undefined;
    if (!choices && (!ONE_WORD.test(word) || !nameOf(word) || /\|-\w|\|--/.test(word))) found.isSure = false;
    const last = found.positionals.at(-1);
    const isPlain = required && /^[a-z][\w-]*$/.test(word);
    if (many && last?.name === name) last.many = true;
    else
      found.positionals.push({
        name,
        required,
        many: many || REST.test(name) || word.includes("..."),
        isPlain,
        ...(choices && { choices }),
      });
  }

  group(inner: string, required: boolean): void {
    const sides = splitOutside(inner, /\s*\|\s*/y);
    const flags = sides.filter((side) => /^[[(]?-\S/.test(side));
    if (flags.length === 0) this.read(inner, required);
    else {
      if (sides.length > 1 && (required || flags.length < sides.length)) this.found.isSure = false;
      for (const side of sides) this.read(side, required && sides.length === 1);
    }
  }

  read(text: string, required: boolean): void {
    const words = wordsOutside(text.replace(/ \| (?!--?\w)/g, "|").replace(/^\.{3}(<[^<>]+>)$/, "$1..."));
    for (let at = 0; at < words.length && this.found.slot !== "required"; at++) {
      const written = words[at] as string;
      const word = written.replace(DOTS, "");
      const many = word !== written || /^\[?(?:\.\.\.|…)\]?$/.test(words[at + 1] ?? "");
      const isGroup = isWrapped(word);
      if (/^\[?(?:--|\.\.\.)?\]?$/.test(word)) continue;
      if (word === "|") this.found.isSure = false;
      else if (STARTS_WITH_FLAG.test(word)) at += this.flag(word, words.slice(at + 1), required);
      else if (!isGroup) this.positional(word, required, many);
      else if (choicesIn(word) && !word.includes("|-")) this.positional(word, required && word.startsWith("("), many);
      else if (!this.standsForFlags(bare(word), many || word.includes("..."))) {
        const before = this.found.positionals.length;
        this.group(word.slice(1, -1) + (many && !/^.-/.test(word) ? "..." : ""), required && word.startsWith("("));
        // Of `[KEY VALUE]`, both are given or neither.
        if (this.found.positionals.length > before + 1 && !/\s\[/.test(word)) this.found.isSure = false;
      }
    }
  }
}

export const isSlot = ({ name }: Positional): boolean => SLOT.test(name);

export function readOperands(text: string, known: Known): Operands {
  const reader = new Reader(known);
  if (text.length > LONGEST_USAGE) return { ...reader.found, isSure: false };
  reader.read(text, true);
  const { found } = reader;
  const names = found.positionals.map(({ name }) => name);
  return { ...found, isSure: found.isSure && new Set(names).size === names.length };
}
