import { type AuthorCalls, OverBudget } from "../contract/author/calls.js";
import type { Model } from "../models/model.js";
import type { Quiz } from "../quiz/plan.js";
import { type QuizResult, type RunOptions, runQuiz, type Stop } from "../quiz/run.js";
import { addTallies } from "../quiz/tally.js";
import { standingTaskSet } from "../records/task-store.js";
import type { Workspace } from "../records/workspace.js";
import { ServiceError } from "../util/errors.js";
import { searchPermits } from "./permit.js";

/** An author's failure ends a command as a reader's does: what was answered is stored, and a rerun goes on. */
export function stopOf(error: unknown): Stop {
  if (error instanceof OverBudget) return { cause: "max-cost", message: error.message };
  if (error instanceof ServiceError) return { cause: "provider", message: error.message };
  throw error;
}

/** Quizzes, and has the author look into the failures. A wider key may make a task known, whose twin is then due. */
export async function measure(
  workspace: Workspace,
  quiz: Quiz<Model>,
  calls: AuthorCalls,
  options: RunOptions,
): Promise<QuizResult> {
  const first = await runQuiz(workspace, quiz, options);
  if (calls.isReplay) return first;
  const permitted = await searchPermits(workspace, quiz.scan, [...quiz.docs], calls, options.progress).catch(stopOf);
  if (typeof permitted !== "number") return { ...first, stopped: first.stopped ?? permitted };
  if (permitted === 0 || first.stopped || first.pending > 0) return first;
  const { tasks = [], twins } = standingTaskSet(workspace, quiz.scan) ?? {};
  const next = await measure(workspace, { ...quiz, tasks, twins }, calls, options);
  return { ...next, ...addTallies({ ...first, left: 0 }, { ...next, kept: 0 }) };
}
