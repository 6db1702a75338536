import { clearedByAudits } from "../audit/conclusion/cleared.js";
import type { Fix } from "../evidence/fixes/fix.js";
import { loadFixes } from "../evidence/fixes/load.js";
import type { Workspace } from "../records/workspace.js";
import { type AuditMarks, auditMarks } from "../report/pages/audit/marks.js";
import {
  type Cohort,
  type Cohorts,
  compareScores,
  type Selection,
  scoreSurfaces,
  sharedNotices,
} from "../score/cohort.js";
import type { ApiScore } from "../score/score.js";
import { type Snapshot, withSnapshot } from "../snapshot/snapshot.js";

/** The index. Its model and guard are those of the first surface. */
export interface Ranking extends Pick<Cohort, "model" | "simulated" | "notices"> {
  guard: Cohort["options"]["guard"];
  /** Surface by surface, the best first, each with what to fix and what concluded audits say of its grade. */
  apis: (ApiScore & { model: Cohort["model"]; fixes: Fix[]; audited: AuditMarks[number]["audited"] })[];
  /** One for each surface. */
  cohorts: Cohorts;
  /** For each cohort, what concluded audits say of its grades. */
  marks: AuditMarks[];
}

export async function rankingOf(snapshot: Snapshot, cohorts: Cohorts): Promise<Ranking> {
  const { workspace } = snapshot;
  const lines: Ranking["apis"] = [];
  const marks = cohorts.map((cohort) => auditMarks(workspace, cohort));
  for (const [which, { apis, options, model }] of cohorts.entries()) {
    const fixes = await loadFixes(snapshot, apis, options, clearedByAudits(workspace));
    const own = apis.map(({ score }, at) => ({
      ...score,
      model,
      fixes: fixes[at] ?? [],
      audited: marks[which]?.[at]?.audited ?? null,
    }));
    lines.push(...own.sort(compareScores));
  }
  const [{ model, options, simulated }] = cohorts;
  return { model, guard: options.guard, simulated, notices: sharedNotices(cohorts), apis: lines, cohorts, marks };
}

/** Scores and ranks a workspace's APIs, each with its fixes. */
export function rankApis(workspace: Workspace, selection: Selection = {}): Promise<Ranking> {
  return withSnapshot(workspace, async (snapshot) => rankingOf(snapshot, await scoreSurfaces(snapshot, selection)));
}
