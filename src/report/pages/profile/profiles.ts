import { clearedBy } from "../../../audit/conclusion/cleared.js";
import { comparePairs } from "../../../delta/scans/scans.js";
import type { ScanDelta } from "../../../delta/scans/types.js";
import type { Fix } from "../../../evidence/fixes/fix.js";
import { fixesOf, type IsCleared, readStored, type Stored } from "../../../evidence/fixes/load.js";
import { type CellEvidence, loadEvidence } from "../../../evidence/load.js";
import { failedCells, shownRun } from "../../../evidence/runs.js";
import { type ToolList, toolListOf } from "../../../evidence/tool-list.js";
import { type Surface, surfaceOf } from "../../../records/surface.js";
import { type Cohort, type Cohorts, type ScoredApi, surfaceOfCohort } from "../../../score/cohort.js";
import { listMeasurements, loadResults, type Measurement } from "../../../score/load.js";
import { modelOfScan } from "../../../score/reference-model.js";
import { scoreApi } from "../../../score/score.js";
import type { Snapshot } from "../../../snapshot/snapshot.js";
import { groupBy } from "../../../util/collections.js";
import { type IndexEntry, surfaceOfEntry } from "../../formats.js";
import type { AuditPage } from "../audit/page.js";
import { type Ruled, ruledIn } from "../audit/rulings.js";
import { type ApiAudit, auditsOf, rulingsOn } from "./audits.js";

/** All that an API's page and JSON show. */
export interface ApiProfile extends Stored {
  entry: IndexEntry;
  api: ScoredApi;
  /** Best first. */
  fixes: Fix[];
  toolList: ToolList | null;
  /** The replicate whose failures are shown. */
  run: number | undefined;
  /** Failures that cost points; for an API without a score, those of tasks that are not known. */
  missed: CellEvidence[];
  /** Failures of known tasks. */
  broken: CellEvidence[];
  /** Each scan of the API, oldest first, scored as the cohort is, but by `modelOfScan`. */
  history: ScoredApi[];
  /** What changed since the scan before the scored one. */
  delta: ScanDelta | undefined;
  audits: ApiAudit[];
  /** On the scored scan, by the id of the cell or need. */
  rulings: Map<string, Ruled[]>;
}

export interface ProfileReader {
  (entry: IndexEntry): ApiProfile;
  /** Of every API that has one. */
  deltas: ScanDelta[];
}

const LONGEST_DOC = 2000;

async function loadFailures(snapshot: Snapshot, { apis, model }: Cohort): Promise<Map<string, CellEvidence[]>> {
  const failed = apis.flatMap((api) => failedCells(api, shownRun(api, model)));
  return groupBy(await loadEvidence(snapshot, failed, LONGEST_DOC), ({ api }) => api);
}

/** The scans of APIs that have several. Experiments stay out, and a simulation never stands beside real results. */
async function loadHistories(snapshot: Snapshot, cohort: Cohort): Promise<Map<string, ScoredApi[]>> {
  const { simulated, options, model } = cohort;
  const all = (await listMeasurements(snapshot)).filter(({ scan }) => surfaceOf(scan) === surfaceOfCohort(cohort));
  const alike = all.filter(({ scan }) => scan.kind !== "experiment" && (scan.kind === "simulation") === simulated);
  const rescanned = [...groupBy(alike, ({ api }) => api).values()].filter((own) => own.length > 1).flat();
  const loaded = await loadResults(snapshot, rescanned);
  const scored = rescanned.flatMap(({ scan }, at) => {
    const results = loaded[at];
    if (!results) return [];
    return [{ scan, results, score: scoreApi(results, { ...options, model: modelOfScan(results, model) ?? "" }) }];
  });
  return groupBy(scored, ({ score }) => score.api);
}

/** Each scored scan with the one before it, where the reference model answered in both or there were no docs to ask about. */
function lastPairs(
  { apis, model }: Cohort,
  histories: Map<string, ScoredApi[]>,
): { before: Measurement; after: Measurement }[] {
  const comparable = ({ results }: ScoredApi): boolean =>
    model === null || results.runs.length === 0 || results.runs.some((run) => run.model === model);
  return apis.flatMap((current) => {
    const { api } = current.score;
    const history = histories.get(api) ?? [];
    const earlier = history[history.findIndex(({ scan }) => scan.id === current.scan.id) - 1];
    if (!earlier || !comparable(earlier) || !comparable(current)) return [];
    return [{ before: { api, scan: earlier.scan }, after: { api, scan: current.scan } }];
  });
}

async function cohortReader(
  snapshot: Snapshot,
  cohort: Cohort,
  published: readonly AuditPage[],
  isCleared: IsCleared,
): Promise<ProfileReader> {
  const { workspace } = snapshot;
  const apis = new Map(cohort.apis.map((api) => [api.score.api, api]));
  const failures = await loadFailures(snapshot, cohort);
  const histories = await loadHistories(snapshot, cohort);
  const pairs = lastPairs(cohort, histories);
  const compared =
    pairs.length > 0 ? await comparePairs(snapshot, pairs, cohort.model ?? undefined, { isCleared }) : undefined;
  const deltas = compared?.apis ?? [];
  const read = (entry: IndexEntry): ApiProfile => {
    const api = apis.get(entry.api) as ScoredApi;
    const stored = readStored(workspace, api);
    const standing = new Map(api.score.working.tasks.map((each) => [each.task.id, each.standing]));
    const failed = (...wanted: string[]): CellEvidence[] =>
      (failures.get(entry.api) ?? []).filter(({ task }) => wanted.includes(standing.get(task) ?? ""));
    const audits = auditsOf(published, entry, cohort.model);
    const rulings = rulingsOn(audits, entry.scan);
    return {
      audits,
      rulings,
      entry,
      api,
      ...stored,
      fixes: fixesOf(api, stored, failed("eligible"), cohort.options, isCleared),
      toolList: toolListOf(stored, failed("eligible"), isCleared),
      run: shownRun(api, cohort.model)?.replicate,
      missed: entry.status === "scored" ? failed("eligible") : failed("eligible", "unknown"),
      broken: failed("known"),
      history: histories.get(entry.api) ?? [api],
      delta: deltas.find((delta) => delta.api === entry.api),
    };
  };
  return Object.assign(read, { deltas });
}

/** Returns a reader of profiles. Corpora and tasks are read one API at a time, so a large index needs little memory. */
export async function profileReader(
  snapshot: Snapshot,
  cohorts: Cohorts,
  published: readonly AuditPage[],
): Promise<ProfileReader> {
  const isCleared = clearedBy(published.flatMap(ruledIn));
  const readers = new Map<Surface, ProfileReader>();
  for (const cohort of cohorts)
    readers.set(surfaceOfCohort(cohort), await cohortReader(snapshot, cohort, published, isCleared));
  const read = (entry: IndexEntry): ApiProfile => (readers.get(surfaceOfEntry(entry)) as ProfileReader)(entry);
  return Object.assign(read, { deltas: [...readers.values()].flatMap(({ deltas }) => deltas) });
}
