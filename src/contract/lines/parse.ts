// Reads arguments by a command's syntax. Where the help leaves open how many values a flag takes, every reading is given.
import type { Flag, Positional, Syntax } from "../../records/form.js";

/** One mention of a flag. A negation, or `=false`, turns it off. */
export interface Use {
  flag: Flag;
  on: boolean;
  values: string[];
}

/** One way to read a command line as this command. */
export interface Parse {
  uses: Use[];
  operands: string[];
  faults: string[];
  /** What the help does not settle. */
  doubts: string[];
}

interface State extends Parse {
  rest: string[];
  /** How many of the subcommand's words have been read. */
  depth: number;
}

/** These bound the time that a line of many unknown flags can take. */
const MOST_STEPS = 4000;
const MOST_WORDS = 200;
const BOOLEAN = /^(?:true|false)$/i;

/** Help need not list the flag that printed it. */
const HELP: Flag = { name: "help", spellings: ["--help"], arity: "none", inherited: "global" };
const COMMAND = /^(?:command|cmd)$/i;
const ARGUMENTS = /^(?:args?|arguments)$/i;

const isFlagLike = (word: string): boolean => /^-(?!\d*\.?\d*$)/.test(word);
export const spellingsOf = ({ spellings, negations = [] }: Pick<Flag, "spellings" | "negations">): string[] => [
  ...spellings,
  ...negations,
];

/** A command and one above it may give one letter two meanings, so the place decides. */
function flagOf({ flags, words }: Syntax, spelling: string, depth: number): Flag | undefined {
  const fitting = flags.filter((flag) => spellingsOf(flag).includes(spelling));
  const isEarly = depth < words.length;
  return (
    fitting.find(({ inherited }) => (inherited !== undefined) === isEarly) ??
    fitting[0] ??
    (spelling === "--help" ? HELP : undefined)
  );
}

const faulty = (state: State, fault: string): State => ({ ...state, faults: [...state.faults, fault] });
const doubtful = (state: State, doubt: string): State => ({ ...state, doubts: [...state.doubts, doubt] });

function placed(syntax: Syntax, state: State, { inherited, depth = 0 }: Flag, spelling: string): State {
  if (inherited === "parent" && state.depth !== depth)
    return doubtful(state, `the help lists ${spelling} only for a command above`);
  if (inherited !== undefined || state.depth === syntax.words.length) return state;
  const fault = `${spelling} stands before the subcommand that takes it.`;
  return syntax.complete.flags
    ? faulty(state, fault)
    : doubtful(state, `the help may not list every place for ${spelling}`);
}

/** How many of the next words could be values. */
function plainRun(rest: string[]): number {
  const at = rest.findIndex(isFlagLike);
  return at < 0 ? rest.length : at;
}

function used(syntax: Syntax, before: State, flag: Flag, spelling: string, joined: string | undefined): State[] {
  const state = placed(syntax, before, flag, spelling);
  const isNegation = !flag.spellings.includes(spelling);
  const taking = (count: number, values: string[] = [], on = !isNegation): State => ({
    ...state,
    uses: [...state.uses, { flag, on, values: [...values, ...state.rest.slice(0, count)] }],
    rest: state.rest.slice(count),
  });
  const arity = isNegation ? "none" : flag.arity;
  if (joined !== undefined) {
    if (arity !== "none") return [taking(0, [joined])];
    if (!BOOLEAN.test(joined)) return [faulty(taking(0), `${spelling} takes no value.`)];
    return [doubtful(taking(0, [], /^t/i.test(joined) !== isNegation), `the help shows no value for ${spelling}`)];
  }
  if (arity === "none") return [taking(0)];
  const run = plainRun(state.rest);
  if (arity === "optional") return run === 0 || flag.joined ? [taking(0)] : [taking(1), taking(0)];
  if (arity === "unknown") {
    const readings = run === 0 ? [taking(0)] : [taking(1), taking(0)];
    return readings.map((each) => doubtful(each, `the help does not show whether ${spelling} takes a value`));
  }
  const [next] = state.rest;
  if (next === undefined || next === "--" || flagOf(syntax, next, state.depth))
    return [faulty(taking(0), `${spelling} needs a value.`)];
  if (arity === "one") return [taking(1)];
  const most = Math.max(run, 1);
  // Some parsers leave the last words to the arguments, and some do not.
  return Array.from({ length: most }, (_, fewer) =>
    fewer === 0 ? taking(most) : doubtful(taking(most - fewer), `${spelling} may take the words after it too`),
  );
}

