// Two readers, neither of whom sees the other's account, read what the parser could not. What both give is confirmed.

import type { Rejection } from "../../records/task.js";
import { groupBy, sumBy } from "../../util/collections.js";
import { byTicket } from "../../util/ticket.js";
import type { Ask } from "../author/consult.js";
import { SHOWN } from "../author/excerpt.js";
import type { Draw } from "../author/inventory.js";
import { spellingsOf } from "../lines/parse.js";
import type { Command } from "./commands.js";
import { distinctWays, type FlagInput, shapeOf, type Way } from "./inputs.js";
import { type Call, type LayoutReading, readLayouts, type Unsettled } from "./layout-reading.js";
import { idOf, pathOf } from "./operations.js";
import type { Program, Sourced } from "./program.js";

const PER_PROMPT = 8;
/** Goals are drawn by the same tickets, from fewer commands. */
const DRAW_FACTOR = 2;

function unsettledOf(program: Program, { operations, named }: Draw): Unsettled[] {
  const drawn = byTicket(program.commands, idOf).slice(0, DRAW_FACTOR * operations);
  const asked = program.commands.filter((each) =>
    named.some((text) => [idOf(each), pathOf(each, program)].includes(text.trim())),
  );
  return [...new Set([...program.commands.slice(0, 1), ...drawn, ...asked])].flatMap((command) => {
    const { doubts = [], isGroup = false } = program.inputs.get(command) ?? {};
    const doc = (command.page ?? command.parent?.page)?.doc;
    return doc && doubts.length > 0 && !isGroup ? { command, doc } : [];
  });
}

function batchesOf(all: readonly Unsettled[], budget: number): Unsettled[][] {
  const batches: Unsettled[][] = [];
  for (const each of all) {
    const last = batches.at(-1);
    const docs = new Set([...(last ?? []), each].map(({ doc }) => doc));
    const size = sumBy([...docs], ({ text }) => text.length);
    if (last && last.length < PER_PROMPT && size <= Math.min(budget, SHOWN.operation)) last.push(each);
    else batches.push([each]);
  }
  return batches;
}

const overlaps = (one: FlagInput, other: FlagInput): boolean =>
  spellingsOf(one).some((each) => other.spellings.includes(each));

/** A flag that one reader gives stands in the help, but what it takes is known only where both say the same. */
function flagsOf(parsed: readonly FlagInput[], first: LayoutReading, second: LayoutReading | undefined): FlagInput[] {
  const read = [
    ...first.flags,
    ...(second?.flags ?? []).filter((flag) => !first.flags.some((each) => overlaps(each, flag))),
  ].map((flag): FlagInput => {
    const [one, other] = [first, second].map((reading) => reading?.flags.find((each) => overlaps(each, flag)));
    const hasChoices = String(one?.choices?.toSorted()) === String(other?.choices?.toSorted());
    return {
      ...flag,
      arity: one?.arity === other?.arity ? flag.arity : "unknown",
      choices: hasChoices ? flag.choices : undefined,
    };
  });
  const settled = parsed.map((flag) => {
    const own = flag.arity === "unknown" ? read.find((each) => overlaps(flag, each)) : undefined;
    return own ? { ...flag, arity: own.arity, choices: flag.choices ?? own.choices } : flag;
  });
  return [...settled, ...read.filter((flag) => !parsed.some((each) => overlaps(each, flag)))];
}

function waysOf(calls: readonly Call[], flags: readonly FlagInput[]): Way[] {
  const usual = (spelling: string): string =>
    flags.find((flag) => flag.spellings.includes(spelling))?.spellings[0] ?? spelling;
  return calls.flatMap(({ positionals, required }) =>
    positionals ? { positionals, required: required.map(usual) } : [],
  );
}

/** Puts the readings in the place of the parser's. A call with words of its own becomes a command under this one. */
function settle(program: Program, command: Command, first: LayoutReading, second: LayoutReading | undefined): void {
  const parsed = program.inputs.get(command) as Sourced;
  const flags = flagsOf(parsed.flags, first, second);
  const [own, others] = [first.calls, second?.calls ?? []].map((calls) =>
    groupBy(calls, ({ words }) => words.join(" ")),
  );
  const inputsOf = (words: string): Sourced | undefined => {
    const [ways = [], rivals = []] = [own, others].map((calls) => waysOf(calls?.get(words) ?? [], flags));
    if (ways.length === 0) return undefined;
    const shapes = (some: Way[]): string => [...new Set(some.map(shapeOf))].sort().join();
    const isAgreed = shapes(ways) === shapes(rivals);
    return {
      flags,
      ways: distinctWays([...ways, ...rivals]),
      complete: { flags: false, positionals: isAgreed },
      isGroup: false,
      doubts: isAgreed ? [] : ["Two readings differ."],
      provenance: { ...parsed.provenance, source: "author", confirmedBy: isAgreed ? "reading" : null },
    };
  };
  const asGroup = {
    ...parsed,
    flags,
    ways: distinctWays([]),
    complete: { flags: false, positionals: false },
    isGroup: true,
  };
  program.inputs.set(command, inputsOf("") ?? asGroup);
  const known = new Set(program.commands.map(idOf));
  for (const [text, [{ words, summary, citation }]] of own as Map<string, [Call]>) {
    if (known.has([idOf(command), text].join(" ").trim()) || words[0] === "help") continue;
    const { start, end } = citation;
    const under: Command = {
      words: [...command.words, ...words.map((word) => [word])],
      parent: command,
      listed: { names: words.slice(-1), operands: "", summary: summary?.quote.replace(/\s+/g, " ") ?? "", start, end },
      listing: citation,
      page: undefined,
      isListedOnly: false,
      synonyms: [],
    };
    program.commands.push(under);
    const inputs = inputsOf(text);
    if (inputs) program.inputs.set(under, inputs);
  }
}

/** The program with its unsettled commands read. Undefined while a reply is awaited. */
export async function authorLayouts(
  parsed: Program,
  ask: Ask,
  budget: number,
  draw: Draw,
): Promise<{ program: Program; rejected: Rejection[] } | undefined> {
  const room = Math.min(budget, SHOWN.needs);
  const replies = await Promise.all(
    batchesOf(unsettledOf(parsed, draw), room).map((some) =>
      Promise.all([readLayouts(ask, "author", some, parsed, room), readLayouts(ask, "confirmer", some, parsed, room)]),
    ),
  );
  if (!replies.flat().every(Boolean)) return undefined;
  const program = { ...parsed, commands: [...parsed.commands], inputs: new Map(parsed.inputs) };
  for (const [first, second] of replies)
    for (const [command, reading] of first?.value ?? []) settle(program, command, reading, second?.value?.get(command));
  return { program, rejected: replies.flat().flatMap((reply) => reply?.rejected ?? []) };
}
