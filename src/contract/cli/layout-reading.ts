// One reader's account of commands whose layout the parser could not settle, checked against their pages.

import { z } from "zod";
import type { Prompt } from "../../models/model.js";
import { partId } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { Citation } from "../../records/task.js";
import { type Ask, type Consulted, consult, type Role, sift } from "../author/consult.js";
import { Excerpt, holds } from "../author/excerpt.js";
import { spellingsOf } from "../lines/parse.js";
import { type Command, wordsOf } from "./commands.js";
import type { FlagInput, PositionalInput } from "./inputs.js";
import { idOf } from "./operations.js";
import type { Program } from "./program.js";

/** A command to be read, with the page that tells of it. */
export interface Unsettled {
  command: Command;
  doc: Doc;
}

export interface Call {
  /** The keywords that follow the command's own words. */
  words: string[];
  summary: Citation | undefined;
  /** Null where the help names the call and does not show what it takes. */
  positionals: PositionalInput[] | null;
  required: string[];
  citation: Citation;
}

export interface LayoutReading {
  flags: FlagInput[];
  calls: Call[];
}

const quote = z.string().min(1);
const spelling = z.string().regex(/^--?[^\s=-][^\s=]*$/);
const flagSchema = z.object({
  spellings: z.array(spelling).min(1),
  values: z.enum(["none", "one", "optional", "many", "unknown"]),
  choices: z.array(z.string()).nullish(),
  meaning: quote.nullish(),
  quote,
});
const argumentSchema = z.object({
  name: z.string().trim().min(1),
  required: z.boolean(),
  many: z.boolean(),
  meaning: quote.nullish(),
});
const callSchema = z.object({
  words: z.array(z.string().regex(/^\w[\w:.-]*$/)).max(4),
  summary: quote.nullish(),
  arguments: z.array(argumentSchema).nullable(),
  requiredFlags: z.array(spelling).default([]),
  quote,
});
const commandSchema = z.object({ for: z.string(), flags: z.array(flagSchema).default([]), calls: z.array(callSchema) });

const nameOf = (command: Command, { name }: Program): string => [name, ...wordsOf(command)].join(" ");

const OPENING = "The passages are the help of a command-line tool. Say how each command named below is called.";

export const asksForLayout = (prompt: Prompt): boolean => prompt.question.startsWith(OPENING);

function question(some: readonly Unsettled[], program: Program): string {
  const asked = some.map(({ command }) => ({
    for: nameOf(command, program),
    known: (program.inputs.get(command)?.flags ?? []).flatMap(({ arity, spellings }) =>
      arity === "unknown" ? [] : spellings.slice(-1),
    ),
  }));
  return `${OPENING} Reply with {"commands": [{"for": its name as given, "calls": […], "flags": […]}, …]}.
- "calls" has one entry for each way to call it that the help gives, the plainest first: {"words": […], "summary": …, "arguments": […], "requiredFlags": […], "quote": …}.
  - "words" are the fixed words that must be typed after the command's name, as a subcommand's are. Empty where there are none.
  - "summary" is a quote that says what a call with such words does, or null.
  - "arguments" are the positional arguments in order, each as {"name": as the help names it, "required": true or false, "many": whether several may be given, "meaning": a quote that explains it, or null}. What is typed as one word is one argument. Give null in place of the list where the help names a subcommand and does not show what it takes.
  - "requiredFlags" has a spelling of each flag without which this call is wrong. Where one of several is needed, give a call for each.
  - "quote" is where the help shows the call.
- "flags" are its flags other than those in "known", each as {"spellings": with their dashes, "values": how many follow it ("none", "one", "optional", "many", or "unknown" where the help does not show it), "choices": the only values allowed, or null, "meaning": a quote that explains it, or null, "quote": where the help spells it}.

The commands, as data:
${JSON.stringify(asked)}`;
}