function unlisted(syntax: Syntax, state: State, spelling: string, isJoined: boolean): State[] {
  const next = syntax.complete.flags
    ? faulty(state, `The command has no flag ${spelling}.`)
    : doubtful(state, `the help does not list ${spelling}, and may not list every flag`);
  return isJoined || plainRun(state.rest) === 0 ? [next] : [next, { ...next, rest: state.rest.slice(1) }];
}

/** `-abc` is three flags, unless one of them takes the rest as its value. */
function bundled(syntax: Syntax, state: State, letters: string): State[] {
  const [spelling, tail] = [`-${letters.charAt(0)}`, letters.slice(1)];
  const flag = flagOf(syntax, spelling, state.depth);
  if (!flag) return unlisted(syntax, state, spelling, tail !== "");
  if (tail === "") return used(syntax, state, flag, spelling, undefined);
  const asValue = used(syntax, state, flag, spelling, tail.replace(/^=/, ""));
  if (tail.startsWith("=") || (flag.arity !== "none" && flag.arity !== "unknown")) return asValue;
  const [alone] = used(syntax, { ...state, rest: [] }, flag, spelling, undefined) as [State];
  return [...bundled(syntax, { ...alone, rest: state.rest }, tail), ...(flag.arity === "unknown" ? asValue : [])];
}

/** The last argument may be a command line for another program, whose flags are not this one's. */
function withOperand({ positionals }: Syntax, before: State, word: string): State[] {
  const state = { ...before, operands: [...before.operands, word] };
  const last = positionals.at(-1);
  if (!last?.many || !state.rest.some(isFlagLike)) return [state];
  const isCommand = !last.remainder && COMMAND.test(last.name);
  if (state.operands.length !== Math.max(1, positionals.length - Number(!isCommand))) return [state];
  const passed = state.rest.slice(Number(state.rest[0] === "--"));
  const whole = { ...state, operands: [...state.operands, ...passed], rest: [] };
  if (last.remainder) return [whole];
  const mayPass = isCommand || ARGUMENTS.test(last.name);
  return mayPass ? [state, doubtful(whole, `the help does not show whether ${last.name} takes flags`)] : [state];
}

/** The states after the next word. None where the line turns out to be another command. */
function stepped(syntax: Syntax, { rest: [word = "", ...rest], ...before }: State): State[] {
  const state = { ...before, rest };
  const wanted = syntax.words[state.depth];
  if (word === "--") return wanted ? [] : [{ ...state, operands: [...state.operands, ...rest], rest: [] }];
  const [, spelling = word, joined] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
  const flag = flagOf(syntax, spelling, state.depth);
  if (flag) return used(syntax, state, flag, spelling, joined);
  if (word.startsWith("--")) return unlisted(syntax, state, spelling, joined !== undefined);
  const isBundle = isFlagLike(word) || (word.startsWith("-") && flagOf(syntax, word.slice(0, 2), state.depth));
  if (isBundle) return bundled(syntax, state, word.slice(1, MOST_WORDS));
  if (!wanted) return withOperand(syntax, state, word);
  return wanted.includes(word) ? [{ ...state, depth: state.depth + 1 }] : [];
}

/** Every reading of the arguments as this command. Empty where they do not name it. */
export function parsesOf(syntax: Syntax, words: readonly string[]): Parse[] {
  if (words.length > MOST_WORDS) return [];
  const done: Parse[] = [];
  const open: State[] = [{ rest: [...words], depth: 0, uses: [], operands: [], faults: [], doubts: [] }];
  for (let steps = 0; open.length > 0 && steps < MOST_STEPS; steps++) {
    const state = open.pop() as State;
    if (state.rest.length > 0) open.push(...stepped(syntax, state).reverse());
    else if (state.depth === syntax.words.length) done.push(state);
  }
  return done;
}

/** Deals operands out: one to each required argument, and what is left over to the others in their order. */
export function dealt(
  positionals: readonly Positional[],
  operands: readonly string[],
): { given: Map<string, string[]>; surplus: string[] } {
  const surplus = [...operands];
  let spare = Math.max(0, operands.length - positionals.filter(({ required }) => required).length);
  const given = new Map<string, string[]>();
  for (const { name, required, many } of positionals) {
    const more = many ? spare : required ? 0 : Math.min(spare, 1);
    spare -= more;
    given.set(name, surplus.splice(0, Number(required) + more));
  }
  return { given, surplus };
}
