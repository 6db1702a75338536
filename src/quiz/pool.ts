import { setImmediate } from "node:timers/promises";
import type { Model, Occasion, Reply } from "../models/model.js";
import type { Cell } from "../records/cell.js";
import type { Workspace } from "../records/workspace.js";
import type { Progress } from "../util/progress.js";
import { type Budget, moneyText } from "./budget.js";
import { makeCall, makeCell } from "./cell.js";
import type { Asking } from "./library.js";
import type { Job } from "./plan.js";
import { storeCells } from "./store.js";
import { budgetStop, countCell, type QuizResult } from "./tally.js";

export interface PoolOptions {
  /** How many calls run at once. */
  concurrency?: number | undefined;
  /** One budget may serve many quizzes. */
  budget?: Budget | undefined;
  progress?: Progress | undefined;
}

/** Asks one scan's jobs in order, a bounded number at a time, and stores each cell as it arrives. */
export class Pool {
  readonly #workspace: Workspace;
  readonly #options: PoolOptions;
  readonly #result: QuizResult;
  readonly #running = new Set<Promise<void>>();
  readonly #halt = new AbortController();
  readonly #firstCalls = new Map<string, Promise<unknown>>();
  readonly #unstored: Cell[] = [];
  #stored: Promise<void> = Promise.resolve();
  /** Tells the waiting loop that a job has ended. Racing all running jobs each time would cost more. */
  #wake = (): void => {};

  constructor(workspace: Workspace, options: PoolOptions, result: QuizResult) {
    this.#workspace = workspace;
    this.#options = options;
    this.#result = result;
  }

  /** A provider's cache serves a prefix only once its first call is answered, so the others wait for that one. */
  async #ask(model: Model, { prompt, record }: Asking, occasion: Occasion | undefined): Promise<Reply> {
    const caches = record.docs !== null && (model.provider === "anthropic" || model.provider === "openai");
    const prefix = `${model.name} ${record.docs}`;
    const first = caches ? this.#firstCalls.get(prefix) : undefined;
    if (first) await first;
    this.#halt.signal.throwIfAborted();
    const reply = model.ask(prompt, { stop: this.#halt.signal, occasion });
    if (caches && !first) this.#firstCalls.set(prefix, reply);
    return reply;
  }

  /** Cells that arrive in one turn of the event loop share a write. Each is on disk before its promise settles. */
  #store(cell: Cell): Promise<void> {
    if (this.#unstored.push(cell) === 1) {
      this.#stored = setImmediate().then(() => storeCells(this.#workspace, cell.scan, this.#unstored.splice(0), false));
    }
    return this.#stored;
  }

  async #answer(job: Job<Model>): Promise<void> {
    const result = this.#result;
    const replies: Reply[] = [];
    for (const [at, asking] of job.askings.entries())
      replies.push(await this.#ask(job.model, asking, job.occasions[at]));
    if (replies.some(({ pending }) => pending)) {
      result.pending++;
      result.left--;
      return this.#options.budget?.settle(job, 0);
    }
    const calls = job.askings.map((asking, at) => makeCall(asking, replies[at] as Reply, job.model));
    const cell = makeCell(job, { calls });
    await this.#store(cell);
    const cost = countCell(result, cell, job.model);
    result.left--;
    this.#options.budget?.settle(job, cost);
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
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    return false;
  }

  /** After a failure, the calls under way still finish and are stored before it is thrown. */
  async askAll(jobs: readonly Job<Model>[]): Promise<void> {
    for (const job of jobs) {
      if (!(await this.#admit(job))) break;
      const answering: Promise<void> = this.#answer(job)
        .catch((error: unknown) => this.#halt.abort(error))
        .finally(() => {
          this.#running.delete(answering);
          this.#wake();
        });
      this.#running.add(answering);
    }
    await Promise.all(this.#running);
    this.#halt.signal.throwIfAborted();
  }
}
