// One page of help as a command's inputs. Whatever its layout leaves open makes the reading unsure.

import type { Doc } from "../../records/corpus.js";
import type { FlagEntry, Help } from "../../surfaces/cli/help/read.js";
import { entriesOf, type HelpEntry } from "../../surfaces/cli/help/sections.js";
import { bare, choicesIn, STARTS_WITH_FLAG, type Term } from "../../surfaces/cli/help/term.js";
import type { Usage } from "../../surfaces/cli/help/usage.js";
import { spellingsOf } from "../lines/parse.js";
import { cite } from "../pages/citation.js";
import { distinctWays, type FlagInput, type Inputs, type Way } from "./inputs.js";
import { notesOf } from "./notes.js";
import { isSlot, type Known, type Operand, type Operands, readOperands } from "./operands.js";

export interface Reading extends Inputs {
  /** Why the layout does not settle the form. Empty where it does. */
  doubts: string[];
}

type Line = Operands & { usage: Usage };

const GLOBAL = /\b(?:global|inherited)\b/i;
const REQUIRED = /^(?:required|mandatory) (?:\w+ )?(?:options|flags|arguments)$/i;
const ARGUMENTS = /\b(?:arguments|args|positionals?|operands|parameters|options)\b/i;
const NAMED_FLAG = /(?<![\w-])--[a-z][a-z\d-]*[a-z\d]/g;
const MOST_WAYS = 12;
const YARGS: Record<string, Term["arity"]> = { string: "one", number: "one", array: "many" };

/** `isTyped`: the page shows what its flags take by a type after their descriptions. */
function flagOf(doc: Doc, entry: FlagEntry, term: Term, isTyped: boolean): FlagInput {
  const { type = "", repeats, ...notes } = notesOf(entry);
  const choices = term.choices ?? notes.choices;
  // Choices, or a default that is no truth value, show a value that the term does not.
  const hidesValue =
    choices !== undefined ||
    !(
      term.negations.length > 0 ||
      term.repeats ||
      /^(?:true|false|on|off|yes|no|0|enabled|disabled)$/i.test(notes.default ?? "no")
    );
  const shown = YARGS[type] ?? ((hidesValue || isTyped) && !type ? "unknown" : "none");
  return {
    ...term,
    ...notes,
    choices,
    placeholder: term.placeholder ?? (type === "number" ? type : undefined),
    arity: term.arity === "none" ? shown : term.arity,
    required: notes.required || REQUIRED.test(entry.heading),
    ...(repeats && { repeats }),
    ...(GLOBAL.test(entry.heading) && { inherited: "global" }),
    citation: cite(doc, entry),
  };
}

