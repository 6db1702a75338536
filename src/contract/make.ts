import type { Account, Contract } from "../records/contract.js";
import type { Corpus, Doc } from "../records/corpus.js";
import type { Reuse } from "../records/derived.js";
import { FORMAT } from "../records/format.js";
import { contentId } from "../records/ids.js";
import { makeStamp } from "../records/scan.js";
import { compareText } from "../util/hash.js";
import type { AuthorCalls } from "./author/calls.js";
import type { Topic } from "./author/general.js";
import type { Draw } from "./author/inventory.js";
import { unreadOf } from "./listings.js";
import { type Findings, findingsOf, needsOf } from "./needs/needs.js";
import { readAccount, readWithClashes } from "./read.js";

export interface AccountOptions extends Draw {
  calls: AuthorCalls;
  topics: readonly Topic[];
  reuse: Reuse;
}

/** A dead link hides nothing from a reader that it does not hide from us. A page that we left unread may. */
const isWhole = ({ findings }: Corpus): boolean =>
  !findings.some(({ kind }) => kind === "page-unread" || kind === "budget-spent");

/** The account, with its needs, that specs and rules give alone. */
async function ruleAccount(api: string, docs: Doc[], unread: string[]): Promise<Account> {
  const { account, clashes } = await readWithClashes(api, docs, { unread });
  return { ...account, needs: needsOf(findingsOf(account, docs, unread, clashes), docs) };
}

/** The author's account as far as its replies go, and without one, that of specs and rules. */
export async function docsAccount(
  corpus: Corpus,
  pages: Doc[],
  { calls, reuse, ...rest }: AccountOptions,
): Promise<Account> {
  const docs = pages.toSorted((a, b) => compareText(a.url, b.url));
  const unread = unreadOf(corpus);
  if (corpus.status !== "ok") return readAccount(corpus.api, docs, { unread });
  if (!calls.author) return reuse(ruleAccount, corpus.api, docs, unread);
  const { account: base, clashes } = await reuse(readWithClashes, corpus.api, docs, { unread });
  const found = (account: Account): Findings => findingsOf(account, docs, unread, clashes);
  const withNeeds = (account: Account): Account => ({
    ...account,
    needs: account.needs ?? needsOf(found(account), docs),
  });
  const { name: author, budget } = calls.author;
  const { authorAccount } = await import("./author/author.js");
  const authored = await authorAccount(base, docs, {
    ...rest,
    author,
    budget,
    ask: calls.ask,
    fetchedWhole: isWhole(corpus),
    unread,
    findingsOf: found,
  });
  // A reading that nobody is there to finish is used only if it got as far as a task.
  const isStub = calls.wanted.length > 0 && !calls.canAsk && !authored?.operations.some(({ goal }) => goal?.confirmed);
  return withNeeds(authored && !isStub ? authored : base);
}

/** Reads a corpus and its pages into an account with needs. A corpus whose fetch failed has no pages. */
export type AccountReader = (corpus: Corpus, pages: Doc[], options: AccountOptions) => Promise<Account>;

export function contractOf(account: Account, { stamp, pages }: Corpus): Contract {
  return { format: FORMAT, id: contentId(account, pages), stamp: makeStamp(stamp.surface), ...account };
}
