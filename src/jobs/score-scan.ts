import { clearedByAudits } from "../audit/conclusion/cleared.js";
import { type Profile, profileOf, scoreRun } from "../pipeline/profile.js";
import type { ScanRun } from "../pipeline/scan.js";
import type { Workspace } from "../records/workspace.js";
import { withSnapshot } from "../snapshot/snapshot.js";
import { type Ranking, rankingOf } from "./ranking.js";

export interface ScoredScan extends Ranking {
  /** The first API's failed tasks, needs and findings, where they were asked for. */
  profile: Profile | null;
}

/** Scores and ranks the APIs of a run of `scanApis`. */
export function scoreScan(
  workspace: Workspace,
  run: ScanRun,
  options: { profile?: boolean | undefined } = {},
): Promise<ScoredScan> {
  return withSnapshot(workspace, async (snapshot) => {
    const cohorts = await scoreRun(snapshot, run);
    const [first] = options.profile ? cohorts[0].apis : [];
    const profile = first ? await profileOf(snapshot, cohorts[0], first, clearedByAudits(workspace)) : null;
    return { ...(await rankingOf(snapshot, cohorts)), profile };
  });
}
