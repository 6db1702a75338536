import type { Instrument } from "../records/instrument.js";
import { applyGuard, type TaskStanding } from "./guard.js";
import { type TaskRates, taskRates } from "./lift.js";
import type { ApiResults, Run, TaskInfo } from "./results.js";
import { isValidRun, lowerMedian, passShare, taskWeight } from "./runs.js";

export interface WorkedTask {
  task: TaskInfo;
  standing: TaskStanding;
  weight: number;
}

/** How a score came about. */
export interface Working {
  /** One entry for each task of the results, in their order. The eligible ones count. */
  tasks: WorkedTask[];
  /** The closed-book runs that count for the guard. */
  guardRuns: Run[];
  /** Every model's valid open-book runs, each with the weighted share of eligible tasks that it passed, if any. */
  shares: ReadonlyMap<Run, number | null>;
  /** The reference model's valid runs. */
  validRuns: Run[];
  /** The one that gave the median, also where too few tasks are eligible for a score. */
  referenceRun: Run | undefined;
  /** The reference model's pass rates behind lift. Twins have none. */
  rates: TaskRates[];
}

export function workOut(results: ApiResults, model: string, own: boolean, instrument: Instrument): Working {
  const guard = applyGuard(results, own ? model : undefined);
  const tasks = results.tasks.map((task, at) => ({
    task,
    standing: guard.standings[at] as TaskStanding,
    weight: taskWeight(task, instrument),
  }));
  const counted = tasks.map(({ standing, weight }) => (standing === "eligible" ? weight : 0));
  const valid = results.runs.filter((run) => run.condition === "open" && isValidRun(run, guard));
  const shares = new Map(valid.map((run) => [run, counted.some(Boolean) ? passShare(run, counted) : null]));
  const validRuns = valid.filter((run) => run.model === model);
  const median = lowerMedian(validRuns.flatMap((run) => shares.get(run) ?? []));
  const referenceRun = median === null ? undefined : validRuns.find((run) => shares.get(run) === median);
  const closedRuns = results.runs.filter((run) => run.condition === "closed" && run.model === model);
  return {
    tasks,
    guardRuns: guard.runs,
    shares,
    validRuns,
    referenceRun,
    rates: taskRates(tasks, closedRuns, validRuns),
  };
}

/** The tasks that have one of these standings. */
export function tasksThatAre({ tasks }: Working, ...standings: TaskStanding[]): TaskInfo[] {
  return tasks.flatMap(({ task, standing }) => (standings.includes(standing) ? task : []));
}
