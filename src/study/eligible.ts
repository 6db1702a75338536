import type { ApiResults, TaskInfo } from "../score/results.js";
import { type ScoreOptions, scoreApi } from "../score/score.js";

/** An eligible task, with the reference model's result in each valid run. */
export interface EligibleTask {
  task: TaskInfo;
  weight: number;
  passed: boolean[];
}

/** The cells behind an API's comprehension. Studies score again, since a caller's copy of a score has no working. */
export function eligibleTasks(results: ApiResults, options: ScoreOptions): EligibleTask[] {
  const { tasks, validRuns } = scoreApi(results, options).working;
  return tasks.flatMap(({ task, standing, weight }, at) =>
    standing === "eligible" ? { task, weight, passed: validRuns.map(({ outcomes }) => outcomes[at] === "pass") } : [],
  );
}

export function passRate({ passed }: EligibleTask): number {
  return passed.filter(Boolean).length / passed.length;
}
