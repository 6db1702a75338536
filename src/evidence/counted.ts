// What a profile says of the tasks behind a score, beside the score itself.
import type { TaskSet } from "../records/task.js";
import { tasksById } from "../records/task-store.js";
import { isValid } from "../score/results.js";
import { tasksThatAre, type Working } from "../score/working.js";
import { count, percent } from "../util/text.js";

/** Passes among valid cells. */
export interface PassRate {
  passed: number;
  cells: number;
}

/** The reference model's open-book results on masked twins, and on their originals. */
export interface TwinRates {
  originals: PassRate;
  twins: PassRate;
}

/** Over the pairs that a valid run answered both of, whether or not the twin counts. Null where there is none. */
export function twinRates({ tasks, validRuns }: Working): TwinRates | null {
  const position = new Map<string | undefined, number>(tasks.map(({ task }, at) => [task.id, at]));
  const pairs = validRuns
    .flatMap(({ outcomes }) => tasks.map(({ task }, at) => [outcomes[position.get(task.twinOf) ?? -1], outcomes[at]]))
    .filter((pair) => pair.every(isValid));
  const rateOf = (side: number): PassRate => ({
    passed: pairs.filter((pair) => pair[side] === "pass").length,
    cells: pairs.length,
  });
  return pairs.length === 0 ? null : { originals: rateOf(0), twins: rateOf(1) };
}

export function describePassRate({ passed, cells }: PassRate): string {
  return cells === 0 ? "no valid answer" : `${percent(passed / cells, 0)} (${passed} of ${count(cells, "answer")})`;
}

/** How many of the keys that count are unconfirmed. Null where they do not say, as in imports and instrument 1. */
export function unconfirmedKeys(working: Working, taskSet: TaskSet | undefined): number | null {
  const tasks = tasksById(taskSet);
  const marks = tasksThatAre(working, "eligible").flatMap(({ id }) => tasks.get(id)?.confirmed ?? []);
  return marks.length === 0 ? null : marks.filter((confirmed) => !confirmed).length;
}

export function describeMasks(masks: readonly (readonly [string, string])[]): string {
  return masks.map(([name, mask]) => `${mask} stands for ${name}`).join(", ");
}
