// The account of a program's help, as far as its layout gives it.
import type { Account, CitedForm, Operation, Provenance } from "../../records/contract.js";
import type { Corpus, Doc } from "../../records/corpus.js";
import type { Citation } from "../../records/task.js";
import { groupBy } from "../../util/collections.js";
import { compareText } from "../../util/hash.js";
import { cite } from "../pages/citation.js";
import { type Command, commandsOf, wordsOf } from "./commands.js";
import { type FlagInput, formOf, type Inputs } from "./inputs.js";
import { readOperands } from "./operands.js";
import { type Reading, readPage } from "./page.js";
import { firstSentence, paragraphsOf } from "./summary.js";

/** A command's own inputs, with where they come from. */
export interface Sourced extends Reading {
  provenance: Provenance;
}

/** A program's commands and what is known of each. One that was not read has no entry. */
export interface Program {
  name: string;
  commands: Command[];
  inputs: Map<Command, Sourced>;
}

export const wholePage = (doc: Doc): Citation => cite(doc, { start: 0, end: doc.text.length });

const ancestorsOf = ({ parent }: Command): Command[] => (parent ? [parent, ...ancestorsOf(parent)] : []);
const isSame = (one: FlagInput, other: FlagInput): boolean =>
  one.spellings.join() === other.spellings.join() && one.description === other.description;

/** Nearest first. That a flag holds below its command is sure only where the page below lists it too. */
function flagsAbove(command: Command, inputs: Program["inputs"]): FlagInput[] {
  return ancestorsOf(command).flatMap((above) =>
    (inputs.get(above)?.flags ?? []).map((flag): FlagInput => {
      const required = flag.required && inputs.get(above)?.isGroup === true;
      return { ...flag, required, inherited: "parent", depth: above.words.length };
    }),
  );
}

function fromList({ listed, listing }: Command): Sourced {
  const read = readOperands(listed?.operands ?? "", { arityOf: () => undefined, commands: new Set() });
  const said = { description: "", citation: listing };
  return {
    flags: read.flags.map(({ term, required }) => ({ ...term, ...said, required })),
    positionals: read.positionals.map((operand) => ({ ...operand, ...said })),
    complete: { flags: false, positionals: false },
    isGroup: false,
    doubts: ["It has no help of its own."],
    provenance: { source: "rules", confirmedBy: null, citations: [listing] },
  };
}

/** Where no flag of a whole program shows a value, its help may just not show them. */
function doubtSwitches(inputs: Program["inputs"]): void {
  const flags = [...inputs.values()].flatMap((each) => each.flags);
  if (flags.some(({ arity }) => arity !== "none" && arity !== "unknown")) return;
  const isPlain = ({ spellings, negations }: FlagInput): boolean =>
    Boolean(negations?.length) || spellings.some((each) => /^--?(?:help|version|no-.*)$/.test(each));
  for (const each of inputs.values()) {
    const open = each.flags.filter((flag) => !isPlain(flag));
    if (open.length === 0) continue;
    for (const flag of open) flag.arity = "unknown";
    each.doubts.push("No flag is shown with a value.");
    each.provenance = { ...each.provenance, source: "rules", confirmedBy: null };
  }
}

export function readProgram(corpus: Pick<Corpus, "receipts">, docs: readonly Doc[]): Program {
  const commands = commandsOf(corpus, docs);
  const name = commands[0]?.page?.doc.title ?? "";
  const inputs: Program["inputs"] = new Map();
  for (const command of commands) {
    const { page, words, isListedOnly } = command;
    if (isListedOnly) inputs.set(command, fromList(command));
    if (!page) continue;
    const reading = readPage(page.doc, page.help, name, words, flagsAbove(command, inputs));
    // Help whose every part has its place in a known layout is as good as a spec.
    const trust =
      reading.doubts.length === 0
        ? ({ source: "spec", confirmedBy: "spec" } as const)
        : ({ source: "rules", confirmedBy: null } as const);
    inputs.set(command, { ...reading, provenance: { ...trust, citations: [wholePage(page.doc)] } });
  }
  doubtSwitches(inputs);
  return { name, commands, inputs };
}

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
  const isInterrupted = parents.some((each) => each?.isGroup && each.positionals.some(({ required }) => required));
  const complete = { flags: own.complete.flags, positionals: own.complete.positionals && !isInterrupted };
  const inputs: Inputs = { ...own, flags: [...flags, ...above], complete };
  const provenance = isInterrupted ? { ...own.provenance, confirmedBy: null } : own.provenance;
  return [formOf(pathOf(command, program), { program: program.name, words: command.words }, inputs, provenance)];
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
    id: command.parent ? `command ${path}` : "command",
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

/** The contract without an author, and without needs. */
export const readCli = (corpus: Pick<Corpus, "api" | "receipts">, docs: readonly Doc[]): Account =>
  accountOfProgram(corpus.api, readProgram(corpus, docs));
