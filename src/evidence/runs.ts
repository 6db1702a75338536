import type { ScoredApi } from "../score/cohort.js";
import type { Run } from "../score/results.js";
import type { ScanCellKey } from "./cells.js";

/** The run whose failures a profile shows: the reference run, or with no score, the model's first. */
export function shownRun({ results, score }: ScoredApi, model: string | null): Run | undefined {
  if (score.status === "scored") return score.working.referenceRun;
  return results.runs.find((run) => run.model === model && run.condition === "open");
}

export function failedCells({ results: { scan, api, tasks } }: ScoredApi, run: Run | undefined): ScanCellKey[] {
  if (!run) return [];
  const { outcomes, ...key } = run;
  return tasks.flatMap(({ id: task }, at) => (outcomes[at] === "fail" ? { scan, api, task, ...key } : []));
}
