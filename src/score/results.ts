import type { Condition, Outcome } from "../records/cell.js";
import { groupBy } from "../util/collections.js";
import { compareText } from "../util/hash.js";

export interface TaskInfo {
  id: string;
  kind?: string | undefined;
  template?: string | undefined;
  /** Set on a masked twin: the id of its original. */
  twinOf?: string | undefined;
  /** Whether its key is confirmed. Absent where the results do not say. */
  confirmed?: boolean | undefined;
}

/** The cells of one API, model, condition and replicate. */
export interface Run {
  model: string;
  condition: Condition;
  replicate: number;
  /** One entry for each of the API's tasks, in their order; undefined where there is no cell. */
  outcomes: (Outcome | undefined)[];
}

/** All that scoring needs to know of one API in one scan. Tasks and runs are sorted, so input order never shows. */
export interface ApiResults {
  api: string;
  scan: string;
  tasks: TaskInfo[];
  runs: Run[];
  /** Absent for results without a corpus. */
  discovery?: number | null | undefined;
  /** From 0 to 100. Absent for results without needs, and null where none is determined: the factor is then 1. */
  completeness?: number | null | undefined;
  /** The share of the needs that are undetermined. */
  undetermined?: number | undefined;
  /** Completeness if all of those were missing. */
  leastCompleteness?: number | null | undefined;
  /** The pages that a fault of the server or the network kept out of the docs. */
  unfetched?: string[] | undefined;
  /** The names under which each model's server said that it answered. */
  served?: { model: string; names: string[] }[] | undefined;
  /** The characters that browsing readers read in each passed cell. */
  read?: { model: string; task: string; characters: number }[] | undefined;
  /** What was measured, as the scan is stamped. */
  surface?: string | undefined;
  /** Failed cells for which the author has yet to look for a permitting passage. */
  unsearched?: number | undefined;
  /** Set where the fetch gave no docs to quiz on. */
  noDocs?: { status: "fetch-failed" | "docs-unreachable"; reason: string } | undefined;
}

export interface ScorableCell extends Omit<TaskInfo, "id" | "confirmed"> {
  task: string;
  model: string;
  condition: Condition;
  replicate: number;
  outcome: Outcome;
}

export function isOriginal({ twinOf }: TaskInfo): boolean {
  return twinOf === undefined;
}

export function compareRuns(a: Run, b: Run): number {
  return compareText(a.model, b.model) || compareText(a.condition, b.condition) || a.replicate - b.replicate;
}

function least(values: (string | undefined)[]): string | undefined {
  return values.filter((value) => value !== undefined).sort(compareText)[0];
}

/** Arranges one API's cells for scoring. */
export function resultsFromCells(api: string, scan: string, cells: readonly ScorableCell[]): ApiResults {
  const tasks = [...groupBy(cells, (cell) => cell.task)]
    .map(([id, own]): TaskInfo => {
      const [kind, template, twinOf] = (["kind", "template", "twinOf"] as const).map((field) =>
        least(own.map((cell) => cell[field])),
      );
      return { id, kind, template, twinOf };
    })
    .sort((a, b) => compareText(a.id, b.id));
  const position = new Map(tasks.map((task, at) => [task.id, at]));
  const runs = new Map<string, Run>();
  for (const { task, model, condition, replicate, outcome } of cells) {
    const key = `${condition} ${replicate} ${model}`;
    const run = runs.get(key) ?? { model, condition, replicate, outcomes: new Array(tasks.length).fill(undefined) };
    run.outcomes[position.get(task) as number] = outcome;
    runs.set(key, run);
  }
  return { api, scan, tasks, runs: [...runs.values()].sort(compareRuns) };
}

/** The same results with only some of the tasks. A masked twin leaves with its original. */
export function keepTasks(results: ApiResults, keep: (task: TaskInfo) => boolean): ApiResults {
  const dropped = new Set(results.tasks.flatMap((task) => (keep(task) ? [] : task.id)));
  const kept = results.tasks.map(({ id, twinOf }) => !dropped.has(id) && !dropped.has(twinOf ?? id));
  const only = <T>(items: T[]): T[] => items.filter((_, at) => kept[at]);
  const runs = results.runs.map((run) => ({ ...run, outcomes: only(run.outcomes) }));
  return { ...results, tasks: only(results.tasks), runs: runs.filter((run) => run.outcomes.some(Boolean)) };
}

export function isValid(outcome: Outcome | undefined): outcome is "pass" | "fail" {
  return outcome === "pass" || outcome === "fail";
}
