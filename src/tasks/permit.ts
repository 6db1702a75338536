import type { Permit } from "../records/contract-store.js";
import { formSchema, type Key, waySchema } from "../records/form.js";
import { type Task, type TaskSet, taskSchema } from "../records/task.js";
import { accepted } from "../records/truth.js";
import { canonicalJson, hashOf } from "../util/hash.js";
import { Masker } from "./masks/apply.js";
import { maskAsked } from "./masks/question.js";

type Alternative = Pick<Permit, "citation" | "request" | "value">;

const distinctBy = <T>(items: T[], nameOf: (item: T) => string = canonicalJson): T[] =>
  items.filter((item, at) => items.findIndex((other) => nameOf(other) === nameOf(item)) === at);

function widenKey(key: Key, { forms, ways }: NonNullable<Permit["request"]>): Key {
  return {
    ...key,
    forms: distinctBy([...key.forms, ...forms.map((form) => formSchema.parse(form))]),
    ways: distinctBy([...key.ways, ...ways.map((way) => waySchema.parse(way))], ({ id }) => id),
  };
}

function widerTruth(task: Task, { request, value }: Alternative): object {
  if (task.grader === "command" || task.grader === "call") return {};
  if (task.grader === "support") return value === true ? { either: true } : {};
  if (task.grader !== "request" && task.grader !== "graphql") {
    return value === undefined ? {} : { expected: distinctBy([...accepted<unknown>(task.expected), value]) };
  }
  const { expected } = task;
  return request && !Array.isArray(expected) && expected.key
    ? { expected: { ...expected, key: widenKey(expected.key, request) } }
    : {};
}

/** The same question, with one more right answer. */
export function widen(task: Task, alternative: Alternative): Task {
  const alsoCited = distinctBy([...(task.alsoCited ?? []), alternative.citation], ({ quote }) => quote);
  // A bank may have changed the task's grader since the permit was found.
  return taskSchema.safeParse({ ...task, ...widerTruth(task, alternative), alsoCited }).data ?? task;
}

/** The task set with the permitted alternatives. Its questions and masks stay, so that stored answers can be regraded. */
export function permitTasks(taskSet: TaskSet, permits: readonly Permit[]): TaskSet {
  const widened = new Map<string, Task>();
  for (const task of taskSet.tasks) {
    const own = permits.filter(
      (permit) => permit.task === task.id && (permit.request || permit.question === task.question),
    );
    if (own.length > 0) widened.set(task.id, own.reduce(widen, task));
  }
  if (widened.size === 0) return taskSet;
  const masker = new Masker(taskSet.masks ?? []);
  const twins = taskSet.twins?.map((twin) => {
    const original = widened.get(twin.twinOf ?? "");
    const masked = original && maskAsked(original, masker)?.task;
    return masked ? ({ ...twin, expected: masked.expected } as Task) : twin;
  });
  const tasks = taskSet.tasks.map((task) => widened.get(task.id) ?? task);
  const id = hashOf([taskSet.id, [...widened.values()].map(({ id: task, expected }) => [task, expected])]).slice(0, 16);
  return { ...taskSet, id, tasks, ...(twins && { twins }) };
}
