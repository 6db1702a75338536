// The subcommands that a help lists. Each may be run with `--help`, so a word is taken only where the layout is sure.
import type { Span } from "../../../util/span.js";
import { type Line, wordsOutside } from "./lines.js";
import { descriptionOf, entriesOf, type HelpEntry, type Section } from "./sections.js";
import { STARTS_WITH_FLAG } from "./term.js";

export interface Listed extends Span {
  /** The listed word, then its aliases. */
  names: string[];
  /** What follows the word in the list, such as `[options] <id>`. */
  operands: string;
  summary: string;
}

export interface CommandList {
  commands: Listed[];
  /** Nothing shows that it leaves some out, and every line of it was read. */
  isWhole: boolean;
}

const WORD = /^[A-Za-z][\w:.-]{0,63}$/;
const NAMES_COMMANDS = /\b(?:sub-?)?commands\b|^(?:sub-?)?command$/i;
/** Lists of something else, or of what is not the program's to run. */
const NAMES_OTHER =
  /\b(?:options|flags|examples?|alias(?:es)?|topics|keys?|variables|interactive|shell|prompt|repl)\b/i;
const PLAIN = /^(?:(?:available|all|the|list of) )*(?:sub-?)?commands?(?: are)?$|^positional arguments$/i;
const ALIASES = /[[(]alias(?:es)?: ([^\])]+)[\])]/;
/** As argparse shows its subparsers, or one word for them. */
const SLOT = /^\{[^{}]+\}$|^<?(?:sub-?)?command>?$/i;
const OPERAND = /^(?:[[<{(]|[A-Z][A-Z\d_-]*(?:\.\.\.)?$|--?\w|\.\.\.$)/;

/** `own` are the words that call the command whose help this is, which some lists repeat. */
function listedOf(entry: HelpEntry, own: readonly string[]): Listed | undefined {
  const all = wordsOutside(entry.term.replace(/[:*]$/, "").replace(/\s*[,|]\s*/g, "|"));
  const repeated = own.findIndex((_, at) => own.slice(at).every((word, index) => all[index] === word));
  const words =
    repeated >= 0 && WORD.test(all[own.length - repeated]?.split("|")[0] ?? "")
      ? all.slice(own.length - repeated)
      : all;
  const bracketed = /^\(([\w|-]+)\)$/.exec(words[1] ?? "")?.[1];
  const operands = words.slice(bracketed ? 2 : 1);
  const summary = descriptionOf(entry);
  const names = [words[0], bracketed, ALIASES.exec(summary)?.[1]].flatMap((each) => each?.split(/\||, /) ?? []);
  if (!names.every((name) => WORD.test(name)) || !operands.every((word) => OPERAND.test(word))) return undefined;
  if (!/^[a-z]/.test(names[0] ?? "") && !entry.isBeside) return undefined;
  const { start, end } = entry;
  return { names, operands: operands.join(" "), summary: summary.replace(ALIASES, "").trim(), start, end };
}

const bareWords = (words: readonly string[], { start, end }: Span): Listed[] =>
  words.map((word) => ({ names: [word], operands: "", summary: "", start, end }));

/** Words with commas between them, over one line or more. */
function commaList(lines: readonly Line[]): Listed[] | undefined {
  const words = lines.map(({ text }) => text.split(/,\s*/).filter(Boolean));
  const isList = words.flat().length > 2 && words.flat().every((word) => WORD.test(word));
  return isList && lines.slice(0, -1).every(({ text }) => text.endsWith(",")) && /,/.test(lines[0]?.text ?? "")
    ? lines.flatMap((line, at) => bareWords(words[at] as string[], line))
    : undefined;
}

function tableOf(lines: readonly Line[], own: readonly string[]): CommandList {
  const commas = commaList(lines);
  if (commas) return { commands: commas, isWhole: true };
  const entries = entriesOf(lines);
  const commands = entries.flatMap((entry) => (entry.indent === entries[0]?.indent && listedOf(entry, own)) || []);
  return { commands, isWhole: commands.length === entries.length };
}

/** The indented lines under a heading. Labels at the margin may divide them, but only above a table. */
function groupsOf(lines: readonly Line[]): Line[][] {
  const groups: Line[][] = [[]];
  for (const line of lines) {
    if (line.indent > 0) groups.at(-1)?.push(line);
    else groups.push([]);
  }
  const isTable = (group: Line[]): boolean => group[0]?.opens === false && entriesOf(group).every((it) => it.isBeside);
  // What stands under a label after a list that has none is another matter.
  return groups[0]?.length ? groups.slice(0, 1) : groups.filter(isTable);
}

/** Subparsers stand under their slot, which the usage follows with dots. Without those, it is a choice of values. */
function slotted({ lines }: Section, usage: string, own: readonly string[]): CommandList[] {
  return entriesOf(lines).flatMap((entry) => {
    if (!SLOT.test(entry.term) || !usage.includes(`${entry.term} ...`)) return [];
    const under = lines.filter(
      ({ start, indent }) => start > entry.start && start < entry.end && indent <= entry.indent + 2,
    );
    const first = under[0]?.start ?? entry.end;
    const table = tableOf(
      lines.filter(({ start }) => start >= first && start < entry.end),
      own,
    );
    const named = new Set(table.commands.flatMap(({ names }) => names));
    const rest = entry.term.startsWith("{") ? entry.term.slice(1, -1).split(",") : [];
    const unnamed = rest.filter((word) => WORD.test(word) && !named.has(word));
    return { commands: [...table.commands, ...bareWords(unnamed, entry)], isWhole: table.isWhole && rest.length > 0 };
  });
}

export const listsCommands = (heading: string): boolean => NAMES_COMMANDS.test(heading) && !NAMES_OTHER.test(heading);

export function commandsOf(sections: readonly Section[], usage: string, own: readonly string[]): CommandList {
  const lists = sections.flatMap((section) => {
    const slots = slotted(section, usage, own);
    if (slots.length > 0) return slots.map((list) => ({ ...list, isPlain: true }));
    if (!listsCommands(section.heading) || STARTS_WITH_FLAG.test(section.lines[0]?.text ?? "")) return [];
    return groupsOf(section.lines).map((lines) => ({ ...tableOf(lines, own), isPlain: PLAIN.test(section.heading) }));
  });
  const all = lists.flatMap(({ commands }) => commands);
  const seen = new Set<string>();
  return {
    commands: all.filter(({ names: [name = ""] }) => !seen.has(name) && seen.add(name)),
    isWhole:
      !sections.some(({ heading }) => /^topics$/i.test(heading)) &&
      lists.every(({ isWhole }) => isWhole) &&
      (lists.length === 0 || lists.some(({ isPlain }) => isPlain)),
  };
}
