import { isValid, type Run, type TaskInfo } from "./results.js";

/** One model's record on one task: its passes among valid cells, closed-book and in valid open-book runs. */
export interface TaskRates {
  task: TaskInfo;
  weight: number;
  closedPasses: number;
  closedCells: number;
  openPasses: number;
  openCells: number;
  /** The pass rates c and o. */
  closed: number;
  open: number;
}

/** The share of the headroom that the docs fill: `gain` less `harm`. */
export interface Lift {
  lift: number;
  gain: number;
  harm: number;
}

function tally(runs: Run[], at: number): [passes: number, cells: number] {
  let passes = 0;
  let cells = 0;
  for (const { outcomes } of runs) {
    if (isValid(outcomes[at])) cells++;
    if (outcomes[at] === "pass") passes++;
  }
  return [passes, cells];
}

/** The rates of the tasks that have both. */
export function taskRates(
  tasks: readonly Pick<TaskRates, "task" | "weight">[],
  closedRuns: Run[],
  openRuns: Run[],
): TaskRates[] {
  return tasks.flatMap(({ task, weight }, at) => {
    const [closedPasses, closedCells] = tally(closedRuns, at);
    const [openPasses, openCells] = tally(openRuns, at);
    if (closedCells === 0 || openCells === 0) return [];
    const rates = { closed: closedPasses / closedCells, open: openPasses / openCells };
    return { task, weight, closedPasses, closedCells, openPasses, openCells, ...rates };
  });
}

/** Σ w(o − c) ÷ Σ w(1 − c), or null where the unweighted headroom Σ(1 − c) is below the minimum. */
export function weightedLift(
  rates: readonly Pick<TaskRates, "weight" | "closed" | "open">[],
  minimumHeadroom: number,
): Lift | null {
  let headroom = 0;
  let weighted = 0;
  let gain = 0;
  let harm = 0;
  for (const { weight, closed, open } of rates) {
    headroom += 1 - closed;
    weighted += weight * (1 - closed);
    gain += weight * Math.max(open - closed, 0);
    harm += weight * Math.max(closed - open, 0);
  }
  // Thirds that sum to exactly the minimum can fall short of it in floating point.
  if (weighted === 0 || headroom < minimumHeadroom - 1e-9) return null;
  return { lift: (gain - harm) / weighted, gain: gain / weighted, harm: harm / weighted };
}
