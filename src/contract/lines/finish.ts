// Adds goals and needs to the account of a program's commands.
import type { Account, Operation } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { AuthorCalls } from "../author/calls.js";
import type { Draw } from "../author/inventory.js";
import { authorParsed } from "../author/parsed/author.js";
import type { Dialect } from "../author/parsed/dialect.js";
import { needsOf } from "../needs/needs.js";
import { COMMAND_QUESTIONS, commandFindings, isOpen } from "./command-needs.js";
import { commandOf, isAskable, isCommand } from "./fields.js";
import { commandsOf, judgeLineKey, lineKeyOf } from "./key.js";
import { spellingsOf } from "./parse.js";
import { programFindings, programQuestions } from "./program-needs.js";
import { tiedValues } from "./tie.js";

function givenAway(text: string, { forms }: Operation): string | undefined {
  const syntax = forms.find(isCommand)?.syntax;
  if (!syntax) return undefined;
  if (syntax.words.length > 0 && text.includes(commandOf(syntax))) return commandOf(syntax);
  const words = new Set(text.split(/[^\w-]+/));
  return syntax.flags.flatMap(spellingsOf).find((spelling) => words.has(spelling));
}

const dialectOf = (account: Account): Dialect => ({
  noun: "command",
  subject: (api) =>
    `the help of the ${api} command-line tool, whose program is ${commandsOf(account)[0]?.syntax.program}`,
  answer: "one command line, with no pipe, redirection or environment variable,",
  valueNotes:
    "A flag is named by its long spelling without the dashes, or by its letter where it has none, and an argument as the usage names it. A switch has the value true. List every flag that the goal calls for, and none that is on by default.",
  judge: (whole, operation, values, answer) => judgeLineKey(lineKeyOf(whole, operation, values), answer),
  tie: tiedValues,
  givenAway,
  isAskable,
  operationNeeds: COMMAND_QUESTIONS,
  isOpen,
  generalNeeds: programQuestions(account),
});

/** The account with its needs, and with an author's goals as far as its replies go. */
export async function withGoalsAndNeeds(
  base: Account,
  docs: readonly Doc[],
  { calls, ...draw }: Draw & { calls?: AuthorCalls },
): Promise<Account> {
  if (base.operations.length === 0) return base;
  const authored = calls && (await authorParsed(base, docs, dialectOf(base), { ...draw, calls }));
  const account = authored?.account ?? base;
  const operations = account.operations.flatMap((operation) => {
    const findings = commandFindings(account, operation, docs, authored?.operations.get(operation.id));
    return findings ? [[operation, findings] as const] : [];
  });
  const general = programFindings(account, docs, authored?.general);
  return { ...account, needs: needsOf({ general, operations: new Map(operations), clashes: [] }, docs, "cli") };
}
