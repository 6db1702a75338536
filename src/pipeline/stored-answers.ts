import { listScans, readRegrades } from "../records/artifacts.js";
import type { Condition, Outcome } from "../records/cell.js";
import { parseRecord } from "../records/format.js";
import type { Regrade } from "../records/regrade.js";
import type { Scan } from "../records/scan.js";
import type { Task } from "../records/task.js";
import { standingTaskSet, tasksById } from "../records/task-store.js";
import { type Trace, traceSchema } from "../records/trace.js";
import type { Workspace } from "../records/workspace.js";
import type { Snapshot } from "../snapshot/snapshot.js";

/** A quizzed cell with the verdict that stands. */
export interface StoredAnswer {
  scan: Scan;
  id: string;
  condition: Condition;
  round: number;
  outcome: Outcome;
  trace: Trace;
  /** Undefined where the scan's task set lacks the cell's task. */
  task: Task | undefined;
}

type AnswerRow = Pick<StoredAnswer, "id" | "condition" | "round" | "outcome"> &
  Record<"scan" | "task" | "trace", string>;

// Where merged copies disagree, grading one of them would pick the answer.
const ANSWERS = `
  SELECT scan, id, task, condition, round, outcome, trace::VARCHAR AS trace
  FROM cells ANTI JOIN (FROM stored_repeats WHERE disputed) USING (scan, api, task, model, condition, replicate)
  WHERE trace IS NOT NULL ORDER BY scan, id`;

/** Every cell that has a trace, scan by scan. Imported cells have none. */
export async function* storedAnswers(snapshot: Snapshot): AsyncGenerator<StoredAnswer> {
  const scans = new Map(listScans(snapshot.workspace).map((scan) => [scan.id, scan]));
  let current: { scan: Scan; tasks: Map<string, Task> } | undefined;
  for await (const rows of snapshot.stream<AnswerRow>(ANSWERS)) {
    for (const row of rows) {
      const scan = scans.get(row.scan);
      if (!scan) continue;
      if (current?.scan !== scan) current = { scan, tasks: tasksById(standingTaskSet(snapshot.workspace, scan)) };
      const trace = parseRecord(traceSchema, JSON.parse(row.trace), `The trace of ${row.id} in the scan "${scan.id}"`);
      yield { ...row, scan, trace, task: current.tasks.get(row.task) };
    }
  }
}

export function lastRegrade(workspace: Workspace, scan: string): Regrade | undefined {
  return readRegrades(workspace, scan).at(-1);
}

/** The version of the grader whose verdicts stand in a scan. */
export function standingGrader(workspace: Workspace, scan: Scan): string | undefined {
  return (lastRegrade(workspace, scan.id) ?? scan).stamp.grader;
}
