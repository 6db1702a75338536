// An author's work on operations that are already parsed, in two rounds: goals and needs, then confirmation.
import type { Account, Operation } from "../../../records/contract.js";
import type { Doc } from "../../../records/corpus.js";
import { InputError } from "../../../util/errors.js";
import { byTicket } from "../../../util/ticket.js";
import { inputsOf } from "../../needs/inputs.js";
import type { AuthorCalls } from "../calls.js";
import type { Role } from "../consult.js";
import type { Draw } from "../inventory.js";
import type { Brief } from "./brief.js";
import { type Claim, confirmClaims } from "./confirm.js";
import type { Dialect } from "./dialect.js";
import { type Order, type Written, writeGoals, writeUnmet } from "./goals.js";
import { type Readings, readGeneralNeeds, readOperationNeeds } from "./needs.js";
import { Shelf } from "./shelf.js";

export interface Authored {
  /** With its author, goals and rejections. Its needs are for the surface to join. */
  account: Account;
  /** By operation's id. */
  operations: Map<string, Readings>;
  general: Readings;
}

export const PER_PROMPT = { goals: 7, needs: 12, claims: 13 };
/** Needs are cheaper to judge than goals are to write, so this many times as many operations are read for them. */
export const NEEDS_FACTOR = 5;
/** Each further goal of an operation needs this many inputs of its own. */
const INPUTS_PER_GOAL = 2;
const MOST_GOALS = 12;
export const ROLES: Role[] = ["author", "confirmer"];

function drawn(all: Operation[], count: number, { api, operations }: Account, named: readonly string[]): Operation[] {
  const asked = named.map((text) => {
    const found = operations.find(({ id, path }) => [id, path].includes(text.trim()));
    if (!found) throw new InputError(`${api} has no operation "${text}". "doclift contract ${api} --all" lists them.`);
    return found;
  });
  // The named come last, so that naming one leaves the earlier prompts as they were.
  return [...new Set([...byTicket(all, ({ id }) => id).slice(0, count), ...asked.filter((it) => all.includes(it))])];
}

/** Where there are few operations, those with many inputs get several goals. */
function ordersOf({ account, dialect }: Brief, { operations: count, named }: Draw): Order[] {
  const askable = account.operations.filter(
    (each) => each.forms.length > 0 && !each.deprecated && !each.doubt && (dialect.isAskable?.(each) ?? true),
  );
  const share = Math.min(MOST_GOALS, Math.ceil(count / askable.length));
  return drawn(askable, count, account, named).map((operation) => {
    const inputs = inputsOf(operation.forms, account.definitions).length;
    return { operation, goals: Math.max(1, Math.min(share, Math.floor(inputs / INPUTS_PER_GOAL))) };
  });
}

async function goalsOf(brief: Brief, draw: Draw): Promise<Account> {
  const { account, dialect, shelf } = brief;
  const batches = shelf.batches(ordersOf(brief, draw), ({ operation }) => operation, PER_PROMPT.goals);
  // Only a reader who sees every page of a complete list can say that nothing meets a goal.
  const asksUnmet = dialect.unmet === true && account.complete && shelf.isWhole;
  const [unmet, ...replies] = await Promise.all([
    asksUnmet ? writeUnmet(brief) : { value: [], rejected: [] },
    ...batches.map((orders) => writeGoals(brief, orders)),
  ]);
  const written = replies.flatMap((reply) => reply?.value ?? []);
  const claims = new Map<Written | string, Claim>([
    ...written.map((each) => [each, { ...each.goal, operation: each.operation }] as const),
    ...(unmet?.value ?? []).map((text) => [text, { text, values: [] }] as [string, Claim]),
  ]);
  // The goals are mixed, so that their order tells the confirmer nothing. That waits for the whole first round.
  const mixed = unmet && replies.every(Boolean) ? byTicket([...claims.values()], ({ text }) => text) : [];
  const verdicts = await Promise.all(
    shelf.batches(mixed, ({ operation }) => operation, PER_PROMPT.claims).map((some) => confirmClaims(brief, some)),
  );
  const confirmed = new Set<Claim | undefined>(verdicts.flatMap((verdict) => verdict?.confirmed ?? []));
  const operations = account.operations.map((operation) => {
    const [goal, ...moreGoals] = written
      .filter((each) => each.operation === operation)
      .map((each) => ({ ...each.goal, confirmed: confirmed.has(claims.get(each)) }));
    return { ...operation, ...(goal && { goal }), ...(moreGoals.length > 0 && { moreGoals }) };
  });
  return {
    ...account,
    operations,
    ...(asksUnmet && { unmet: (unmet?.value ?? []).filter((text) => confirmed.has(claims.get(text))) }),
    rejected: [...account.rejected, ...[unmet, ...replies, ...verdicts].flatMap((each) => each?.rejected ?? [])],
  };
}

/**
 * What an author and a confirmer add to an account of parsed operations, as far as their replies go. Undefined where
 * there is no author, or nobody is there to finish a reading that has not got as far as a task.
 */
export async function authorParsed(
  base: Account,
  docs: readonly Doc[],
  dialect: Dialect,
  { calls, ...draw }: Draw & { calls: AuthorCalls },
): Promise<Authored | undefined> {
  if (!calls.author || base.operations.length === 0) return undefined;
  const shelf = new Shelf(base, docs, calls.author.budget);
  const brief: Brief = { ask: calls.ask, account: base, dialect, shelf };
  const unsettled = base.operations.filter((each) => each.forms.length > 0 && (dialect.isOpen?.(each) ?? true));
  const open = drawn(unsettled, NEEDS_FACTOR * draw.operations, base, draw.named);
  const batches = shelf.batches(open, (operation) => operation, PER_PROMPT.needs);
  const { generalNeeds } = dialect;
  const [account, general, byRole] = await Promise.all([
    goalsOf(brief, draw),
    Promise.all(ROLES.map((role) => generalNeeds && readGeneralNeeds(brief, role, generalNeeds))),
    Promise.all(ROLES.map((role) => Promise.all(batches.map((some) => readOperationNeeds(brief, role, some))))),
  ]);
  if (calls.wanted.length > 0 && !calls.canAsk && !account.operations.some(({ goal }) => goal?.confirmed))
    return undefined;
  const [first, second] = byRole.map((replies) => new Map(replies.flatMap((reply) => [...(reply?.value ?? [])])));
  const rejected = [...general, ...byRole.flat()].flatMap((reply) => reply?.rejected ?? []);
  return {
    account: { ...account, author: calls.author.name, rejected: [...account.rejected, ...rejected] },
    operations: new Map(open.map(({ id }) => [id, [first?.get(id), second?.get(id)]])),
    general: [general[0]?.value, general[1]?.value],
  };
}
