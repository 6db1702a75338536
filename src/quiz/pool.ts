import { setImmediate } from "node:timers/promises";
import type { Model, Occasion, Reply } from "../models/model.js";
import type { Cell } from "../records/cell.js";
import { storePage } from "../records/corpus-store.js";
import { type Question, questionsOf } from "../records/task.js";
import type { Call } from "../records/trace.js";
import type { Workspace } from "../records/workspace.js";
import type { Progress } from "../util/progress.js";
import type { Journal } from "./browse/journal.js";
import { type Browsing, resume } from "./browse/resume.js";
import { type Budget, moneyText } from "./budget.js";
import { makeCall, makeCell } from "./cell.js";
import { type Job, journalKey } from "./plan.js";
import type { Asking } from "./prompt.js";
import { storeCells } from "./store.js";
import { budgetStop, charge, countCell, type QuizResult } from "./tally.js";

export interface PoolOptions {
  /** How many calls run at once. */
  concurrency?: number | undefined;
  /** One budget may serve many quizzes. */
  budget?: Budget | undefined;
  progress?: Progress | undefined;
}

/** Why a cell has no answer yet: an exchange lacks a reply, or the budget does not reach to its next turn. */
type Unended = "pending" | "paused";

/** Asks one scan's jobs in order, a bounded number at a time, and stores each cell as it arrives. */
export class Pool {
  readonly #workspace: Workspace;
  readonly #options: PoolOptions;
  readonly #result: QuizResult;
  readonly #journal: Journal;
  readonly #running = new Set<Promise<void>>();
  readonly #unpaid = new Set<Promise<unknown>>();
  readonly #halt = new AbortController();
  readonly #firstCalls = new Map<string, Promise<unknown>>();
  readonly #unstored: Cell[] = [];
  readonly #viewsStored = new Set<string>();
  #stored: Promise<void> = Promise.resolve();
  /** Tells the waiting loop that a job has ended. Racing all running jobs each time would cost more. */
  #wake = (): void => {};

  constructor(workspace: Workspace, options: PoolOptions, result: QuizResult, journal: Journal) {
    this.#journal = journal;
    this.#workspace = workspace;
    this.#options = options;
    this.#result = result;
  }

  /** A provider's cache serves a prefix only once its first call is answered, so the others wait for that one. */
  async #ask(model: Model, { prompt, record, views }: Asking, given: Occasion | undefined): Promise<Reply> {
    const occasion = given && views ? { ...given, views } : given;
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

  /** Resolves once the money that was set aside for `work` is settled. */
  #paying<T>(work: Promise<T>): Promise<T> {
    const paid = work.finally(() => this.#unpaid.delete(paid));
    this.#unpaid.add(paid);
    return paid;
  }

  async #askOnce(job: Job<Model>): Promise<Call[] | Unended> {
    const replies: Reply[] = [];
    for (const [at, asking] of job.askings.entries())
      replies.push(await this.#ask(job.model, asking, job.occasions[at]));
    const isPending = replies.some(({ pending }) => pending);
    const calls = isPending ? [] : job.askings.map((asking, at) => makeCall(asking, replies[at] as Reply, job.model));
    const cost = isPending ? 0 : charge(this.#result, calls, job.model);
    this.#options.budget?.settle(job, cost);
    return isPending ? "pending" : calls;
  }

  async #askTurn(job: Job<Model>, asking: Asking, occasion: Occasion | undefined): Promise<Call | Unended> {
    const reply = await this.#ask(job.model, asking, occasion);
    const call = makeCall(asking, reply, job.model);
    const cost = reply.pending ? 0 : charge(this.#result, [call], job.model);
    this.#options.budget?.settle({ ...job, askings: [asking] }, cost);
    if (reply.pending) return "pending";
    for (const [at, hash] of (asking.record.views ?? []).entries()) {
      if (!this.#viewsStored.has(hash)) this.#viewsStored.add(storePage(this.#workspace, asking.views?.[at] as string));
    }
    return call;
  }

  /** A usable reply is on disk before the next is asked for: in the journal, or in the cell that it ends. */
  async #browse(
    job: Job<Model>,
    browsing: Browsing,
    question: Question,
    occasion: Occasion | undefined,
    endsCell: boolean,
  ): Promise<Call[] | Unended> {
    const { budget } = this.#options;
    let { turns, at } = resume(browsing, question, job.model);
    while (!at.done) {
      while (budget && !budget.reserve({ ...job, askings: [at.value] })) {
        if (this.#unpaid.size === 0) {
          this.#result.stopped ??= budgetStop(budget);
          return "paused";
        }
        await Promise.race(this.#unpaid);
      }
      const call = await this.#paying(this.#askTurn(job, at.value, occasion));
      if (typeof call === "string") return call;
      at = turns.next(call);
      if (call.error === undefined && !(at.done && endsCell)) this.#journal.add(job.model.name, journalKey(job), call);
    }
    return at.value;
  }

  async #browseAll(job: Job<Model>, browsing: Browsing): Promise<Call[] | Unended> {
    const walks: (Call[] | Unended)[] = [];
    const questions = questionsOf(job.task);
    for (const [at, question] of questions.entries()) {
      const endsCell = at === questions.length - 1 && walks.every(Array.isArray);
      walks.push(await this.#browse(job, browsing, question, job.occasions[at], endsCell));
    }
    return walks.find((each) => typeof each === "string") ?? (walks.flat() as Call[]);
  }

  async #answer(job: Job<Model>): Promise<void> {
    const result = this.#result;
    const calls = await (job.browsing ? this.#browseAll(job, job.browsing) : this.#paying(this.#askOnce(job)));
    if (calls === "paused") return;
    if (calls === "pending") {
      result.pending++;
      result.left--;
      return;
    }
    const cell = makeCell(job, { calls });
    await this.#store(cell);
    countCell(result, cell);
    result.left--;
    const detail = `cost ${moneyText(result.cost)}${result.invalid > 0 ? `, ${result.invalid} invalid` : ""}`;
    this.#options.progress?.step(`Quizzing ${job.api}`, result.asked, result.asked + result.left, detail);
  }

  /** Waits for room, and for money: calls under way usually cost less than was set aside for them. */
  async #admit(job: Job<Model>): Promise<boolean> {
    const { budget, concurrency = this.#workspace.settings.quiz.concurrency } = this.#options;
    while (!this.#halt.signal.aborted && !this.#result.stopped) {
      // A browsing cell sets money aside turn by turn.
      if (this.#running.size < concurrency && (job.browsing || (budget?.reserve(job) ?? true))) return true;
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
