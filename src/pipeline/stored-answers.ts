import { listScans, scanPath } from "../records/artifacts.js";
import type { Condition, Outcome } from "../records/cell.js";
import { parseRecord } from "../records/format.js";
import { readRecord } from "../records/record-file.js";
import { REGRADE_FILE, type Regrade, regradeSchema } from "../records/regrade.js";
import type { Scan } from "../records/scan.js";
import type { Task } from "../records/task.js";
import { readTaskSet } from "../records/task-store.js";
import { type Trace, traceSchema } from "../records/trace.js";
import type { Workspace } from "../records/workspace.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { listFolder } from "../util/files.js";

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

const ANSWERS = `
  SELECT scan, id, task, condition, round, outcome, trace::VARCHAR AS trace
  FROM cells WHERE trace IS NOT NULL ORDER BY scan, id`;

function tasksOf(workspace: Workspace, { api, taskSet }: Scan): Map<string, Task> {
  const tasks = api !== undefined && taskSet !== undefined ? readTaskSet(workspace, api, taskSet).tasks : [];
  return new Map(tasks.map((task) => [task.id, task]));
}

/** Every cell that has a trace, scan by scan. Imported cells have none. */
export async function* storedAnswers(snapshot: Snapshot): AsyncGenerator<StoredAnswer> {
  const scans = new Map(listScans(snapshot.workspace).map((scan) => [scan.id, scan]));
  let current: { scan: Scan; tasks: Map<string, Task> } | undefined;
  for await (const rows of snapshot.stream<AnswerRow>(ANSWERS)) {
    for (const row of rows) {
      const scan = scans.get(row.scan);
      if (!scan) continue;
      if (current?.scan !== scan) current = { scan, tasks: tasksOf(snapshot.workspace, scan) };
      const trace = parseRecord(traceSchema, JSON.parse(row.trace), `The trace of ${row.id} in the scan "${scan.id}"`);
      yield { ...row, scan, trace, task: current.tasks.get(row.task) };
    }
  }
}

export function lastRegrade(workspace: Workspace, scan: string): Regrade | undefined {
  return listFolder(scanPath(workspace, scan))
    .filter((name) => REGRADE_FILE.test(name))
    .map((name) => readRecord(scanPath(workspace, scan, name), regradeSchema))
    .sort((a, b) => a.number - b.number)
    .at(-1);
}

/** The version of the grader whose verdicts stand in a scan. */
export function standingGrader(workspace: Workspace, scan: Scan): string | undefined {
  return (lastRegrade(workspace, scan.id) ?? scan).stamp.grader;
}
