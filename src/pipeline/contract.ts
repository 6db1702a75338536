import { AuthorCalls } from "../contract/author/calls.js";
import { chooseAuthor, configureAuthor, openAuthor } from "../contract/author/choose.js";
import { estimateAuthor } from "../contract/author/estimate.js";
import type { Environment, ModelConfig, Waiting } from "../models/model.js";
import type { ModelSource } from "../models/own.js";
import { Budget } from "../quiz/budget.js";
import type { Estimate } from "../quiz/estimate.js";
import type { Contract } from "../records/contract.js";
import type { Corpus } from "../records/corpus.js";
import type { Workspace } from "../records/workspace.js";
import { type Made, makeContract } from "../tasks/make.js";
import { loadTaskSources } from "../tasks/sources.js";
import { sumBy } from "../util/collections.js";
import { type Progress, SILENT } from "../util/progress.js";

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

/** The author's row of a dry run. `cells` counts the open-book cells that are still to ask. */
export function authorEstimate(
  calls: AuthorCalls,
  author: ModelConfig,
  made: Made,
  drawn: number,
  cells: number,
): Estimate {
  const length = sumBy(made.docs, ({ text }) => text.length);
  // Before the outline is read, only the rules can say how many operations there are.
  const operations = Math.min(drawn, made.account.operations.length || drawn);
  return {
    model: `${author.name} (author)`,
    cells: 0,
    ...estimateAuthor(calls, author, { length, operations, cells }),
  };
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
  const calls = new AuthorCalls(workspace, corpus.api, { author, allowance, progress });
  const operations = options.operations === "all" ? Infinity : (options.operations ?? settings.tasks.operations);
  const made = await makeContract(workspace, corpus, await loadTaskSources(workspace), {
    calls,
    operations,
    named,
    progress,
  });
  return {
    contract: made.contract,
    authoring: authoringOf(corpus.api, calls),
    waiting: calls.waiting(),
    estimate: author && dryRun ? authorEstimate(calls, author, made, operations + (named?.length ?? 0), 0) : null,
  };
}
