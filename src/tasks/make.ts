import { resolve } from "node:path";
import { AuthorCalls } from "../contract/author/calls.js";
import type { Draw } from "../contract/author/inventory.js";
import { contractOf } from "../contract/make.js";
import { permitAccount, standingPermits } from "../contract/permits.js";
import { supportFault } from "../graders/registry.js";
import type { Account, Contract } from "../records/contract.js";
import { type Permit, permits, writeContract } from "../records/contract-store.js";
import type { Corpus, Doc } from "../records/corpus.js";
import { readDocs } from "../records/corpus-store.js";
import { afresh, type Reuse, reuseIn } from "../records/derived.js";
import { type Review, readReviews } from "../records/review.js";
import { surfaceOf } from "../records/surface.js";
import type { TaskSet } from "../records/task.js";
import { writeTaskSet } from "../records/task-store.js";
import type { Workspace } from "../records/workspace.js";
import { InputError } from "../util/errors.js";
import { type Progress, SILENT } from "../util/progress.js";
import { count } from "../util/text.js";
import { fill } from "./banks.js";
import { buildTaskSet } from "./build.js";
import { permitTasks } from "./permit.js";
import { reviewAccount } from "./review/account.js";
import type { Holding } from "./review/holding.js";
import { loadTaskSources, storeTruth, type TaskSources, truthPath } from "./sources.js";
import { TASK_MAKERS } from "./templates/all.js";
import { factTemplates } from "./templates/fact.js";
import type { TruthFile } from "./written/file.js";

export interface MakeOptions extends Partial<Draw> {
  /** By default, what an author replied before, and no new call. */
  calls?: AuthorCalls | undefined;
  progress?: Progress | undefined;
}

/** A contract, with what its tasks are built from. */
export interface Made {
  contract: Contract;
  /** The contract less its permits, which must change no question. */
  account: Account;
  permits: Permit[];
  reviews: Holding;
  /** The account before any review. */
  unreviewed: Account;
  docs: Doc[];
  /** An exchange has yet to answer, so the contract is partial and is not stored. */
  waits: boolean;
  /** A warning, where the contract is not the one that its author would give. */
  fallback?: string | undefined;
}

function fallbackOf({ api, author, rejected }: Account, calls: AuthorCalls): string | undefined {
  if (calls.isReplay && calls.wanted.length > 0) {
    const used = author === null ? "specs and rules stand in" : "the contract lacks those parts";
    const lacking = count(calls.wanted.length, "prompt");
    return `${api}: ${calls.author?.name} has not answered ${lacking} on these docs, so ${used}. Name it with --author, to "doclift contract" or "doclift scan".`;
  }
  return calls.canAsk && calls.wanted.length === 0 && author === null && rejected.length > 0
    ? `${api}: the author's replies could not be used, so specs and rules stand in. "doclift contract" says why.`
    : undefined;
}

/** What reviews and permits make of an account. A reviewer's correction outranks what an author permitted. */
function settle(
  workspace: Workspace,
  corpus: Corpus,
  docs: Doc[],
  unreviewed: Account,
  lines: readonly Review[],
): Omit<Made, "waits"> {
  const { account, reviews } = reviewAccount(unreviewed, docs, lines);
  const isCorrected = ({ task }: Permit): boolean =>
    reviews.held.some(({ key, correction }) => key === task && correction?.values);
  const standing = standingPermits(permits.read(workspace, corpus.api, surfaceOf(corpus)), docs).filter(
    (permit) => !isCorrected(permit),
  );
  return {
    contract: contractOf(permitAccount(account, standing), corpus),
    account,
    permits: standing,
    reviews,
    unreviewed,
    docs,
  };
}

