// What a plan records of the world around it: the scans, the index and the audits before.

import { SIGNALS } from "../../records/corpus.js";
import { readCorpus } from "../../records/corpus-store.js";
import { surfaceOf, surfacesOf } from "../../records/surface.js";
import type { Workspace } from "../../records/workspace.js";
import type { Cohort, ScoredApi } from "../../score/cohort.js";
import { listMeasurements } from "../../score/load.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { InputError } from "../../util/errors.js";
import { currentConclusion } from "../conclusion/conclude.js";
import { type FrameKind, type Plan, type ScoreParts, surfaceIn } from "../records.js";
import { listPlans, openAudit } from "../store.js";

/** Each scan's last regrade that changed a verdict. */
export async function lastRegrades(
  snapshot: Snapshot,
): Promise<Map<string, { number: number; grader: string | null }>> {
  const rows = await snapshot.query<{ scan: string; number: number; grader: string | null }>(
    "SELECT scan, max(number) AS number, arg_max(grader, number) AS grader FROM regrades GROUP BY scan",
  );
  return new Map(rows.map(({ scan, ...regrade }) => [scan, regrade]));
}

function lackingSignals(workspace: Workspace, { scan, score }: ScoredApi): string[] | undefined {
  if (scan.corpus === undefined) return undefined;
  const { signals } = readCorpus(workspace, score.api, scan.corpus).discovery;
  return SIGNALS.filter((name) => signals[name].state !== "found" && signals[name].state !== "unknown");
}

export async function describeIndex(
  snapshot: Snapshot,
  apis: readonly (ScoredApi & { parts?: ScoreParts })[],
): Promise<Pick<Plan, "scans" | "apis" | "earlier">> {
  const regrades = await lastRegrades(snapshot);
  const scans = new Map(apis.map(({ scan }) => [scan.id, { ...scan, regrade: regrades.get(scan.id) }]));
  const earlier = listPlans(snapshot.workspace).filter((plan) => plan.scans.some(({ id }) => scans.has(id)));
  return {
    earlier: earlier.map(({ id }) => id),
    scans: [...scans.values()],
    apis: apis.map((each) => ({ ...each.score, lacks: lackingSignals(snapshot.workspace, each), parts: each.parts })),
  };
}

/** The audit before a correction round. The new one must be a fresh sample of the same kind of frame, on the same surface. */
export function describeFollowed(
  workspace: Workspace,
  id: string,
  seed: string,
  frame: FrameKind,
  cohort: Cohort,
): Plan["follows"] {
  const audit = openAudit(workspace, id);
  const conclusion = currentConclusion(audit);
  if (!conclusion) throw new InputError(`--follows: "${id}" has no conclusion. Run "doclift audit conclude ${id}".`);
  if (audit.plan.seed === seed) {
    throw new InputError(
      `--follows: "${id}" has the same seed, which would draw the cells that the fixes were fitted to. Give another --seed.`,
    );
  }
  if (audit.plan.frame.kind !== frame) {
    throw new InputError(
      `--follows: the two rates would not compare. Give --frame ${audit.plan.frame.kind}, as "${id}" did.`,
    );
  }
  const [before, now] = [audit.plan.scans, cohort.apis.map(({ scan }) => scan)].map((scans) =>
    surfacesOf(scans).join(" and "),
  );
  if (now && before !== now) {
    throw new InputError(
      `--follows: the two rates would not compare, since "${id}" is of ${before}, and this of ${now}. Give its --surface.`,
    );
  }
  const { ruled, errorRate } = conclusion.needs ?? conclusion;
  return { id, ruled, errorRate, notices: conclusion.notices };
}

/** The audited APIs that have been scanned again or regraded since the frame was frozen. */
export async function supersededApis(snapshot: Snapshot, plan: Plan): Promise<string[]> {
  const regrades = await lastRegrades(snapshot);
  const frozen = new Map(plan.scans.map((scan) => [scan.id, scan]));
  const measured = (await listMeasurements(snapshot)).filter(
    ({ api, scan }) => (scan.kind === "scan" || scan.kind === "import") && surfaceOf(scan) === surfaceIn(plan, api),
  );
  const latest = new Map(measured.map(({ api, scan }) => [api, scan.id]));
  return plan.apis
    .filter(
      ({ api, scan }) =>
        (latest.get(api) ?? scan) !== scan || regrades.get(scan)?.number !== frozen.get(scan)?.regrade?.number,
    )
    .map(({ api }) => api);
}
