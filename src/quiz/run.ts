import type { Model } from "../models/model.js";
import { withLock } from "../records/lock.js";
import type { Workspace } from "../records/workspace.js";
import { ServiceError } from "../util/errors.js";
import { count } from "../util/text.js";
import { collectBatches, submitBatches } from "./batch.js";
import { QUIZ_ROLES, settingOf } from "./occasion.js";
import { type Job, planQuiz, type Quiz } from "./plan.js";
import { Pool, type PoolOptions } from "./pool.js";
import { recordQuiz, storeCells } from "./store.js";
import { emptyTally, type QuizResult } from "./tally.js";

export type { QuizResult, Stop } from "./tally.js";

export interface RunOptions extends PoolOptions {
  /**
   * `submit` hands the calls to the providers' batch services, and `collect` only takes what batches and exchanges hold.
   * In every mode, the answers of batches that have ended are stored first.
   */
  batch?: "submit" | "collect" | undefined;
}

async function fill(workspace: Workspace, quiz: Quiz<Model>, options: RunOptions, result: QuizResult): Promise<void> {
  const batched = await collectBatches(workspace, quiz, options, result);
  const plan = planQuiz(workspace, quiz, batched);
  if (plan.reused.length > 0) storeCells(workspace, quiz.scan.id, plan.reused, true);
  Object.assign(result, { kept: plan.kept, reused: plan.reused.length, left: plan.jobs.length });
  if (options.batch === "collect") {
    return new Pool(workspace, options, result).askAll(plan.jobs.filter(({ model }) => model.waiting));
  }
  const inBatch = ({ model }: Job<Model>): boolean => options.batch === "submit" && model.batches !== undefined;
  await new Pool(workspace, options, result).askAll(plan.jobs.filter((job) => !inBatch(job)));
  if (!result.stopped) await submitBatches(workspace, plan.jobs.filter(inBatch), options, result);
}

/** Asks what the scan lacks or has invalid, and stores the graded cells. It makes the scan if that is new. */
export function runQuiz(workspace: Workspace, quiz: Quiz<Model>, options: RunOptions = {}): Promise<QuizResult> {
  return withLock(workspace, `scan ${quiz.scan.id}`, async () => {
    recordQuiz(workspace, quiz);
    const result: QuizResult = { ...emptyTally(), stopped: null, waiting: [] };
    try {
      await fill(workspace, quiz, options, result);
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error;
      result.stopped = { cause: "provider", message: error.message };
    }
    const { api } = settingOf(quiz.scan);
    const complete = result.stopped ? undefined : { api, roles: QUIZ_ROLES };
    result.waiting = quiz.models
      .flatMap((model) => model.waiting?.(complete) ?? [])
      .filter((each) => each.api === api && QUIZ_ROLES.includes(each.role));
    // Flushes to the disk what was appended without waiting for it.
    if (result.asked > 0) storeCells(workspace, quiz.scan.id, [], true);
    if (result.invalid > 0) {
      const invalid = `${count(result.invalid, "cell")} came back invalid; the same command asks for such cells again`;
      options.progress?.warn(`${quiz.scan.api}: ${invalid}. The first, from ${result.firstError}`);
    }
    return result;
  });
}
