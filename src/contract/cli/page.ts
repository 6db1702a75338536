// One page of help as a command's inputs. Whatever its layout leaves open makes the reading unsure.
import type { Doc } from "../../records/corpus.js";
import type { FlagEntry, Help } from "../../surfaces/cli/help/read.js";
import { type Entry, entriesOf } from "../../surfaces/cli/help/sections.js";
import { bare, choicesIn, STARTS_WITH_FLAG, type Term } from "../../surfaces/cli/help/term.js";
import type { Usage } from "../../surfaces/cli/help/usage.js";
import { cite } from "../pages/citation.js";
import { allSpellings, type FlagInput, type Inputs, type PositionalInput } from "./inputs.js";
import { notesOf } from "./notes.js";
import { type Known, type Operand, type Operands, readOperands } from "./operands.js";

export interface Reading extends Inputs {
  /** Why the layout does not settle the form. Empty where it does. */
  doubts: string[];
}

type Line = Operands & { usage: Usage };

const GLOBAL = /\b(?:global|inherited)\b/i;
const REQUIRED = /^(?:required|mandatory) (?:\w+ )?(?:options|flags|arguments)$/i;
const ARGUMENTS = /\b(?:arguments|args|positionals?|operands|parameters|options)\b/i;
const NAMED_FLAG = /(?<![\w-])--[a-z][a-z\d-]*[a-z\d]/g;
const YARGS: Record<string, Term["arity"]> = { string: "one", number: "one", array: "many" };

function flagOf(doc: Doc, entry: FlagEntry, term: Term): FlagInput {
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
  const shown = YARGS[type] ?? (hidesValue && !type ? "unknown" : "none");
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

function positionalsOf(doc: Doc, { sections }: Help, lines: readonly Line[], doubts: string[]): PositionalInput[] {
  const entries = sections
    .filter(({ heading }) => ARGUMENTS.test(heading))
    .flatMap((section) => entriesOf(section.lines))
    .filter(({ term }) => !STARTS_WITH_FLAG.test(term));
  const entryOf = ({ name, choices }: Operand): Entry | undefined =>
    entries.find(({ term }) =>
      choices ? choicesIn(term)?.join() === choices.join() : nameKey(term) === name.toLowerCase(),
    );
  const [first] = lines;
  return (first?.positionals ?? []).map((operand, at) => {
    const entry = entryOf(operand);
    if (operand.isPlain && !entry) doubts.push(`"${operand.name}" may be a keyword or an argument.`);
    const notes = notesOf(entry ?? { lines: [] });
    const { name, many } = operand;
    return {
      name,
      many,
      required: lines.every(({ positionals }) => positionals[at]?.required),
      description: notes.description,
      choices: operand.choices ?? notes.choices,
      default: notes.default,
      citation: cite(doc, entry ?? (first as Line).usage),
    };
  });
}

/** Adds what only the usage shows: a flag, its value, or that it is required. */
function withUsage(doc: Doc, listed: readonly FlagInput[], lines: readonly Line[]): FlagInput[] {
  const flags = listed.map((flag) => ({ ...flag }));
  const flagFor = ({ spellings }: Term): FlagInput | undefined =>
    flags.find((flag) => allSpellings(flag).some((each) => spellings.includes(each)));
  for (const { flags: used, usage } of lines) {
    for (const { term } of used) {
      const flag = flagFor(term);
      if (!flag) flags.push({ ...term, description: "", required: false, citation: cite(doc, usage) });
      else if (["none", "unknown"].includes(flag.arity) && term.arity !== "none")
        Object.assign(flag, {
          arity: term.arity,
          placeholder: term.placeholder,
          choices: flag.choices ?? term.choices,
        });
    }
  }
  const isRequired = (flag: FlagInput): boolean =>
    lines.length > 0 &&
    lines.every((line) => line.flags.some(({ term, required }) => required && flagFor(term) === flag));
  return flags.map((flag) => ({ ...flag, required: flag.required || isRequired(flag) }));
}

/** `words` are the spellings of each subcommand word, and `above` the flags of the commands above. */
export function readPage(
  doc: Doc,
  help: Help,
  program: string,
  words: readonly string[][],
  above: readonly FlagInput[],
): Reading {
  const listed = help.flags.flatMap((entry) => (entry.flag ? flagOf(doc, entry, entry.flag) : []));
  const arities = new Map(
    [...above, ...listed].flatMap((flag) => allSpellings(flag).map((each) => [each, flag.arity] as const)),
  );
  const known: Known = {
    arityOf: (spelling) => arities.get(spelling),
    commands: new Set(help.commands.flatMap(({ names }) => names)),
  };
  const all = help.usages.flatMap((usage) => {
    const rest = afterWords(usage, program, words);
    return rest === undefined ? [] : { ...readOperands(rest, known), usage };
  });
  const direct = all.filter(({ slot }) => !slot);
  const lines = direct.length > 0 ? direct : all;
  const isGroup = help.commands.length > 0 && !direct.some(({ positionals }) => positionals.length > 0);

  const doubts = help.flags.flatMap(({ flag, term }) => (flag ? [] : `"${term}" cannot be read as a flag.`));
  const hasEveryFlag = doubts.length === 0;
  const before = doubts.length;
  if (lines.length === 0) doubts.push("No usage line names the command.");
  if (lines.some(({ isSure }) => !isSure)) doubts.push("A usage line cannot be read in full.");
  const shapeOf = ({ positionals, flags }: Line): string =>
    JSON.stringify([positionals, flags.filter(({ required }) => required)]);
  if (!isGroup && new Set(lines.map(shapeOf)).size > 1) doubts.push("The usage lines differ.");
  const positionals = positionalsOf(doc, help, lines, doubts);
  const hasEveryPositional = doubts.length === before;
  const flags = withUsage(doc, listed, lines);
  if (flags.some(({ arity, required }) => arity === "unknown" && required))
    doubts.push("A required flag's value is not shown.");

  // A flag that the text names and no list has shows that some are hidden, and so does help that has topics.
  const spelled = new Set([...flags, ...above].flatMap(allSpellings));
  const namesMore = (doc.text.replace(/(?<=\w-)\n\s*/g, "").match(NAMED_FLAG) ?? []).some(
    (each) => !spelled.has(each) && each !== "--help",
  );
  const hasTopics = flags.some(({ spellings, arity }) => spellings.includes("--help") && arity !== "none");
  const isManual = /^\S+\(\d\w*\)\s/.test(doc.text.trimStart());
  const complete = {
    flags: hasEveryFlag && listed.length > 0 && !namesMore && !hasTopics && !isManual,
    positionals: hasEveryPositional,
  };
  return { flags, positionals, complete, isGroup, doubts };
}
