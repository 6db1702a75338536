import { storedAnswers } from "../pipeline/stored-answers.js";
import { listScans } from "../records/artifacts.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import type { Progress } from "../util/progress.js";
import type { Check, CheckFinding } from "./check.js";
import { closedBook, docOnEveryRow } from "./closed-book.js";
import { citations, references } from "./ground-truth.js";
import { type AuditFaults, hashes } from "./hashes.js";
import { invalidRuns } from "./invalid-runs.js";
import { requestGrading } from "./request-grading.js";
import { olderGrader, stamps, verdicts } from "./stamps.js";
import { twins } from "./twins.js";
import { containsReference, emptyAnswers, unpassedTasks } from "./warnings.js";

const allChecks = (auditFaults: AuditFaults): Check[] => [
  invalidRuns,
  requestGrading,
  citations,
  references,
  closedBook,
  twins,
  stamps,
  verdicts,
  hashes(auditFaults),
  unpassedTasks,
  containsReference,
  emptyAnswers,
  docOnEveryRow,
  olderGrader,
];

export interface CheckResult extends Pick<Check, "name" | "description" | "severity"> {
  /** A warning is no failure, so it passes whatever it finds. */
  passed: boolean;
  findings: CheckFinding[];
}

/** Runs the mechanical checks over all artifacts. */
export async function runChecks(
  snapshot: Snapshot,
  auditFaults: AuditFaults,
  progress: Progress,
): Promise<CheckResult[]> {
  const checks = allChecks(auditFaults);
  const scans = listScans(snapshot.workspace);
  const runs: { check: Check; findings: CheckFinding[] }[] = [];
  for (const check of checks) {
    progress.step("Checking", runs.length, checks.length);
    runs.push({ check, findings: (await check.inWorkspace?.(snapshot, scans)) ?? [] });
  }
  let answers = 0;
  for await (const answer of storedAnswers(snapshot)) {
    progress.step("Checking answers", ++answers);
    for (const { check, findings } of runs) {
      const message = check.inAnswer?.(answer, snapshot);
      if (message) findings.push({ scan: answer.scan.id, cell: answer.id, message });
    }
  }
  return runs.map(({ check: { name, description, severity }, findings }) => {
    return { name, description, severity, passed: severity === "warning" || findings.length === 0, findings };
  });
}
