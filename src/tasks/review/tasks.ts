import { rightAnswers } from "../../graders/specimens.js";
import type { Account } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import { type Rejection, type Task, type TaskSet, taskSchema } from "../../records/task.js";
import { taskFault } from "../check.js";
import { CHANGED, seenIn } from "./account.js";
import { type Held, type Holding, lapse } from "./holding.js";
import { seenAs } from "./seen.js";

/** Written ground truth rests on no part, even where one has its id. */
const partSeen = (account: Account, { id, parts }: Task): string | undefined => parts && seenIn(account, id);

/** A trap's answers never vary, so its questions are what is reviewed. */
export function seenOf(account: Account, task: Task): string {
  if (task.pair) return seenAs.values(`${task.question}\n${task.pair.question}`);
  return partSeen(account, task) ?? seenAs.values(task.expected);
}

/** The task with a reviewer's values, unless its grader no longer takes them. */
function withValues(task: Task, { correction, citation }: Held): Task | undefined {
  const { alsoCited: _earlier, proposedBy: _model, ...rest } = task;
  const values = correction?.values ?? [];
  const expected = values.length === 1 ? values[0] : values;
  const { data } = taskSchema.safeParse({ ...rest, expected, citation, source: "researcher", confirmed: true });
  return data && { ...data, reference: rightAnswers(data)[0] as string };
}

function reviewed(account: Account, docs: Doc[], task: Task, review: Held): Task | Rejection {
  const { decision, correction, reviewer, note } = review;
  if (decision === "drop")
    return { id: task.id, source: task.source, reason: `Dropped by ${reviewer}. ${note}`.trim() };
  if (correction?.values) {
    const corrected = withValues(task, review);
    const fault = corrected ? taskFault(docs, corrected) : "Its grader does not take the corrected values.";
    return fault ? { id: task.id, source: "researcher", reason: fault } : (corrected as Task);
  }
  return decision === "correct" || seenOf(account, task) === review.seen ? { ...task, confirmed: true } : task;
}

type Tasks = Pick<TaskSet, "tasks" | "rejected">;

/** Applies the reviews that no part of the account holds: drops, and decisions on traps and on a spec's details. */
export function reviewTasks(account: Account, docs: Doc[], built: Tasks, { held, lapsed }: Holding): Tasks {
  const byKey = new Map(held.map((review) => [review.key, review]));
  const tasks: Task[] = [];
  const rejected = [...built.rejected, ...lapsed];
  for (const task of built.tasks) {
    const review = byKey.get(task.id);
    const result = review ? reviewed(account, docs, task, review) : task;
    if ("question" in result) tasks.push(result);
    else rejected.push(result);
    if (review && result === task) rejected.push(lapse(review, CHANGED));
  }
  return { tasks, rejected };
}
