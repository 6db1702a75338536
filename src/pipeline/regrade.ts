import { GRADER_VERSION } from "../graders/grade.js";
import { gradeTask } from "../graders/task.js";
import { scanPath } from "../records/artifacts.js";
import { FORMAT } from "../records/format.js";
import { withLock } from "../records/lock.js";
import { writeRecord } from "../records/record-file.js";
import { type Regrade, regradeSchema } from "../records/regrade.js";
import { makeStamp, type Scan } from "../records/scan.js";
import type { Workspace } from "../records/workspace.js";
import { withSnapshot } from "../snapshot/snapshot.js";
import { type Progress, SILENT } from "../util/progress.js";
import { lastRegrade, standingGrader, storedAnswers } from "./stored-answers.js";

type NewVerdict = Regrade["verdicts"][number];

export interface RegradeResult {
  grader: string;
  /** How many cells were graded again, and how many got another outcome. */
  graded: number;
  changed: number;
  changes: (NewVerdict & { scan: string })[];
}

export interface RegradeOptions {
  /** List what would change, and store nothing. */
  dryRun?: boolean | undefined;
  progress?: Progress | undefined;
}

/** Stores a scan's next regrade, under today's graders. */
export function addRegrade(
  workspace: Workspace,
  scan: Scan,
  found: Pick<Regrade, "verdicts" | "taskSet" | "permits">,
): void {
  const number = (lastRegrade(workspace, scan.id)?.number ?? 0) + 1;
  writeRecord(scanPath(workspace, scan.id, `regrade-${number}.json`), regradeSchema, {
    format: FORMAT,
    scan: scan.id,
    number,
    createdAt: workspace.now().toISOString(),
    stamp: { ...makeStamp(scan.stamp.surface), banks: scan.stamp.banks, grader: GRADER_VERSION },
    ...found,
  });
}

function store(workspace: Workspace, scan: Scan, verdicts: NewVerdict[]): void {
  if (verdicts.length > 0 || standingGrader(workspace, scan) !== GRADER_VERSION)
    addRegrade(workspace, scan, { verdicts });
}

/** Applies today's graders to every stored answer. The new verdicts are added, and the old ones stay. */
export function regrade(
  workspace: Workspace,
  { dryRun, progress = SILENT }: RegradeOptions = {},
): Promise<RegradeResult> {
  return withLock(workspace, "a regrade", () =>
    withSnapshot(workspace, async (snapshot) => {
      const byScan = new Map<Scan, NewVerdict[]>();
      let graded = 0;
      for await (const { scan, id, round, outcome: before, task, trace } of storedAnswers(snapshot)) {
        if (!task) continue;
        const changes = byScan.get(scan) ?? [];
        byScan.set(scan, changes);
        const verdict = gradeTask(task, trace.calls);
        if (verdict.outcome !== before) changes.push({ cell: id, round, before, ...verdict });
        progress.step("Grading", ++graded);
      }
      if (!dryRun) for (const [scan, changes] of byScan) store(workspace, scan, changes);
      const changes = [...byScan].flatMap(([scan, own]) => own.map((change) => ({ scan: scan.id, ...change })));
      return { grader: GRADER_VERSION, graded, changed: changes.length, changes };
    }),
  );
}
