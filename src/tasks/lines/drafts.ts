// Goals for a program's commands: an author's, or without one those that rules make from the help's own words.
import { type CommandForm, isAskable, isCommand } from "../../contract/lines/fields.js";
import { splitWords } from "../../contract/words.js";
import { type Account, type CitedForm, isConfirmed, type Operation } from "../../records/contract.js";
import type { Value } from "../../records/form.js";
import { groupBy } from "../../util/collections.js";
import { compareText } from "../../util/hash.js";
import { byTicket } from "../../util/ticket.js";
import { requestId } from "../ids.js";
import { mayAsk } from "../templates/template.js";
import { argumentWishes, flagWishes, holdsWords, quotable, type Wish } from "./wishes.js";

export interface Command {
  operation: Operation;
  form: CitedForm & CommandForm;
}

export interface Draft extends Command {
  id: string;
  text: string;
  values: Value[];
  /** Commands that the same words describe, and that are right too. */
  others: Operation[];
  isAuthored: boolean;
}

/** The commands that a task may be about, in an order that depends on each one alone. */
export function askableOf(account: Account): Command[] {
  const commands = account.operations.flatMap((operation) => {
    const form = operation.forms.find(isCommand);
    const isSound = form && !operation.deprecated && !operation.doubt && mayAsk(account, isConfirmed(form));
    return isSound && isAskable(operation) ? { operation, form } : [];
  });
  return byTicket(commands, ({ operation }) => operation.id);
}

const idOf = (operation: Operation, values: readonly { name: string }[]): string =>
  `${requestId(operation)}:${values
    .map(({ name }) => name)
    .sort(compareText)
    .join("+")}`.replace(/\s+/g, "-");

/** The first of each command's, then the second of each, and so on. */
function inRounds<T>(lists: T[][]): T[] {
  const placed = lists.flatMap((list) => list.map((item, round) => ({ item, round })));
  return placed.sort((a, b) => a.round - b.round).map(({ item }) => item);
}

/** The summary that fewest other commands share. It may be the list's or the command's own, and a reader may go by either. */
export function summaryOf(
  { operations }: Account,
  operation: Operation,
): { quote: string; others: Operation[] } | undefined {
  const options = operation.summaries.flatMap((summary) => {
    const quote = quotable(summary);
    if (quote === undefined) return [];
    const others = operations.filter(
      (other) => other !== operation && other.summaries.some((it) => holdsWords(it, quote)),
    );
    // One whose help was not read would be right and fail.
    return others.every(({ forms }) => forms.length > 0) ? { quote, others } : [];
  });
  return options.sort((a, b) => a.others.length - b.others.length)[0];
}

function singledOut(
  account: Account,
  { operation, form }: Command,
): { subject: string; others: Operation[] } | undefined {
  if (form.syntax.words.length === 0)
    return account.operations.length === 1 ? { subject: "the program", others: [] } : undefined;
  if (operation.summaries.length === 0)
    return { subject: `the subcommand whose name means "${splitWords(operation.path).join(" ")}"`, others: [] };
  const summary = summaryOf(account, operation);
  return summary && { subject: `the subcommand described as "${summary.quote}"`, others: summary.others };
}

const hasInput = ({ syntax }: CommandForm, name: string): boolean =>
  [...syntax.flags, ...syntax.positionals].some((each) => each.name === name);

/** A switch goes with a flag that takes a value, since two switches may undo each other. */
function paired(wishes: Wish[]): Wish[][] {
  const left = [...wishes];
  const groups: Wish[][] = [];
  for (let lead = left.shift(); lead; lead = left.shift()) {
    const isSwitch = lead.value === true;
    const at = left.findIndex(({ value, flaws }) => (value === true) !== isSwitch && flaws < 2);
    groups.push([lead, ...(at < 0 ? [] : left.splice(at, 1))]);
  }
  return groups;
}

function madeFor(account: Account, command: Command, wishes: Wish[]): Draft[] {
  const told = singledOut(account, command);
  if (!told) return [];
  const { operation, form } = command;
  const given = argumentWishes(form, operation.id);
  const groups = wishes.length > 0 ? paired(wishes) : form.syntax.words.length > 0 ? [[]] : [];
  return groups.flatMap((group) => {
    const all = [...group, ...given];
    const isJudged = told.others.every(({ forms }) =>
      forms.filter(isCommand).every((other) => all.every(({ name }) => hasInput(other, name))),
    );
    if (!isJudged || new Set(all.map(({ value }) => value)).size < all.length) return [];
    const clauses = new Intl.ListFormat("en").format(all.map(({ clause }) => clause));
    return {
      ...command,
      id: idOf(operation, group.length > 0 ? group : [{ name: "bare" }]),
      text: `Run ${told.subject}${clauses && `, with ${clauses}`}.`,
      values: all.map(({ name, value }) => ({ in: "body" as const, name, value })),
      others: told.others,
      isAuthored: false,
    };
  });
}

function authoredFor(command: Command): Draft[] {
  const { operation } = command;
  return [operation.goal, ...(operation.moreGoals ?? [])].flatMap((goal, at) => {
    if (!goal?.confirmed) return [];
    const id = at === 0 ? requestId(operation) : idOf(operation, goal.values);
    return { ...command, id, text: goal.text, values: goal.values, others: [], isAuthored: true };
  });
}

/** The best first, spread over the commands. A flag that several commands share is asked of one. */
export function draftsOf(account: Account): Draft[] {
  const commands = askableOf(account);
  // What an author left out, or a second reader met in another way, is no safer as a goal by rule.
  if (account.author !== null) return inRounds(commands.map(authoredFor));
  const wished = commands.flatMap((command) =>
    flagWishes(command.form, command.operation.id).map((wish) => ({ ...wish, command })),
  );
  const lessons = groupBy(wished, ({ lesson }) => lesson);
  const kept = [...lessons].map(([lesson, same]) => {
    const [wish] = byTicket(same, ({ command }) => `${lesson} ${command.operation.id}`) as [(typeof same)[number]];
    return { ...wish, rank: wish.flaws + Number(same.length > 2) };
  });
  const own = groupBy(
    byTicket(kept, ({ lesson }) => lesson).sort((a, b) => a.rank - b.rank),
    ({ command }) => command,
  );
  const made = inRounds(commands.map((command) => madeFor(account, command, own.get(command) ?? [])));
  // An unconfirmed key makes a score provisional, and a goal with no flag asks little.
  const rank = ({ form, values }: Draft): number =>
    2 * Number(!isConfirmed(form)) + Number(!form.syntax.flags.some(({ name }) => name === values[0]?.name));
  return made.sort((a, b) => rank(a) - rank(b));
}
