import type { Cohort } from "../score/cohort.js";
import type { ApiResults } from "../score/results.js";
import { type ApiScore, type ScoreOptions, type Status, scoreApi } from "../score/score.js";
import { permutationP } from "../stats/permutation.js";
import { type Seed, seededRandom } from "../stats/random.js";
import { distinct } from "../util/collections.js";
import { type Correlation, completePairs, correlate } from "./correlation.js";

/** What fame is correlated with. `guarded` drops known tasks, `masked` has twins stand in, and `score` adds discovery to that. */
const MEASURES = ["raw", "guarded", "masked", "lift", "adjustedLift", "score"] as const;
export type Measure = (typeof MEASURES)[number];

/** One API in a fame study. `raw` is null where `guarded` is, so that the two cover the same APIs. */
export interface FamePoint extends Record<Measure, number | null> {
  api: string;
  status: Status;
  fame: number | null;
}

/** Results, how to score them and, where it is not the guard's own, each API's fame. */
export interface FameView {
  results: ApiResults[];
  options: Required<ScoreOptions>;
  fame?: ReadonlyMap<string, number> | undefined;
}

export function viewOf(cohort: Cohort): FameView {
  return { results: cohort.apis.map(({ results }) => results), options: cohort.options };
}

export function famePoint(score: ApiScore, adjustedLift: number | null = null): FamePoint {
  const { api, status, fame, guarded, lift } = score;
  const raw = guarded === null ? null : score.raw;
  return { api, status, fame, raw, guarded, masked: score.comprehension, lift, adjustedLift, score: score.score };
}

export function famePoints(
  { results, options, fame }: FameView,
  adjusted: readonly (number | null)[] = [],
): FamePoint[] {
  return results.map((own, at) => {
    const point = famePoint(scoreApi(own, options), adjusted[at]);
    return fame ? { ...point, fame: fame.get(own.api) ?? null } : point;
  });
}

function columns(points: readonly FamePoint[], measure: Measure): [(number | null)[], (number | null)[]] {
  return [points.map(({ fame }) => fame), points.map((point) => point[measure])];
}

export function fameCorrelation(points: readonly FamePoint[], measure: Measure, margin: number): Correlation {
  return correlate(...columns(points, measure), margin);
}

export interface Resampling {
  seed: Seed;
  resamples: number;
}

export interface TestedCorrelation extends Correlation {
  /** The two-sided permutation p-value. */
  p: number | null;
}

export function testedCorrelation(
  points: readonly FamePoint[],
  measure: Measure,
  margin: number,
  { seed, resamples }: Resampling,
): TestedCorrelation {
  const correlation = fameCorrelation(points, measure, margin);
  if (correlation.rho === null) return { ...correlation, p: null };
  const pairs = completePairs(...columns(points, measure));
  return { ...correlation, p: permutationP(...pairs, resamples, seededRandom(`${seed} permutation`)) };
}

/** Without twins the two scores are one, and so is the test. */
export function testedPair(
  points: readonly FamePoint[],
  margin: number,
  resampling: Resampling,
): Record<"guarded" | "masked", TestedCorrelation> {
  const guarded = testedCorrelation(points, "guarded", margin, resampling);
  const differs = points.some((point) => point.masked !== point.guarded);
  return { guarded, masked: differs ? testedCorrelation(points, "masked", margin, resampling) : guarded };
}

export function byMeasure<T>(valueFor: (measure: Measure) => T): Record<Measure, T> {
  return Object.fromEntries(MEASURES.map((measure) => [measure, valueFor(measure)])) as Record<Measure, T>;
}

/** The same options for a part of the tasks: the minimums fall to 3, or a part would leave most APIs unscored. */
export function forFewerTasks(options: Required<ScoreOptions>): Required<ScoreOptions> {
  const { instrument } = options;
  const minimumEligible = Math.min(instrument.minimumEligible, 3);
  const minimumHeadroom = Math.min(instrument.minimumHeadroom, 3);
  return { ...options, instrument: { ...instrument, minimumEligible, minimumHeadroom } };
}

/** The models that answered open-book, which are those that can be scored. */
export function openBookModels(cohort: readonly ApiResults[]): string[] {
  return distinct(cohort.flatMap(({ runs }) => runs.flatMap((run) => (run.condition === "open" ? run.model : []))));
}
