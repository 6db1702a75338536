import type { ApiResults } from "../score/results.js";
import type { ApiScore, Status } from "../score/score.js";
import { type Correlation, correlate } from "./correlation.js";

/** What fame is correlated with. `guarded` is comprehension, and `score` adds discovery to it. */
export const MEASURES = ["raw", "guarded", "lift", "adjustedLift", "score"] as const;
export type Measure = (typeof MEASURES)[number];

/** One API in a fame study. `raw` is null unless the API is scored, so that it covers the same APIs as `guarded`. */
export interface FamePoint extends Record<Measure, number | null> {
  api: string;
  status: Status;
  fame: number | null;
}

export function famePoint(score: ApiScore, adjustedLift: number | null = null): FamePoint {
  const { api, status, fame, lift } = score;
  const raw = status === "scored" ? score.raw : null;
  return { api, status, fame, raw, guarded: score.comprehension, lift, adjustedLift, score: score.score };
}

export function fameCorrelation(points: readonly FamePoint[], measure: Measure, margin: number): Correlation {
  return correlate(
    points.map(({ fame }) => fame),
    points.map((point) => point[measure]),
    margin,
  );
}

export function byMeasure<T>(valueFor: (measure: Measure) => T): Record<Measure, T> {
  return Object.fromEntries(MEASURES.map((measure) => [measure, valueFor(measure)])) as Record<Measure, T>;
}

export function resultsOf(cohort: { apis: readonly { results: ApiResults }[] }): ApiResults[] {
  return cohort.apis.map(({ results }) => results);
}
