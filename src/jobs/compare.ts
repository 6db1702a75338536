import { clearedByAudits } from "../audit/conclusion/cleared.js";
import type { Judgement } from "../delta/scans/gate.js";
import type { ScanDeltaOptions } from "../delta/scans/scans.js";
import { deltaScans, measurementsOf } from "../delta/scans/scans.js";
import type { TrendPoint } from "../delta/scans/trend.js";
import { scanTrend } from "../delta/scans/trend.js";
import type { ScansDelta } from "../delta/scans/types.js";
import { compareSeries, type SeriesDelta, seriesOf } from "../delta/scorecards/files.js";
import { findHistory } from "../import/scorecard/history.js";
import { chooseSurface } from "../records/choose-surface.js";
import { nameOn, SURFACES, type Surface, surfaceOf } from "../records/surface.js";
import type { Workspace } from "../records/workspace.js";
import { inScan, listMeasurements } from "../score/load.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { withSnapshot } from "../snapshot/snapshot.js";
import { distinct } from "../util/collections.js";
import { didYouMean, InputError } from "../util/errors.js";
import { type Progress, SILENT } from "../util/progress.js";
import { count } from "../util/text.js";

/** Two scans compared. Where they are of one API, `history` is its score over all its scans. */
export type ScanComparison = ScansDelta & { history: TrendPoint[] };
/** A comparison of scans or of scorecards. */
export type Delta = ScanComparison | SeriesDelta;

export type CompareOptions = Pick<ScanDeltaOptions, "model" | "api">;

export interface HistoryOptions extends Pick<CompareOptions, "model"> {
  /** The earlier scan or card, counted from 1. By default it is the one before `to`. */
  from?: number | undefined;
  /** The later one. By default it is the latest. */
  to?: number | undefined;
  /** By default the first of docs, mcp and cli that has two scans, with the regressions of the others' last two scans. */
  surface?: Surface | undefined;
  progress?: Progress | undefined;
}

async function ofScans(
  snapshot: Snapshot,
  before: string,
  after: string,
  { model, api }: CompareOptions,
): Promise<ScanComparison> {
  const result = await deltaScans(snapshot, before, after, {
    model,
    api,
    isCleared: clearedByAudits(snapshot.workspace),
  });
  const [only, another] = result.apis;
  const all = only && !another ? await listMeasurements(snapshot) : [];
  const [later] = inScan(all, after);
  const history = only && later ? measurementsOf(all, only.api, surfaceOf(later.scan)) : [];
  const inHistory = inScan(history, after).length > 0;
  const trend = inHistory ? await scanTrend(snapshot, history, only?.after.model ?? undefined) : [];
  return { ...result, history: trend };
}

/** Scans that cannot be compared, as where the chosen model never read them, rule out no regression. */
function judgeScans(snapshot: Snapshot, before: string, after: string, { model }: CompareOptions): Promise<Judgement> {
  return deltaScans(snapshot, before, after, { model }).catch((error: unknown) => {
    if (error instanceof InputError) return { regressions: [], undecided: [error.message] };
    throw error;
  });
}

async function ofName(snapshot: Snapshot, name: string, options: HistoryOptions): Promise<Delta> {
  const all = await listMeasurements(snapshot);
  const has = (surface: Surface): boolean => measurementsOf(all, name, surface).length > 0;
  const saved = findHistory(snapshot.workspace, name);
  // Saved cards stand in for a first surface that has one scan.
  const isComparable = (surface: Surface): boolean => Boolean(saved) || measurementsOf(all, name, surface).length > 1;
  const surface = chooseSurface(name, has, options.surface, options.progress ?? SILENT, isComparable);
  const scans = measurementsOf(all, name, surface).map(({ scan }) => scan.id);
  if (scans.length < 2 && saved) return compareSeries(seriesOf(saved), options);
  if (scans.length === 0) {
    const hint = all.some(({ scan }) => scan.id === name)
      ? " That is a scan: name two."
      : didYouMean(name, distinct(all.map(({ api }) => api)));
    throw new InputError(`"${name}" is no file, no API with a scan and no project with saved cards.${hint}`);
  }
  if (scans.length === 1)
    throw new InputError(`${name} has only the scan "${scans[0]}". Scan it again once its docs have changed.`);
  const to = options.to ?? scans.length;
  const [before, after] = [scans[(options.from ?? to - 1) - 1], scans[to - 1]];
  if (!before || !after)
    throw new InputError(
      `${name} has ${count(scans.length, "scan")}. Give --from and --to two of them, counted from 1.`,
    );
  const delta = await ofScans(snapshot, before, after, { ...options, api: name });
  const isNarrowed = (options.surface ?? options.from ?? options.to) !== undefined;
  for (const other of isNarrowed ? [] : SURFACES.filter((each) => each !== surface)) {
    const [earlier, later] = measurementsOf(all, name, other).slice(-2);
    if (!earlier || !later) continue;
    const { regressions, undecided } = await judgeScans(snapshot, earlier.scan.id, later.scan.id, options);
    const named = (text: string): string => `${nameOn(name, other)}: ${text}`;
    delta.regressions.push(...regressions.map(named));
    delta.undecided.push(...undecided.map(named));
    delta.notices.push(`The gate also covers ${nameOn(name, other)}, whose changes --surface ${other} shows.`);
  }
  return delta;
}

/** Compares two scans on every API that both measured. */
export function compareScans(
  workspace: Workspace,
  before: string,
  after: string,
  options: CompareOptions = {},
): Promise<ScanComparison> {
  return withSnapshot(workspace, (snapshot) => ofScans(snapshot, before, after, options));
}

/** Compares two scans of an API, or two saved scorecards of a project: by default the last two. */
export function compareHistory(workspace: Workspace, name: string, options: HistoryOptions = {}): Promise<Delta> {
  return withSnapshot(workspace, (snapshot) => ofName(snapshot, name, options));
}
