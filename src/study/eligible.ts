import { DEFAULT_INSTRUMENT } from "../records/instrument.js";
import type { ApiResults, TaskInfo } from "../score/results.js";
import { isValidRun, taskWeight } from "../score/runs.js";
import { guardFor, type ScoreOptions } from "../score/score.js";

/** An eligible task, with the reference model's result in each valid run. */
export interface EligibleTask {
  task: TaskInfo;
  weight: number;
  passed: boolean[];
}

/** The cells behind an API's guarded score. */
export function eligibleTasks(results: ApiResults, options: ScoreOptions): EligibleTask[] {
  const guard = guardFor(results, options);
  const runs = results.runs.filter(
    (run) => run.model === options.model && run.condition === "open" && isValidRun(run, guard),
  );
  return results.tasks.flatMap((task, at) => {
    if (guard.standings[at] !== "eligible") return [];
    const weight = taskWeight(task, options.instrument ?? DEFAULT_INSTRUMENT);
    return { task, weight, passed: runs.map(({ outcomes }) => outcomes[at] === "pass") };
  });
}

export function passRate({ passed }: EligibleTask): number {
  return passed.filter(Boolean).length / passed.length;
}
