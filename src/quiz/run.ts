import type { Model } from "../models/model.js";
import { isOf } from "../models/model.js";
import { storePage } from "../records/corpus-store.js";
import { withLock } from "../records/lock.js";
import type { Workspace } from "../records/workspace.js";
import { ServiceError } from "../util/errors.js";
import { count } from "../util/text.js";
import { Backlog } from "./backlog.js";
import { type BatchOptions, collectBatches, submitBatches } from "./batch.js";
import { Journal } from "./browse/journal.js";
import { QUIZ_ROLES, settingOf } from "./occasion.js";
import { heldBy, type Job, type Plan, planQuiz, type Quiz } from "./plan.js";
import { Pool, type PoolOptions } from "./pool.js";
import { recordQuiz, storeCells } from "./store.js";
import { emptyTally, type QuizResult } from "./tally.js";
import { dueTwins, planTwins, type TwinChoice } from "./twins.js";

export type { QuizResult, Stop } from "./tally.js";

export interface RunOptions extends PoolOptions {
  /**
   * `submit` hands the calls to the providers' batch services, and `collect` takes what batches and exchanges hold, and
   * submits what a full queue had kept back.
   * In every mode, the answers of batches that have ended are stored first.
   */
  batch?: "submit" | "collect" | undefined;
  /** By default, only the twins of known tasks are asked. */
  twins?: TwinChoice | undefined;
}

/** Stores what needs no call, and then asks or submits the rest, unless the run has stopped. */
async function carryOut(
  workspace: Workspace,
  plan: Plan<Model>,
  journal: Journal,
  options: RunOptions & BatchOptions,
  result: QuizResult,
): Promise<void> {
  const [first] = plan.reused;
  if (first) storeCells(workspace, first.scan, plan.reused, true);
  result.kept += plan.kept;
  result.reused += plan.reused.length;
  result.left += plan.jobs.length;
  if (result.stopped) return;
  const inBatch = (job: Job<Model>): boolean =>
    job.model.batches !== undefined &&
    !job.browsing &&
    (options.batch === "submit" || (options.batch === "collect" && options.backlog.has(job)));
  const atOnce = (job: Job<Model>): boolean => (options.batch === "collect" ? "waiting" in job.model : !inBatch(job));
  await new Pool(workspace, options, result, journal).askAll(plan.jobs.filter(atOnce));
  if (!result.stopped) await submitBatches(workspace, plan.jobs.filter(inBatch), options, result);
}

async function fill(
  workspace: Workspace,
  quiz: Quiz<Model>,
  options: RunOptions & BatchOptions,
  result: QuizResult,
): Promise<void> {
  const batched = await collectBatches(workspace, quiz, options, result);
  const first = heldBy(workspace, quiz, batched);
  await carryOut(workspace, planQuiz(quiz, first), first.journal, options, result);
  if (!quiz.twins?.length) return;
  const held = heldBy(workspace, quiz, batched);
  const plan = planTwins(quiz, dueTwins(quiz, held, options.twins), held);
  // Traces and citations point into the masked pages.
  for (const { text } of plan.docs) storePage(workspace, text);
  if (plan.shared.length > 0) storeCells(workspace, quiz.scan.id, plan.shared, true);
  result.shared += plan.shared.length;
  result[result.pending > 0 ? "pending" : "left"] += plan.deferred;
  await carryOut(workspace, plan, held.journal, options, result);
}

/** Asks what the scan lacks or has invalid, and stores the graded cells. It makes the scan if that is new. */
export function runQuiz(workspace: Workspace, quiz: Quiz<Model>, options: RunOptions = {}): Promise<QuizResult> {
  return withLock(workspace, `scan ${quiz.scan.id}`, async () => {
    recordQuiz(workspace, quiz);
    const result: QuizResult = { ...emptyTally(), stopped: null, waiting: [] };
    try {
      const backlog = new Backlog(workspace, quiz.scan.id);
      await fill(workspace, quiz, { ...options, backlog }, result);
      if (!result.stopped) backlog.settle(quiz.models);
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error;
      result.stopped = { cause: "provider", message: error.message };
    }
    // Flushes to the disk what was appended without waiting for it.
    if (result.asked > 0) storeCells(workspace, quiz.scan.id, [], true);
    if (!result.stopped && result.pending + result.left === 0) {
      new Journal(workspace, quiz.scan.id).forget(quiz.models.map(({ name }) => name));
    }
    const own = { ...settingOf(quiz.scan), roles: QUIZ_ROLES };
    const complete = result.stopped ? undefined : own;
    result.waiting = quiz.models.flatMap((model) => model.waiting?.(complete) ?? []).filter((each) => isOf(each, own));
    if (result.invalid > 0) {
      const invalid = `${count(result.invalid, "cell")} came back invalid; the same command asks for such cells again`;
      options.progress?.warn(`${quiz.scan.api}: ${invalid}. The first, from ${result.firstError}`);
    }
    return result;
  });
}
