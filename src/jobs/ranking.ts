import { clearedBy, fromConcluded } from "../audit/conclusion/cleared.js";
import type { Fix } from "../evidence/fixes/fix.js";
import { loadFixes } from "../evidence/fixes/load.js";
import type { Workspace } from "../records/workspace.js";
import type { IndexEntry } from "../report/formats.js";
import { auditedApis, ruledIn } from "../report/pages/audit/rulings.js";
import { auditMark, auditsOf } from "../report/pages/profile/audits.js";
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
  apis: (ApiScore & { model: Cohort["model"]; fixes: Fix[]; audited: IndexEntry["audited"] })[];
  /** One for each surface. */
  cohorts: Cohorts;
}

export async function rankingOf(snapshot: Snapshot, cohorts: Cohorts): Promise<Ranking> {
  const audits = fromConcluded(snapshot.workspace, (audit, conclusion, findings) => [
    { model: audit.plan.model, apis: auditedApis(audit, conclusion, findings) },
  ]);
  const isCleared = clearedBy(audits.flatMap(ruledIn));
  const lines: Ranking["apis"] = [];
  for (const { apis, options, model } of cohorts) {
    const fixes = await loadFixes(snapshot, apis, options, isCleared);
    const own = apis.map(({ score }, at) => ({
      ...score,
      model,
      fixes: fixes[at] ?? [],
      audited: auditMark(auditsOf(audits, score, model), score),
    }));
    lines.push(...own.sort(compareScores));
  }
  const [{ model, options, simulated }] = cohorts;
  return { model, guard: options.guard, simulated, notices: sharedNotices(cohorts), apis: lines, cohorts };
}

/** Scores and ranks a workspace's APIs, each with its fixes. */
export function rankApis(workspace: Workspace, selection: Selection = {}): Promise<Ranking> {
  return withSnapshot(workspace, async (snapshot) => rankingOf(snapshot, await scoreSurfaces(snapshot, selection)));
}
