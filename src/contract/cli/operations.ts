// A program's commands as the operations of an account.
import type { Account, CitedForm, Operation } from "../../records/contract.js";
import { groupBy } from "../../util/collections.js";
import { compareText } from "../../util/hash.js";
import { cite } from "../pages/citation.js";
import { type Command, wordsOf } from "./commands.js";
import { type FlagInput, formOf } from "./inputs.js";
import { ancestorsOf, flagsAbove, type Program } from "./program.js";
import { firstSentence, paragraphsOf } from "./summary.js";

const isSame = (one: FlagInput, other: FlagInput): boolean =>
  one.spellings.join() === other.spellings.join() && one.description === other.description;

export const idOf = (command: Command): string => ["command", ...wordsOf(command)].join(" ");

export const pathOf = (command: Command, { name }: Program): string => wordsOf(command).join(" ") || name;

/** `as` is the command whose page is read, which for an alias with no page is another. */
function formsOf(command: Command, as: Command, program: Program): CitedForm[] {
  const own = program.inputs.get(as);
  if (!own) return [];
  const above = flagsAbove(command, program.inputs);
  const flags = own.flags.map(({ inherited, ...flag }): FlagInput => {
    const isGlobal = command.parent && (inherited !== undefined || above.some((each) => isSame(each, flag)));
    return isGlobal ? { ...flag, inherited: "global" } : flag;
  });
  const parents = ancestorsOf(command).map((each) => program.inputs.get(each));
  // An argument of a command above stands between the words, which a syntax cannot say.
  const isInterrupted = parents.some(
    (each) => each?.isGroup && each.ways[0]?.positionals.some(({ required }) => required),
  );
  const complete = { flags: own.complete.flags, positionals: own.complete.positionals && !isInterrupted };
  const provenance = isInterrupted ? { ...own.provenance, confirmedBy: null } : own.provenance;
  const call = { program: program.name, words: command.words };
  return own.ways.map((way) =>
    formOf(pathOf(command, program), call, { ...own, flags: [...flags, ...above], complete, ...way }, provenance),
  );
}

/** Commands that are one by their own help, the first listed first. */
function twinsOf({ commands }: Program): Command[][] {
  const byPath = new Map(commands.map((command) => [wordsOf(command).join(" "), command]));
  const first = new Map<Command, Command>();
  for (const command of commands) {
    const twins = [
      command,
      ...command.synonyms.flatMap((words) => (words.length > 0 && byPath.get(words.join(" "))) || []),
    ];
    const leader = twins.map((each) => first.get(each)).find(Boolean) ?? command;
    for (const twin of twins) if (!first.has(twin)) first.set(twin, leader);
  }
  return [...groupBy(commands, (command) => first.get(command)).values()];
}

/** An alias that is a whole command differs from a listed one in its last word. */
function withSynonyms(command: Command, { commands }: Program): Command {
  if (command.synonyms.length === 0) return command;
  const above = wordsOf(command).slice(0, -1).join(" ");
  const siblings = commands.filter((each) => each.parent === command.parent).flatMap(({ words }) => words.at(-1) ?? []);
  const more = command.synonyms.flatMap((words) => (words.slice(0, -1).join(" ") === above ? words.slice(-1) : []));
  const last = [...new Set([...(command.words.at(-1) ?? []), ...more.filter((word) => !siblings.includes(word))])];
  return command.parent ? { ...command, words: [...command.words.slice(0, -1), last] } : command;
}

function operationOf(twins: Command[], program: Program): Operation {
  const command = twins.find((each) => program.inputs.has(each)) ?? (twins[0] as Command);
  const paragraphs = command.page ? paragraphsOf(command.page.help) : [];
  const said = [firstSentence(paragraphs[0] ?? ""), command.listed?.summary ?? ""].filter(Boolean);
  // A list may cut a summary short.
  const summaries = [...new Set(said.map((text) => text.replace(/(?<!\.)\.$/, "")))].filter(
    (text, at) => at === 0 || !text.endsWith("..."),
  );
  const path = pathOf(command, program);
  const ordered = [command, ...twins.filter((each) => each !== command)];
  return {
    id: idOf(command),
    protocol: "cli",
    method: "command",
    path,
    source: "spec",
    summaries,
    description: paragraphs.join("\n\n") || (command.listed?.summary ?? ""),
    deprecated: said.some((text) => /^\W*deprecated\b|[[(]deprecated\b/i.test(text)),
    incidental: false,
    forms: ordered.flatMap((each) =>
      formsOf(withSynonyms(each, program), program.inputs.has(each) ? each : command, program),
    ),
    responses: [],
    listing: command.listing,
  };
}

export function accountOfProgram(api: string, program: Program): Account {
  const { commands } = program;
  const lists = commands.flatMap(({ page }) => (page?.help.commands.length ? [page] : []));
  // A command that was not read may have more under it, and so may one whose usage was not understood.
  const isKnown = (command: Command): boolean =>
    command.page
      ? command.page.help.isWhole && program.inputs.get(command)?.complete.positionals === true
      : command.isListedOnly || command.synonyms.length > 0;
  const complete = commands.length > 0 && commands.every(isKnown);
  const listings = lists.map(({ doc, help }) =>
    cite(doc, {
      start: Math.min(...help.commands.map(({ start }) => start)),
      end: Math.max(...help.commands.map(({ end }) => end)),
    }),
  );
  return {
    api,
    author: null,
    servers: [],
    ways: [],
    operations: twinsOf(program)
      .map((twins) => operationOf(twins, program))
      .sort((a, b) => compareText(a.id, b.id)),
    mentioned: [],
    listings: complete ? listings.sort((a, b) => b.quote.length - a.quote.length) : [],
    complete,
    definitions: {},
    facts: [],
    gaps: [],
    rejected: [],
  };
}
