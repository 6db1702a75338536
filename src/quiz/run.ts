import type { Model, Reply } from "../models/model.js";
import type { Cell } from "../records/cell.js";
import { ServiceError } from "../records/errors.js";
import { withLock } from "../records/lock.js";
import { type Progress, SILENT } from "../records/progress.js";
import type { Call } from "../records/trace.js";
import type { Workspace } from "../records/workspace.js";
import { type Budget, moneyText } from "./budget.js";
import { makeCall, makeCell } from "./cell.js";
import type { Asking } from "./library.js";
import { type Job, planQuiz, type Quiz } from "./plan.js";
import { recordQuiz, storeCells } from "./store.js";
import { countCell, emptyTally, invalidWarning, type Tally } from "./tally.js";

export interface RunOptions {
  /** How many calls run at once. */
  concurrency?: number | undefined;
  /** One budget may serve many quizzes. */
  budget?: Budget | undefined;
  progress?: Progress | undefined;
}

/** Why a quiz ended early. What was answered is stored, and running it again goes on from there. */
export interface Stop {
  cause: "max-cost" | "provider";
  message: string;
}

export interface QuizResult extends Tally {
  stopped: Stop | null;
}

export function budgetStop({ limit }: Budget): Stop {
  const message = `The next cell could take the cost past ${limit}. Run the command again to go on, with a higher limit if need be.`;
  return { cause: "max-cost", message };
}

/** Asks jobs in order, a bounded number at a time, and stores each cell as it arrives. */
class Run {
  readonly #workspace: Workspace;
  readonly #options: RunOptions;
  readonly #result: QuizResult;
  readonly #running = new Set<Promise<void>>();
  readonly #halt = new AbortController();
  readonly #firstCalls = new Map<string, Promise<unknown>>();
  #firstInvalid: Cell | undefined;

  constructor(workspace: Workspace, options: RunOptions, result: QuizResult) {
    this.#workspace = workspace;
    this.#options = options;
    this.#result = result;
  }

  /** A provider's cache serves a prefix only once its first call is answered, so the others wait for that one. */
  async #ask(model: Model, { prompt, record }: Asking): Promise<Reply> {
    const caches = record.docs !== null && (model.provider === "anthropic" || model.provider === "openai");
    const prefix = `${model.name} ${record.docs}`;
    const first = caches ? this.#firstCalls.get(prefix) : undefined;
    if (first) await first;
    this.#halt.signal.throwIfAborted();
    const reply = model.ask(prompt, this.#halt.signal);
    if (caches && !first) this.#firstCalls.set(prefix, reply);
    return reply;
  }

  async #answer(job: Job<Model>): Promise<void> {
    const calls: Call[] = [];
    for (const asking of job.askings) calls.push(makeCall(asking, await this.#ask(job.model, asking), job.model));
    const cell = makeCell(job, { calls });
    storeCells(this.#workspace, job.scan, [cell], false);
    const result = this.#result;
    const cost = countCell(result, cell, job.model);
    this.#options.budget?.settle(job, cost);
    if (cell.outcome === "invalid") this.#firstInvalid ??= cell;
    const detail = `cost ${moneyText(result.cost)}${result.invalid > 0 ? `, ${result.invalid} invalid` : ""}`;
    this.#options.progress?.step(`Quizzing ${job.api}`, result.asked, result.asked + result.left, detail);
  }

  /** Waits for room, and for money: calls under way usually cost less than was set aside for them. */
  async #admit(job: Job<Model>): Promise<boolean> {
    const { budget, concurrency = this.#workspace.settings.quiz.concurrency } = this.#options;
    while (!this.#halt.signal.aborted) {
      if (this.#running.size < concurrency && (budget?.reserve(job) ?? true)) return true;
      if (budget && this.#running.size === 0) {
        this.#result.stopped = budgetStop(budget);
        return false;
      }
      await Promise.race(this.#running);
    }
    return false;
  }

  async askAll(jobs: readonly Job<Model>[]): Promise<void> {
    for (const job of jobs) {
      if (!(await this.#admit(job))) break;
      const answering: Promise<void> = this.#answer(job)
        .catch((error: unknown) => this.#halt.abort(error))
        .finally(() => this.#running.delete(answering));
      this.#running.add(answering);
    }
    await Promise.all(this.#running);
    const { aborted, reason } = this.#halt.signal;
    if (reason instanceof ServiceError) this.#result.stopped = { cause: "provider", message: reason.message };
    else if (aborted) throw reason;
    const invalid = this.#firstInvalid;
    if (invalid) (this.#options.progress ?? SILENT).warn(invalidWarning(invalid.api, this.#result.invalid, invalid));
  }
}

/** Asks what the scan lacks or has invalid, and stores the graded cells. It makes the scan if that is new. */
export function runQuiz(workspace: Workspace, quiz: Quiz<Model>, options: RunOptions = {}): Promise<QuizResult> {
  return withLock(workspace, `scan ${quiz.scan.id}`, async () => {
    recordQuiz(workspace, quiz);
    const { kept, reused, jobs } = planQuiz(workspace, quiz);
    if (reused.length > 0) storeCells(workspace, quiz.scan.id, reused, true);
    const result: QuizResult = { ...emptyTally(), kept, reused: reused.length, left: jobs.length, stopped: null };
    await new Run(workspace, options, result).askAll(jobs);
    // Flushes to the disk what was appended without waiting for it.
    if (result.asked > 0) storeCells(workspace, quiz.scan.id, [], true);
    return result;
  });
}
