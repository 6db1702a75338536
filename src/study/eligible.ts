import type { TaskInfo } from "../score/results.js";
import type { ApiScore } from "../score/score.js";

/** An eligible task, with the reference model's result in each valid run. */
export interface EligibleTask {
  task: TaskInfo;
  weight: number;
  passed: boolean[];
}

/** The cells behind an API's guarded score. */
export function eligibleTasks({ working: { tasks, validRuns } }: ApiScore): EligibleTask[] {
  return tasks.flatMap(({ task, standing, weight }, at) =>
    standing === "eligible" ? { task, weight, passed: validRuns.map(({ outcomes }) => outcomes[at] === "pass") } : [],
  );
}

export function passRate({ passed }: EligibleTask): number {
  return passed.filter(Boolean).length / passed.length;
}
