import { mean, median } from "simple-statistics";
import type { Instrument } from "../../records/instrument.js";
import type { Cohort } from "../../score/cohort.js";
import type { Grade } from "../../score/score.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import type { Interval } from "../../stats/interval.js";
import { intraclass } from "../../stats/intraclass.js";
import { type Seed, seededRandom } from "../../stats/random.js";
import { eligibleTasks } from "../eligible.js";
import { scoreInterval } from "../score-interval.js";
import { betweenRuns, betweenScans, type RankAgreement, type Retest, splitHalf } from "./agreement.js";
import { freshScanSpread, type Graded, letterChangeChance, MEDIAN_VARIANCE } from "./rescan.js";

export interface ScoreReliability extends Interval {
  api: string;
  score: number;
  grade: Grade;
  /** A provisional score's letter is not for publishing. */
  provisional: boolean;
  eligible: number;
  runs: number;
  /** The chance that asking the same tasks again gives another letter; null with one run. */
  changeChance: number | null;
}

/** What a scan of this size would give, on average over the cohort's APIs. */
export interface ScanDesign {
  /** Eligible tasks for each API. */
  tasks: number;
  replicates: number;
  /** The score's standard error, in points. */
  error: number;
  /** The chance that two such scans, each on tasks of its own, give an API the same letter. */
  sameLetter: number;
}

export interface ReliabilityStudy {
  splitHalf: RankAgreement;
  betweenRuns: Retest | null;
  betweenScans: Retest | null;
  /** How far open-book replicates of a task agree, from 0 to 1; null without replicates. */
  consistency: number | null;
  /** The mean of the APIs' `changeChance`. */
  changeChance: number | null;
  medianEligible: number | null;
  /** Without replicates in the data, only designs with one replicate can be judged. */
  designs: ScanDesign[];
  /** The scored APIs, best first. */
  apis: ScoreReliability[];
}

const SIZES = [5, 10, 15, 20, 30, 40, 60, 80, 120, 160, 240, 320, 480, 640];

function consistencyOf(apis: readonly Graded[]): number | null {
  if (apis.every(({ score }) => score.validRuns < 2)) return null;
  const groups = apis.map(({ tasks }) =>
    tasks.map(({ passed }) => ({ passes: passed.filter(Boolean).length, trials: passed.length })),
  );
  // With replicates, the correlation is undefined only where no answer ever varied.
  return intraclass(groups) ?? 1;
}

function designsFor(apis: readonly Graded[], consistency: number | null, instrument: Instrument): ScanDesign[] {
  if (apis.length === 0) return [];
  return (consistency === null ? ([1] as const) : ([1, 3, 5] as const)).flatMap((replicates) => {
    // Replicates shrink only the part of the variance that lies within tasks.
    const varianceShare = 1 - (1 - (consistency ?? 1)) * (1 - MEDIAN_VARIANCE[replicates]);
    return SIZES.map((tasks) => {
      const spreads = apis.map((api) => freshScanSpread(api, tasks, varianceShare, instrument));
      const error = mean(spreads.map((spread) => spread.error));
      return { tasks, replicates, error, sameLetter: mean(spreads.map(({ sameLetter }) => sameLetter)) };
    });
  });
}

/** How far the reference model's scores and letters would hold if measured again. */
export async function reliabilityStudy(
  snapshot: Snapshot,
  cohort: Cohort,
  { seed }: { seed: Seed },
): Promise<ReliabilityStudy> {
  const { instrument } = cohort.options;
  const scored = cohort.apis
    .filter(({ score }) => score.status === "scored")
    .map((api) => ({ ...api, tasks: eligibleTasks(api.results, cohort.options) }));
  const consistency = consistencyOf(scored);
  const apis = scored.map((api): ScoreReliability => {
    const { score } = api;
    return {
      api: score.api,
      score: score.score as number,
      ...(scoreInterval(api, cohort.options) as Interval),
      grade: score.grade as Grade,
      provisional: score.provisional.length > 0,
      eligible: score.eligible,
      runs: score.validRuns,
      changeChance: letterChangeChance(api, consistency ?? 1, instrument, seededRandom(`${seed} rescan ${score.api}`)),
    };
  });
  const chances = apis.flatMap(({ changeChance }) => changeChance ?? []);
  return {
    splitHalf: splitHalf(scored, seededRandom(`${seed} halves`)),
    betweenRuns: betweenRuns(scored, instrument),
    betweenScans: await betweenScans(snapshot, cohort),
    consistency,
    changeChance: chances.length > 0 ? mean(chances) : null,
    medianEligible: apis.length > 0 ? median(apis.map(({ eligible }) => eligible)) : null,
    designs: designsFor(scored, consistency, instrument),
    apis: apis.sort((a, b) => b.score - a.score),
  };
}
