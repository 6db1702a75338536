// A program's commands, each with the inputs that the layout of its help gives.
import type { Provenance } from "../../records/contract.js";
import type { Corpus, Doc } from "../../records/corpus.js";
import type { Citation } from "../../records/task.js";
import { cite } from "../pages/citation.js";
import { type Command, commandsOf } from "./commands.js";
import type { FlagInput } from "./inputs.js";
import { readOperands } from "./operands.js";
import { type Reading, readPage } from "./page.js";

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

export const ancestorsOf = ({ parent }: Command): Command[] => (parent ? [parent, ...ancestorsOf(parent)] : []);

/** Nearest first. That a flag holds below its command is sure only where the page below lists it too. */
export function flagsAbove(command: Command, inputs: Program["inputs"]): FlagInput[] {
  return ancestorsOf(command).flatMap((above) => {
    const { flags = [], ways = [], isGroup = false } = inputs.get(above) ?? {};
    return flags.map((flag): FlagInput => {
      const isInEvery = ways.every((way) => flag.spellings.some((each) => way.required.includes(each)));
      return {
        ...flag,
        required: isGroup && (flag.required || isInEvery),
        inherited: "parent",
        depth: above.words.length,
      };
    });
  });
}

function fromList({ listed, listing }: Command): Sourced {
  const read = readOperands(listed?.operands ?? "", {
    arityOf: () => undefined,
    listed: new Set<string>(),
    commands: new Set(),
  });
  const said = { description: "", citation: listing };
  return {
    flags: read.flags.map(({ term, required }) => ({ ...term, ...said, required })),
    ways: [{ positionals: read.positionals.map((operand) => ({ ...operand, ...said })), required: [] }],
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
  for (const [{ page }, each] of inputs) {
    const isBracketed = (spelling: string): boolean =>
      page?.help.usages.some(({ text }) => text.includes(`[${spelling}]`)) ?? false;
    const open = each.flags.filter((flag) => !isPlain(flag) && !flag.spellings.some(isBracketed));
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