/** What follows the command's words, or undefined where the line is not of this command. */
function afterWords({ text }: Usage, program: string, words: readonly string[][]): string | undefined {
  const written = text.split(/\s+/);
  const last = words.at(-1) ?? program.split(" ").slice(-1);
  const at = written.findIndex(
    (word, index) =>
      (index > 0 || words.length === 0 || written.length === 1 || word !== program) &&
      word
        .replace(/^.*\//, "")
        .split("|")
        .some((each) => last.includes(each)),
  );
  return at < 0 ? undefined : written.slice(at + 1).join(" ");
}

const nameKey = (name: string): string => bare(name.split(/\s{2}/)[0] ?? "").toLowerCase();

/** argparse shows a remainder as bare dots, and names it only in its list of arguments. */
function operandsOf(text: string, { sections }: Help, known: Known): Operands {
  const read = readOperands(text, known);
  if (!/(?:^| )\.{3}$/.test(text) || read.slot) return read;
  const before = readOperands(text.slice(0, -3), known);
  const [name, ...others] = sections
    .filter(({ heading }) => /^positional arguments$/i.test(heading))
    .flatMap(({ lines }) => entriesOf(lines).map(({ term }) => term))
    .filter((term) => /^[\w-]+$/.test(term) && !before.positionals.some((each) => each.name === term));
  // Dots with no input to repeat stand for something that the help does not show.
  const repeats = read.positionals.length > 0 || read.flags.some(({ required }) => required);
  if (name === undefined) return { ...read, isSure: read.isSure && repeats };
  const remainder: Operand = { name, required: false, many: true, remainder: true, isPlain: false };
  return { ...before, positionals: [...before.positionals, remainder], isSure: before.isSure && others.length === 0 };
}

function wayOf(doc: Doc, { sections }: Help, { positionals, flags, usage }: Line, doubts: string[]): Way {
  const entries = sections
    .filter(({ heading }) => ARGUMENTS.test(heading))
    .flatMap((section) => entriesOf(section.lines))
    .filter(({ term }) => !STARTS_WITH_FLAG.test(term));
  const entryOf = ({ name, choices }: Operand): HelpEntry | undefined =>
    entries.find(({ term }) =>
      choices ? choicesIn(term)?.join() === choices.join() : nameKey(term) === name.toLowerCase(),
    );
  return {
    required: flags.flatMap(({ term, required }) => (required ? term.spellings : [])),
    positionals: positionals.map(({ isPlain, ...operand }) => {
      const entry = entryOf({ isPlain, ...operand });
      if (isPlain && !entry) doubts.push(`"${operand.name}" may be a keyword or an argument.`);
      const { description, choices, default: preset } = notesOf(entry ?? { lines: [] });
      return { choices, ...operand, description, default: preset, citation: cite(doc, entry ?? usage) };
    }),
  };
}

/** Flags in square brackets under a heading, as a usage line has them. */
function synopsesOf({ sections }: Help, known: Known): Line[] {
  return sections
    .flatMap(({ lines }) => lines)
    .filter(({ text }) => /^\[--?\w.*\]$/.test(text))
    .map((usage) => ({ ...readOperands(usage.text, known), usage }));
}

/** Adds what only the usage shows: a flag, its value, or that it may be left out. */
function withUsage(doc: Doc, listed: readonly FlagInput[], lines: readonly Line[]): FlagInput[] {
  const flags = listed.map((flag) => ({ ...flag }));
  for (const { flags: used, usage } of lines) {
    for (const { term, required } of used) {
      const flag = flags.find((each) => spellingsOf(each).some((spelling) => term.spellings.includes(spelling)));
      const { arity, placeholder, choices } = term;
      // A heading of required flags may stand over alternatives.
      if (flag && !required) flag.required = false;
      if (!flag) flags.push({ ...term, description: "", required: false, citation: cite(doc, usage) });
      else if (["none", "unknown"].includes(flag.arity) && arity !== "none")
        Object.assign(flag, { arity, placeholder, choices: flag.choices ?? choices });
    }
  }
  // The text may show a value for a flag whose entry has none.
  const valued = new Set(doc.text.match(/(?<![\w-])--[\w-]+(?==(?!true|false)\S| <\w)/g));
  return flags.map((flag) =>
    flag.arity === "none" && flag.spellings.some((each) => valued.has(each)) ? { ...flag, arity: "unknown" } : flag,
  );
}

/** `words` are the spellings of each subcommand word, and `above` the flags of the commands above. */
export function readPage(
  doc: Doc,
  help: Help,
  program: string,
  words: readonly string[][],
  above: readonly FlagInput[],
): Reading {
  const isTyped = help.flags.some((entry) => notesOf(entry).type === "boolean");
  const listed = help.flags.flatMap((entry) => (entry.flag ? flagOf(doc, entry, entry.flag, isTyped) : []));
  const arities = new Map(
    [...above, ...listed].flatMap((flag) => spellingsOf(flag).map((each) => [each, flag.arity] as const)),
  );
  const known: Known = {
    arityOf: (spelling) => arities.get(spelling),
    commands: new Set(help.commands.flatMap(({ names }) => names)),
    listed: new Set(
      help.sections
        .filter(({ heading }) => /^(?:positional )?(?:arguments|args|positionals|operands)$/i.test(heading))
        .flatMap(({ lines }) => entriesOf(lines))
        .flatMap(({ term }) => (STARTS_WITH_FLAG.test(term) ? [] : nameKey(term))),
    ),
  };
  const all = help.usages.flatMap((usage) => {
    const rest = afterWords(usage, program, words);
    return rest === undefined ? [] : { ...operandsOf(rest, help, known), usage };
  });
  const direct = all.filter(({ slot }) => !slot);
  const isGroup = help.commands.length > 0 && !direct.some(({ positionals }) => positionals.length > 0);
  // A group's line such as `kiln --version` is another way to run it, and requires nothing of its subcommands.
  const own = isGroup ? direct.map((line) => ({ ...line, flags: [] })) : direct;
  const leading = all.filter(({ slot }) => slot);
  const lines = own.length > 0 && !(isGroup && leading.length > 0) ? own : leading;

  const unread = help.flags.flatMap(({ flag, term }) => (flag ? [] : `"${term}" cannot be read as a flag.`));
  const doubts: string[] = [];
  if (lines.length === 0) doubts.push("No usage line names the command.");
  if (lines.some(({ isSure }) => !isSure)) doubts.push("A usage line cannot be read in full.");
  if (lines.length > MOST_WAYS) doubts.push("It has too many usage lines.");
  const first = lines[0]?.positionals[0];
  if (first && isSlot(first) && (words.length === 0 || first.name.toLowerCase().startsWith("sub")))
    doubts.push("It may have subcommands, and no list of them was found.");
  const ways = distinctWays(lines.slice(0, MOST_WAYS).map((line) => wayOf(doc, help, line, doubts)));
  const flags = withUsage(doc, listed, [...all, ...synopsesOf(help, known)]);

  // A flag that the text names and no list has shows that some are hidden, and so does help that has topics.
  const spelled = new Set([...flags, ...above].flatMap(spellingsOf));
  const namesMore = (doc.text.replace(/(?<=\w-)\n\s*/g, "").match(NAMED_FLAG) ?? []).some(
    (each) => !spelled.has(each) && each !== "--help",
  );
  const hasTopics = flags.some(({ spellings, arity }) => spellings.includes("--help") && arity !== "none");
  // Its entries join flags that differ, and its prose cannot be told from them surely.
  const isManual = /^\S+\(\d\w*\)\s/.test(doc.text.trimStart());
  if (help.isCut) unread.push("It is too long to be read whole.");
  if (isManual) unread.push("It is a manual page.");
  if (listed.length === 0 && namesMore) unread.push("It names flags, and no list of them was found.");
  const complete = {
    flags: unread.length === 0 && listed.length > 0 && !namesMore && !hasTopics,
    positionals: doubts.length === 0 && !isManual,
  };
  return { flags, ways, complete, isGroup, doubts: [...unread, ...doubts] };
}
