import type { Account } from "../../records/contract.js";
import type { Corpus, Doc } from "../../records/corpus.js";
import type { AuthorCalls } from "../author/calls.js";
import type { Draw } from "../author/inventory.js";
import { withGoalsAndNeeds } from "../lines/finish.js";
import { authorLayouts } from "./author.js";
import { accountOfProgram } from "./operations.js";
import { readProgram } from "./program.js";

/** The account of a program: its help by layout, with the author's readings as far as its replies go. */
export async function cliAccount(
  corpus: Corpus,
  docs: Doc[],
  { calls, ...draw }: Draw & { calls: AuthorCalls },
): Promise<Account> {
  const parsed = readProgram(corpus, docs);
  const read = calls.author && (await authorLayouts(parsed, calls.ask, calls.author.budget, draw));
  // Goals wait for the layouts, or they would be written twice.
  if (!read) return withGoalsAndNeeds(accountOfProgram(corpus.api, parsed), docs, draw);
  const account = { ...accountOfProgram(corpus.api, read.program), rejected: read.rejected };
  return withGoalsAndNeeds(account, docs, { ...draw, calls });
}