/** In the case that the help has it, since `-v` is not `-V`. */
const isSpelled = (text: string, flag: string): boolean =>
  [text.replaceAll("[no-]", ""), text.replaceAll("[no-]", "no-")].some((each) =>
    each.split(/[^\w?#@-]+/).includes(flag),
  );

function checkFlag(written: z.output<typeof flagSchema>, page: Excerpt): FlagInput | string {
  const { spellings, values, choices, meaning } = written;
  const citation = page.cite(written.quote);
  if (!citation) return `The quote for ${spellings[0]} is not on its command's page: ${written.quote}`;
  const stray = spellings.find((each) => !isSpelled(citation.quote, each));
  if (stray) return `The quote for ${stray} does not spell it.`;
  const invented = choices?.find((choice) => !page.holds(choice));
  if (invented !== undefined) return `The help does not give ${spellings[0]} the value "${invented}".`;
  const description = meaning ? page.cite(meaning)?.quote.replace(/\s+/g, " ") : "";
  if (description === undefined) return `The meaning of ${spellings[0]} is not on its command's page: ${meaning}`;
  return { spellings, arity: values, ...(choices?.length && { choices }), description, required: false, citation };
}

function checkCall(written: z.output<typeof callSchema>, page: Excerpt, spelled: ReadonlySet<string>): Call | string {
  const { words, summary, requiredFlags } = written;
  const citation = page.cite(written.quote);
  if (!citation) return `The quote for a call is not on its command's page: ${written.quote}`;
  const stray =
    words.find((word) => !holds(citation.quote, word)) ??
    written.arguments?.find(({ name }) => !page.holds(name))?.name;
  if (stray !== undefined) return `The help does not show "${stray}" in the call ${written.quote}`;
  const unlisted = requiredFlags.find((flag) => !spelled.has(flag));
  if (unlisted) return `${unlisted} is required, and is not among the command's flags.`;
  const positionals = written.arguments?.map(({ name, required, many, meaning }) => {
    const said = meaning ? page.cite(meaning) : undefined;
    const description = said?.quote.replace(/\s+/g, " ") ?? "";
    return {
      name: name.replace(/[<>[\]]|\.{3}/g, "") || "argument",
      required,
      many,
      description,
      citation: said ?? citation,
    };
  });
  return {
    words,
    summary: summary ? page.cite(summary) : undefined,
    positionals: positionals ?? null,
    required: requiredFlags,
    citation,
  };
}

/** `budget` is in characters. A command of which a call fails its check has no reading, lest a valid line be refused. */
export function readLayouts(
  ask: Ask,
  role: Role,
  some: readonly Unsettled[],
  program: Program,
  budget: number,
): Promise<Consulted<Map<Command, LayoutReading>> | undefined> {
  const whole = (doc: Doc): { doc: Doc; start: number; end: number } => ({ doc, start: 0, end: doc.text.length });
  return consult(ask, {
    id: partId.operation({ id: idOf((some[0] as Unsettled).command) }),
    role,
    docs: new Excerpt(
      some.map(({ doc }) => whole(doc)),
      budget,
    ).shown,
    question: question(some, program),
    schema: z.object({ commands: z.array(commandSchema) }),
    check({ commands }) {
      const faults: string[] = [];
      const read = some.flatMap(({ command, doc }): [Command, LayoutReading][] => {
        const written = commands.find((each) => each.for === nameOf(command, program));
        if (!written) return [];
        const page = new Excerpt([whole(doc)], budget);
        const flags = sift(written.flags, (flag) => checkFlag(flag, page), faults);
        const spelled = new Set([...(program.inputs.get(command)?.flags ?? []), ...flags].flatMap(spellingsOf));
        const calls = sift(written.calls, (call) => checkCall(call, page, spelled), faults);
        return calls.length > 0 && calls.length === written.calls.length ? [[command, { flags, calls }]] : [];
      });
      return { value: new Map(read), faults };
    },
  });
}
