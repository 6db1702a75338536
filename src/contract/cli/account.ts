import type { Account } from "../../records/contract.js";
import type { Corpus, Doc } from "../../records/corpus.js";
import type { AuthorCalls } from "../author/calls.js";
import type { Draw } from "../author/inventory.js";
import { withGoalsAndNeeds } from "../lines/finish.js";
import { readCli } from "./read.js";

/** The account of a program: its help by layout, with the author's readings as far as its replies go. */
export function cliAccount(corpus: Corpus, docs: Doc[], options: Draw & { calls: AuthorCalls }): Promise<Account> {
  return withGoalsAndNeeds(readCli(corpus, docs), docs, options);
}
