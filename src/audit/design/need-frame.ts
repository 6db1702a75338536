// The frame of the needs that the docs are blamed for: those that are missing or contradicted.

import { readScan } from "../../records/artifacts.js";
import { FORMAT } from "../../records/format.js";
import { needKey } from "../../records/ids.js";
import { definitionOf, halvesOf, isBlamed, type Need } from "../../records/needs.js";
import type { Surface } from "../../records/surface.js";
import { standingNeeds } from "../../records/task-store.js";
import type { Workspace } from "../../records/workspace.js";
import type { Cohort, ScoredApi } from "../../score/cohort.js";
import type { ApiScore } from "../../score/score.js";
import { didYouMean, InputError } from "../../util/errors.js";
import { compareText } from "../../util/hash.js";
import type { Design, Drawn, Evidence, FrameKind, Plan, ScoreParts } from "../records.js";
import { surfaceIn } from "../records.js";
import { apiFields } from "./fields.js";
import { type Candidate, stratumName } from "./strata.js";

export interface NeedScope {
  cohort: Cohort;
  /** Every API that has needs, scored or not, in order of name. */
  apis: (ScoredApi & { blamed: Need[]; parts: ScoreParts })[];
}

const NEED_FIELDS = new Map<string, (need: Need) => string>([
  ["need", ({ need }) => need],
  ["state", ({ state }) => state],
  ["source", ({ source }) => source],
  ["scope", ({ operation }) => (operation === null ? "general" : "operation")],
]);

export function needScope(workspace: Workspace, cohort: Cohort, kind: FrameKind): NeedScope {
  const apis = cohort.apis.flatMap((each) => {
    const needs = standingNeeds(workspace, each.scan);
    const blamed = needs.filter((need) => isBlamed(need.state) && (kind === "needs" || need.operation === null));
    const { discovery, comprehension } = each.score;
    return needs.length > 0 ? { ...each, blamed, parts: { discovery, comprehension, ...halvesOf(needs) } } : [];
  });
  if (apis.some(({ blamed }) => blamed.length > 0)) return { cohort, apis };
  throw new InputError(
    apis.length === 0
      ? 'No scan here has needs: imports and scans of instrument 1 have none. Make one with "doclift scan".'
      : `No ${kind === "needs" ? "" : "general "}need is missing or contradicted, so there is nothing to sample.`,
  );
}

/** Its units are needs in order of id, or for the `api` design APIs, of which those with nothing blamed stay in it. */
export function needFrame({ cohort, apis }: NeedScope, design: Design, strataBy: readonly string[]): Candidate[] {
  const ofApis = apiFields(cohort);
  const choices = [...ofApis.keys(), ...(design === "api" ? [] : NEED_FIELDS.keys())];
  const unknown = strataBy.find((name) => !choices.includes(name));
  if (unknown !== undefined) {
    throw new InputError(
      `--strata: "${unknown}" is no field of ${design === "api" ? "a whole API" : "a need"}.${didYouMean(unknown, choices)} Choose from: ${choices.join(", ")}.`,
    );
  }
  const stratumOf = (score: ApiScore, need?: Need): string =>
    stratumName(strataBy.map((name) => ofApis.get(name)?.(score) ?? (need && NEED_FIELDS.get(name)?.(need))));
  return apis
    .flatMap(({ score, blamed }): Candidate[] => {
      const units = blamed.map((need) => ({ id: needKey(score.api, need.id), stratum: stratumOf(score, need) }));
      if (design !== "api") return units;
      return [{ id: score.api, stratum: stratumOf(score), cells: units.map(({ id }) => id).sort(compareText) }];
    })
    .sort((a, b) => compareText(a.id, b.id));
}

/** Docs that contradict themselves do give the need, so asking only that would excuse them. */
function questionOn({ need, operation, state }: Need, surface: Surface): string {
  const asked = state === "contradicted" ? "give, without contradicting themselves," : "give";
  return `${operation ? `For ${operation}, do` : "Do"} the docs ${asked} ${definitionOf(need, surface)}?`;
}

/** Gathers what an auditor needs to see of each drawn need. Its docs stay in corpus/. */
export function needEvidence(workspace: Workspace, plan: Plan, units: readonly Drawn[]): Evidence[] {
  const unitOf = new Map(units.flatMap(({ id: unit, cells = [unit] }) => cells.map((id) => [id, unit] as const)));
  const found = new Map<string, Evidence>();
  for (const { api, scan: id } of plan.apis) {
    const scan = readScan(workspace, id);
    for (const need of scan ? standingNeeds(workspace, scan) : []) {
      const key = needKey(api, need.id);
      const unit = unitOf.get(key);
      if (unit === undefined || !isBlamed(need.state)) continue;
      const question = questionOn(need, surfaceIn(plan, api));
      const about = { subject: "need", scan: id, api, corpus: scan?.corpus, question, reason: need.reason } as const;
      found.set(key, { format: FORMAT, id: key, unit, ...about, need, closedBook: [] });
    }
  }
  return [...unitOf.keys()].map((id) => {
    const item = found.get(id);
    if (item) return item;
    throw new InputError(
      `The need ${id} is in the frame, but its scan no longer blames it. Restore the scan's files, or draw a new audit.`,
    );
  });
}
