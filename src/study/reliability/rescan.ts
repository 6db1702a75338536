import type { Instrument } from "../../records/instrument.js";
import { lowerMedian } from "../../score/runs.js";
import { type ApiScore, combineScore, gradeOf } from "../../score/score.js";
import { normalCdf } from "../../stats/distributions.js";
import { type Random, randomNormal } from "../../stats/random.js";
import { effectiveSize } from "../../stats/wilson.js";
import { sumBy } from "../../util/collections.js";
import { type EligibleTask, passRate } from "../eligible.js";

export interface Graded {
  score: ApiScore;
  tasks: EligibleTask[];
}

const RESCANS = 200;

/** The variance of the median of so many normal draws (Teichroew, 1956). */
export const MEDIAN_VARIANCE = { 1: 1, 3: 0.4487, 5: 0.2868 } as const;

/** An API's pass rate, kept off 0 and 1: a few tasks cannot show that the next one would pass for certain. */
function smoothedRate(tasks: readonly EligibleTask[]): number {
  return (sumBy(tasks, passRate) + 0.5) / (tasks.length + 1);
}

/**
 * The chance that asking the same eligible tasks again gives another letter; null with one run. `consistency` is the
 * cohort's agreement between replicates. Each task's new answers are drawn from its beta-binomial posterior.
 */
export function letterChangeChance(
  { score, tasks }: Graded,
  consistency: number,
  instrument: Instrument,
  random: Random,
): number | null {
  const runs = score.validRuns;
  if (runs < 2) return null;
  const priorSize = (1 - consistency) / Math.max(consistency, 1e-3);
  const rate = smoothedRate(tasks);
  const rateError = Math.sqrt((rate * (1 - rate) * (1 + (runs - 1) * consistency)) / (runs * tasks.length));
  const counts = tasks.map(({ weight, passed }) => ({ weight, passes: passed.filter(Boolean).length }));
  const total = sumBy(tasks, ({ weight }) => weight);
  let changed = 0;
  for (let rescan = 0; rescan < RESCANS; rescan++) {
    const prior = priorSize * Math.max(0, Math.min(1, rate + rateError * randomNormal(random)));
    const earned = new Array<number>(runs).fill(0);
    for (const { weight, passes } of counts) {
      for (let run = 0, urn = prior + passes; run < runs; run++) {
        if (random() * (priorSize + runs + run) >= urn) continue;
        urn++;
        earned[run] = (earned[run] as number) + weight;
      }
    }
    const comprehension = (100 * (lowerMedian(earned) as number)) / total;
    if (gradeOf(combineScore(score, comprehension, instrument), instrument) !== score.grade) changed++;
  }
  return changed / RESCANS;
}

/** For a scan of `size` new eligible tasks: the score's standard error, and the chance that two agree on a letter. */
export function freshScanSpread(
  { score, tasks }: Graded,
  size: number,
  varianceShare: number,
  instrument: Instrument,
): { error: number; sameLetter: number } {
  const rate = smoothedRate(tasks);
  const effective = (size * effectiveSize(tasks.map(({ weight }) => weight))) / tasks.length;
  const scale = combineScore(score, 100, instrument) - combineScore(score, 0, instrument);
  const error = scale * Math.sqrt((rate * (1 - rate) * varianceShare) / effective);
  if (error === 0) return { error, sameLetter: 1 };
  const centre = combineScore(score, 100 * rate, instrument);
  const { A, B, C, D } = instrument.grades;
  const below = [0, ...[D, C, B, A].map((threshold) => normalCdf((threshold - centre) / error)), 1];
  return { error, sameLetter: sumBy(below.slice(1).entries(), ([at, share]) => (share - (below[at] as number)) ** 2) };
}