/** Builds and stores the contract of a fetched corpus. */
export async function makeContract(
  workspace: Workspace,
  corpus: Corpus,
  { banks }: Pick<TaskSources, "banks">,
  options: MakeOptions = {},
): Promise<Made> {
  const { api } = corpus;
  const surface = surfaceOf(corpus);
  const { calls = new AuthorCalls(workspace, api, { surface }), progress = SILENT } = options;
  const { operations = workspace.settings.tasks.operations, named = [] } = options;
  const docs = readDocs(workspace, corpus);
  const topics = factTemplates(banks).map(({ id, grader, options: choices, question }) => ({
    id,
    grader,
    options: choices,
    question: fill(question, { api }),
    supportFault,
  }));
  const read = await TASK_MAKERS[surfaceOf(corpus)].reader();
  const account = await read(corpus, docs, {
    calls,
    topics,
    operations,
    named,
    reuse: reuseIn(workspace, api, surface),
  });
  const fallback = fallbackOf(account, calls);
  if (fallback) progress.warn(fallback);
  const settled = settle(workspace, corpus, docs, account, readReviews(workspace, api, surface));
  for (const { id, reason } of settled.reviews.lapsed) progress.warn(`${api}, ${id}: ${reason}`);
  const waits = calls.canAsk && calls.wanted.length > 0;
  if (!waits) writeContract(workspace, settled.contract);
  return { ...settled, waits, fallback };
}

async function build(
  workspace: Workspace,
  corpus: Corpus,
  sources: TaskSources,
  made: Omit<Made, "waits">,
  reuse: Reuse,
): Promise<TaskSet> {
  const { account, contract, docs, reviews } = made;
  const truth = sources.truth.filter(({ surface = "docs" }) => surface === surfaceOf(corpus));
  const options = { ...sources, truth, counts: workspace.settings.tasks, surface: corpus.stamp.surface };
  return permitTasks(
    await reuse(buildTaskSet, corpus.api, docs, { ...options, account, reviews, contract: contract.id }),
    made.permits,
  );
}

/** The account and the tasks that other reviews would give. Nothing is stored. */
export async function draftTasks(
  workspace: Workspace,
  corpus: Corpus,
  sources: TaskSources,
  { docs, unreviewed }: Made,
  lines: readonly Review[],
): Promise<{ account: Account; taskSet: TaskSet }> {
  const settled = settle(workspace, corpus, docs, unreviewed, lines);
  return { account: settled.account, taskSet: await build(workspace, corpus, sources, settled, afresh) };
}

/** Builds and stores the tasks of a contract. */
export async function tasksOfContract(
  workspace: Workspace,
  corpus: Corpus,
  sources: TaskSources,
  made: Made,
): Promise<TaskSet> {
  const taskSet = await build(workspace, corpus, sources, made, reuseIn(workspace, corpus.api, surfaceOf(corpus)));
  writeTaskSet(workspace, taskSet);
  return taskSet;
}

/**
 * Builds and stores the tasks of a fetched corpus, with the workspace's banks, its researchers' ground truth, and what
 * an author has read of these pages. It calls no model.
 */
export async function makeTasks(
  workspace: Workspace,
  corpus: Corpus,
  given?: TaskSources,
  progress?: Progress,
): Promise<TaskSet> {
  const sources = given ?? (await loadTaskSources(workspace));
  // Lapsed reviews need no warning here, since the task set lists them.
  const made = await makeContract(workspace, corpus, sources);
  if (made.fallback) progress?.warn(made.fallback);
  return tasksOfContract(workspace, corpus, sources, made);
}

/** Keeps ground truth in the workspace, in place of an earlier file of the same name, and returns its path. */
export async function addTruth(workspace: Workspace, corpus: Corpus, given: TruthFile): Promise<string> {
  const surface = surfaceOf(corpus);
  if ((given.surface ?? surface) !== surface) {
    throw new InputError(`${given.file} is about the surface ${given.surface}. Give --surface ${given.surface}.`);
  }
  // A file that lies in the workspace is the user's, and without the word it is read as being about docs.
  if (surface !== "docs" && !given.surface && truthPath(workspace, given) === resolve(given.file)) {
    throw new InputError(`${given.file} is about docs until it says "surface": "${surface}". Add that.`);
  }
  const truth = surface === "docs" ? given : { ...given, surface };
  const { banks } = await loadTaskSources(workspace);
  // A malformed entry must throw now: once stored, it would stop every later scan.
  await buildTaskSet(corpus.api, readDocs(workspace, corpus), { banks, truth: [truth], surface: corpus.stamp.surface });
  const path = truthPath(workspace, truth);
  if (path !== resolve(truth.file)) storeTruth(path, truth);
  return path;
}
