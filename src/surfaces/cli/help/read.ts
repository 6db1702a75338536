import { escapeRegExp } from "../../../util/text.js";
import { type CommandList, commandsOf } from "./commands.js";
import { isOverlong } from "./lines.js";
import { entriesOf, type HelpEntry, type Section, sectionsOf } from "./sections.js";
import { readTerm, STARTS_WITH_FLAG, type Term } from "./term.js";
import { leadingWords, type Usage, usagesOf } from "./usage.js";

export interface FlagEntry extends HelpEntry {
  heading: string;
  /** Undefined where it starts as a flag does and cannot be read. */
  flag: Term | undefined;
}

/** One page of help, by its layout. */
export interface Help extends CommandList {
  /** Without the usage lines. What follows those is a section with no heading. */
  sections: Section[];
  usages: Usage[];
  flags: FlagEntry[];
  /** It is too long to be read whole. */
  isCut: boolean;
}

const NO_FLAGS = /^(?:examples?|name|see also|exit|environment)\b/i;
const OF_FLAGS = /\b(?:options?|flags?|arguments)\b/i;

function flagsIn({ heading, lines }: Section): FlagEntry[] {
  if (NO_FLAGS.test(heading) && !OF_FLAGS.test(heading)) return [];
  const entries = entriesOf(lines);
  return entries.flatMap((entry, at) => {
    if (!STARTS_WITH_FLAG.test(entry.term)) return [];
    const before = entries[at - 1];
    // A line of a paragraph may happen to start with a flag.
    const isProse =
      entry.lines.length === 0 &&
      before?.indent === entry.indent &&
      before.lines.length === 0 &&
      !entry.opens &&
      !STARTS_WITH_FLAG.test(before.term);
    const flag = readTerm(entry.term);
    return isProse || (!flag && entry.lines.length === 0 && entry.indent === 0) ? [] : { ...entry, heading, flag };
  });
}

/** Help with no heading for its usage may open with it. */
function withHeadedUsage(sections: Section[], words: readonly string[]): Section[] {
  const [opening, ...rest] = sections;
  const call = new RegExp(
    `^[\\w.-]+${words.map((word) => ` ${escapeRegExp(word)}`).join("")}(?: [<[].*[>\\]])${words.length > 0 ? "?" : ""}$`,
  );
  const isUsage =
    rest.length > 0 && !rest.some(({ heading }) => heading === "Usage") && call.test(opening?.lines[0]?.text ?? "");
  return opening && isUsage ? [{ ...opening, heading: "Usage" }, ...rest] : sections;
}

/** `words` lead from the program to the command whose help this is. */
export function readHelp(text: string, words: readonly string[]): Help {
  const usages: Usage[] = [];
  const sections = withHeadedUsage(sectionsOf(text), words).map((section) => {
    if (section.heading !== "Usage") return section;
    const read = usagesOf(section);
    usages.push(...read.usages);
    return { heading: "", lines: read.rest };
  });
  const own = [...(usages[0] ? leadingWords(usages[0]).slice(0, 1) : []), ...words];
  const usage = usages.map((each) => each.text).join("\n");
  const [{ commands, isWhole }, isCut] = [commandsOf(sections, usage, own), isOverlong(text)];
  return { sections, usages, flags: sections.flatMap(flagsIn), commands, isWhole: isWhole && !isCut, isCut };
}

/** Whether an output is help at all, and not what a program prints as it works or fails. */
export const isHelp = ({ usages, flags, commands }: Help): boolean =>
  usages.length > 0 || commands.length > 0 || flags.some(({ flag, lines }) => flag && lines.length > 0);
