import { relative } from "node:path";
import { AuthorCalls } from "../contract/author/calls.js";
import { chooseAuthor, configureAuthor, openAuthor } from "../contract/author/choose.js";
import { type AuthorEstimate, estimateAuthor } from "../contract/author/estimate.js";
import { asksForLayout } from "../contract/cli/layout-reading.js";
import type { ModelConfig, Waiting } from "../models/model.js";
import type { ModelSource } from "../models/own.js";
import { Budget } from "../quiz/budget.js";
import type { Estimate } from "../quiz/estimate.js";
import type { Account, Contract } from "../records/contract.js";
import { contractPath } from "../records/contract-store.js";
import type { Corpus, Doc } from "../records/corpus.js";
import { DEFAULT_TASK_COUNTS } from "../records/settings.js";
import { surfaceOf } from "../records/surface.js";
import type { Workspace } from "../records/workspace.js";
import { makeContract } from "../tasks/make.js";
import { loadTaskSources } from "../tasks/sources.js";
import { sumBy } from "../util/collections.js";
import type { Environment } from "../util/environment.js";
import { type Progress, SILENT } from "../util/progress.js";

/** The fewest characters in which docs describe an operation, on average. */
const LEAST_OPERATION = 500;

export interface ContractOptions {
  /** By default the settings' author. With neither, what an author replied before stands, and no call is made. */
  author?: ModelSource | undefined;
  /** How many operations the author reads, drawn by ticket. */
  operations?: number | "all" | undefined;
  /** Further operations to read, each as `METHOD /path`, a path, or words of its title. */
  named?: readonly string[] | undefined;
  /** Where keys and addresses are read. Nothing is read from `process.env` unless it is passed here. */
  env?: Environment | undefined;
  maxCost?: number | undefined;
  /** Estimate the author's calls, and make none. */
  dryRun?: boolean | undefined;
  progress?: Progress | undefined;
}

/** What one command asked of an author about one API. */
export interface Authoring {
  api: string;
  author: string;
  asked: number;
  /** Prompts that still lack a reply. */
  pending: number;
  cost: number | null;
}

export interface ContractRun {
  /** While prompts are `waiting`, it holds what is read so far. */
  contract: Contract;
  /** Where it is stored, from the workspace. Null in a dry run, and while prompts are waiting. */
  path: string | null;
  authoring: Authoring | null;
  waiting: Waiting[];
  /** Of a dry run. */
  estimate: Estimate | null;
}

export function authoringOf(api: string, calls: AuthorCalls): Authoring | null {
  const { author, tally, wanted, isReplay } = calls;
  return author && !isReplay
    ? { api, author: author.name, asked: tally.asked, pending: wanted.length, cost: tally.cost }
    : null;
}

/** The author's row of a dry run. `account` is what is known so far. */
export function authorEstimate(
  calls: AuthorCalls,
  author: ModelConfig,
  { docs, operations, cells }: { docs: readonly Doc[]; operations: number; cells: number },
  account: Account | undefined,
): Estimate {
  const length = sumBy(docs, ({ text }) => text.length);
  const listed = account?.operations.length ?? 0;
  const isParsed = docs.some(({ kind }) => kind === "mcp" || kind === "help");
  const waiting = calls.wanted.some(asksForLayout) ? Math.max(listed, docs.length) : 0;
  const usual = Math.min(
    operations,
    listed || (Number.isFinite(operations) ? operations : DEFAULT_TASK_COUNTS.operations),
  );
  // Until the outline is read, only the rules have counted the operations, and they may have missed most.
  const most =
    account?.author || isParsed
      ? usual
      : Number.isFinite(operations)
        ? operations
        : Math.max(usual, length / LEAST_OPERATION);
  const estimate = (count: number): AuthorEstimate =>
    estimateAuthor(calls, author, { length, operations: Math.ceil(count), cells, isParsed, waiting });
  return { model: `${author.name} (author)`, cells: 0, ...estimate(usual), mostCost: estimate(most).mostCost };
}

/** Builds and stores the contract of a fetched corpus. An author is asked only what it has not answered before. */
export async function buildContract(
  workspace: Workspace,
  corpus: Corpus,
  options: ContractOptions = {},
): Promise<ContractRun> {
  const { settings } = workspace;
  const { env = {}, progress = SILENT, named, maxCost, dryRun } = options;
  const choice = chooseAuthor(options.author, [], settings);
  const warn = (message: string): void => progress.warn(message);
  const author =
    choice && (dryRun ? configureAuthor(choice, settings) : await openAuthor(choice, workspace, env, warn));
  const allowance = author && maxCost !== undefined ? new Budget(maxCost, [author]) : undefined;
  const calls = new AuthorCalls(workspace, corpus.api, { surface: surfaceOf(corpus), author, allowance, progress });
  const operations = options.operations === "all" ? Infinity : (options.operations ?? settings.tasks.operations);
  const made = await makeContract(workspace, corpus, await loadTaskSources(workspace), {
    calls,
    operations,
    named,
    progress,
  });
  const work = { docs: made.docs, operations: operations + (named?.length ?? 0), cells: 0 };
  const waiting = calls.waiting();
  const path = relative(workspace.root, contractPath(workspace, made.contract.api, made.contract.id));
  return {
    contract: made.contract,
    path: dryRun || waiting.length > 0 ? null : path,
    authoring: authoringOf(corpus.api, calls),
    waiting,
    estimate: author && dryRun ? authorEstimate(calls, author, work, made.account) : null,
  };
}
