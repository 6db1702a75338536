import { type CheckFinding, faultsOf } from "../checks/check.js";
import { type CheckResult, runChecks } from "../checks/run.js";
import type { Workspace } from "../records/workspace.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { withSnapshot } from "../snapshot/snapshot.js";
import { type Progress, SILENT } from "../util/progress.js";
import { drawFaults } from "./design/integrity.js";
import { listAudits, openAudit } from "./store.js";

function auditFaults(workspace: Workspace): CheckFinding[] {
  const examine = (id: string): string[] =>
    drawFaults(openAudit(workspace, id)).map((fault) => `In the audit "${id}", ${fault}.`);
  return listAudits(workspace).flatMap((id) => faultsOf(() => examine(id)).map((message) => ({ message })));
}

/** Runs the mechanical checks over all artifacts and audits. */
export function checkSnapshot(snapshot: Snapshot, progress: Progress = SILENT): Promise<CheckResult[]> {
  return runChecks(snapshot, auditFaults, progress);
}

/** Runs the mechanical checks. A report is published only from a workspace that passes. */
export async function checkWorkspace(
  workspace: Workspace,
  { progress }: { progress?: Progress | undefined } = {},
): Promise<{ passed: boolean; checks: CheckResult[] }> {
  const checks = await withSnapshot(workspace, (snapshot) => checkSnapshot(snapshot, progress));
  return { passed: checks.every((check) => check.passed), checks };
}
