import { mean } from "simple-statistics";
import { readCells } from "../../records/artifacts.js";
import type { Instrument } from "../../records/instrument.js";
import type { Scan } from "../../records/scan.js";
import { surfaceOf } from "../../records/surface.js";
import type { Cohort } from "../../score/cohort.js";
import { listMeasurements, loadResults } from "../../score/load.js";
import { lowerMedian } from "../../score/runs.js";
import { combineScore, gradeOf, scoreApi } from "../../score/score.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { type Random, shuffleInPlace } from "../../stats/random.js";
import { tieGroups } from "../../stats/ranks.js";
import { correctedInterval, spearman } from "../../stats/spearman.js";
import { groupBy, sumBy } from "../../util/collections.js";
import { correlate } from "../correlation.js";
import type { EligibleTask } from "../eligible.js";
import type { Graded } from "./rescan.js";

/** A rank correlation over `n` APIs, with its 95% interval. */
export interface RankAgreement {
  n: number;
  rho: number | null;
  low: number | null;
  high: number | null;
}

/** Two measurements of the same APIs. */
export interface Retest extends RankAgreement {
  sameLetter: number;
  /** The mean distance between the two scores, in points. */
  meanGap: number;
  pairs: { api: string; first: number; second: number }[];
}

const SPLITS = 20;

function retestOf(pairs: Retest["pairs"], instrument: Instrument): Retest | null {
  if (pairs.length === 0) return null;
  const { n, rho, low, high } = correlate(
    pairs.map(({ first }) => first),
    pairs.map(({ second }) => second),
    instrument.fameMargin,
  );
  const same = pairs.filter(({ first, second }) => gradeOf(first, instrument) === gradeOf(second, instrument));
  const meanGap = mean(pairs.map(({ first, second }) => Math.abs(first - second)));
  return { n, rho, low, high, sameLetter: same.length / pairs.length, meanGap, pairs };
}

function runScore(tasks: readonly EligibleTask[], run: number): number {
  return (
    (100 * sumBy(tasks, ({ weight, passed }) => (passed[run] ? weight : 0))) / sumBy(tasks, ({ weight }) => weight)
  );
}

/** Each API's first valid run against its second. */
export function betweenRuns(apis: readonly Graded[], instrument: Instrument): Retest | null {
  const pairs = apis
    .filter(({ score }) => score.validRuns > 1)
    .map(({ score, tasks }) => {
      const scoreOf = (run: number): number => combineScore(score, runScore(tasks, run), instrument);
      return { api: score.api, first: scoreOf(0), second: scoreOf(1) };
    });
  return retestOf(pairs, instrument);
}

/** Such answers agree with the earlier ones because they are the same. */
function reusesAnswers({ workspace }: Snapshot, scan: Scan, model: string | null): boolean {
  const cells = scan.kind === "scan" ? [...readCells(workspace, scan.id).values()] : [];
  return cells.some((cell) => cell.model === model && cell.condition === "open" && cell.trace?.reusedFrom);
}

/** Each API's scan against its previous one of the same kind and task set, where it was asked anew. */
export async function betweenScans(snapshot: Snapshot, cohort: Cohort): Promise<Retest | null> {
  const history = groupBy(await listMeasurements(snapshot), ({ api }) => api);
  const repeated = cohort.apis.flatMap(({ scan, score }) => {
    const all = (history.get(score.api) ?? []).filter((each) => surfaceOf(each.scan) === surfaceOf(scan));
    const at = all.findIndex((each) => each.scan.id === scan.id);
    const earlier = all.slice(0, Math.max(0, at));
    const previous = earlier.findLast((each) => each.scan.kind === scan.kind && each.scan.taskSet === scan.taskSet);
    if (!previous || score.score === null || reusesAnswers(snapshot, scan, cohort.model)) return [];
    return { previous, second: score.score };
  });
  if (repeated.length === 0) return null;
  const loaded = await loadResults(
    snapshot,
    repeated.map(({ previous }) => previous),
  );
  const pairs = loaded.flatMap((results, at) => {
    const first = scoreApi(results, cohort.options).score;
    return first === null ? [] : { api: results.api, first, second: repeated[at]?.second as number };
  });
  return retestOf(pairs, cohort.options.instrument);
}

function stepUp(half: number): number {
  return half > 0 ? (2 * half) / (1 + half) : 0;
}

/**
 * The agreement of guarded scores from two random halves of the eligible tasks, averaged over splits and stepped up
 * to the full length (Spearman, 1910; Brown, 1910). A negative agreement counts as none, and has no interval where
 * all of it is negative. APIs that all tie have no ranking to agree on.
 */
export function splitHalf(apis: readonly Graded[], random: Random): RankAgreement {
  const divisible = apis.filter(({ tasks }) => tasks.length > 1);
  const unknown = { n: divisible.length, rho: null, low: null, high: null };
  if (tieGroups(divisible.map(({ score }) => score.comprehension ?? 0)).every((group) => group === 0)) return unknown;
  const rhos = Array.from({ length: SPLITS }, () => {
    const halves: [number[], number[]] = [[], []];
    for (const { score, tasks } of divisible) {
      const shuffled = shuffleInPlace(random, [...tasks]);
      for (const [side, scores] of halves.entries()) {
        const half = shuffled.filter((_, at) => at % 2 === side);
        scores.push(lowerMedian(Array.from({ length: score.validRuns }, (_, run) => runScore(half, run))) as number);
      }
    }
    return spearman(...halves) ?? [];
  }).flat();
  if (rhos.length === 0) return unknown;
  const interval = correctedInterval(mean(rhos), divisible.length);
  const ends = interval && interval.high > 0 && { low: stepUp(interval.low), high: stepUp(interval.high) };
  return { ...unknown, rho: stepUp(mean(rhos)), ...ends };
}
