import { mean, sampleStandardDeviation } from "simple-statistics";
import type { Instrument } from "../../records/instrument.js";
import { scoreApi } from "../../score/score.js";
import { adjustedLift } from "../adjusted-lift.js";
import { type Correlation, correlate } from "../correlation.js";
import { fameCorrelation, famePoint } from "../measures.js";
import { SIMULATED_MODEL, type SimulationOptions, simulateCohort } from "./worlds.js";

export const ESTIMATORS = ["raw", "guarded", "lift", "adjustedLift"] as const;
export type Estimator = (typeof ESTIMATORS)[number];

export interface TrialOptions extends SimulationOptions {
  instrument: Instrument;
  /** Hide which tasks share a template, as in results that do not say. */
  hideTemplates?: boolean;
}

/** One estimator on one simulated cohort. */
export interface EstimatorTrial extends Correlation {
  /** ρ of fame with true quality over the same APIs: what a perfect estimator would have found. */
  ideal: number | null;
  /** ρ of the estimator with true quality. */
  accuracy: number | null;
}

/** Simulates a cohort and measures it with the real scoring code. */
function runTrial(trial: TrialOptions): Record<Estimator, EstimatorTrial> {
  const cohort = simulateCohort(trial);
  const options = { model: SIMULATED_MODEL, instrument: trial.instrument };
  const margin = trial.instrument.fameMargin;
  const results = cohort.map(({ results: own }, api) =>
    trial.hideTemplates ? { ...own, tasks: own.tasks.map(({ id }) => ({ id: `${id}-${api}` })) } : own,
  );
  const { values } = adjustedLift(results, options);
  const points = results.map((own, at) => famePoint(scoreApi(own, options), values[at]));
  const fame = points.map((point) => point.fame);
  const measure = (estimator: Estimator): EstimatorTrial => {
    const estimates = points.map((point) => point[estimator]);
    const quality = cohort.map((api, at) => (estimates[at] === null ? null : api.quality));
    const ideal = correlate(fame, quality, margin).rho;
    return {
      ...fameCorrelation(points, estimator, margin),
      ideal,
      accuracy: correlate(estimates, quality, margin).rho,
    };
  };
  return {
    raw: measure("raw"),
    guarded: measure("guarded"),
    lift: measure("lift"),
    adjustedLift: measure("adjustedLift"),
  };
}

/** Trials on `cohorts` cohorts, each with a seed of its own. */
export function runTrials(options: TrialOptions, cohorts: number): Record<Estimator, EstimatorTrial>[] {
  return Array.from({ length: cohorts }, (_, at) => runTrial({ ...options, seed: `${options.seed} cohort ${at}` }));
}

/** The mean of the values that exist, and its standard error. */
export function average(values: readonly (number | null)[]): { mean: number | null; error: number | null } {
  const present = values.filter((value) => value !== null);
  return {
    mean: present.length > 0 ? mean(present) : null,
    error: present.length > 1 ? sampleStandardDeviation(present) / Math.sqrt(present.length) : null,
  };
}

export function shareOf<T>(items: readonly T[], holds: (item: T) => boolean): number {
  return items.filter(holds).length / items.length;
}
