import { median } from "simple-statistics";
import type { Cohort } from "../../score/cohort.js";
import type { Seed } from "../../stats/random.js";
import { type Progress, SILENT } from "../../util/progress.js";
import { viewOf } from "../measures.js";
import { ratesOf } from "../rates.js";
import { average, ESTIMATORS, type Estimator, type EstimatorTrial, runTrials, shareOf } from "./estimator-trials.js";
import { type Resemblance, resemblance } from "./resemblance.js";
import { WORLDS, type WorldName } from "./worlds.js";

/** A size that is 0 or absent follows the cohort, within limits that keep the study quick. */
export interface CalibrationOptions {
  seed: Seed;
  cohorts?: number;
  apis?: number;
  tasks?: number;
  replicates?: number;
  /** The true correlation of quality with fame in the cohorts that measure power; 0.4 by default. */
  dependence?: number;
  progress?: Progress;
}

/** One estimator in one world. All but `power` come from cohorts where quality is unrelated to fame. */
export interface Calibration {
  world: WorldName;
  estimator: Estimator;
  meanRho: number | null;
  /** Its ρ with fame less true quality's, on average, and the standard error of that. */
  bias: number | null;
  biasError: number | null;
  /** The share of 95% intervals that hold 0. */
  coverage: number;
  /** The share of cohorts declared decorrelated. */
  cleared: number;
  /** The share of dependent cohorts in which it finds the correlation. */
  power: number;
  /** Its mean ρ with true quality. */
  accuracy: number | null;
}

export interface CalibrationStudy {
  design: Required<Omit<CalibrationOptions, "seed" | "progress">>;
  estimators: Calibration[];
  resemblance: Resemblance;
  /** Each estimator's largest bias in the worlds of `resemblance.judgedIn`, least first. */
  worstBias: { estimator: Estimator; bias: number; error: number | null }[];
}

/** Tasks simulated in each world by default, which takes about a fifth of a second. */
const TASK_BUDGET = 40_000;

const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, Math.round(value)));

function designFor(cohort: Cohort, options: CalibrationOptions): CalibrationStudy["design"] {
  const rates = cohort.apis.map(({ results }) => ratesOf(results, cohort.options)).filter((own) => own.length > 0);
  const typical = (values: number[], otherwise: number): number => (values.length > 0 ? median(values) : otherwise);
  const taskCounts = rates.map((own) => own.length);
  const replicateCounts = rates.map((own) => median(own.map(({ closedCells }) => closedCells)));
  const apis = options.apis || clamp(rates.length, 30, 200);
  const tasks = options.tasks || clamp(typical(taskCounts, 24), 12, 30);
  const replicates = options.replicates || clamp(typical(replicateCounts, 3), 1, 5);
  const cohorts = options.cohorts || clamp(TASK_BUDGET / (apis * tasks), 8, 20);
  return { cohorts, apis, tasks, replicates, dependence: options.dependence ?? 0.4 };
}

function summarise(unrelated: EstimatorTrial[], dependent: EstimatorTrial[]): Omit<Calibration, "world" | "estimator"> {
  const bias = average(unrelated.map(({ rho, ideal }) => (rho === null || ideal === null ? null : rho - ideal)));
  return {
    meanRho: average(unrelated.map(({ rho }) => rho)).mean,
    bias: bias.mean,
    biasError: bias.error,
    coverage: shareOf(unrelated, ({ low, high }) => low !== null && high !== null && low <= 0 && high >= 0),
    cleared: shareOf(unrelated, ({ verdict }) => verdict === "decorrelated"),
    power: shareOf(dependent, ({ low }) => low !== null && low > 0),
    accuracy: average(unrelated.map(({ accuracy }) => accuracy)).mean,
  };
}

function worstBiases(estimators: Calibration[], worlds: WorldName[]): CalibrationStudy["worstBias"] {
  return ESTIMATORS.flatMap((estimator) =>
    estimators
      .filter((row) => row.estimator === estimator && worlds.includes(row.world))
      .flatMap(({ bias, biasError }) => (bias === null ? [] : { estimator, bias, error: biasError }))
      .sort((a, b) => Math.abs(b.bias) - Math.abs(a.bias))
      .slice(0, 1),
  ).sort((a, b) => Math.abs(a.bias) - Math.abs(b.bias));
}

/** Tries each estimator in each world, on simulated cohorts shaped like this one. */
export function calibrationStudy(cohort: Cohort, options: CalibrationOptions): CalibrationStudy {
  const { seed, progress = SILENT } = options;
  const design = designFor(cohort, options);
  const marks = resemblance(viewOf(cohort).results, cohort.options);
  const hideTemplates = !marks.hasTemplates;
  const names = Object.keys(WORLDS) as WorldName[];
  const estimators = names.flatMap((world, done) => {
    progress.step("Simulating worlds", done, names.length);
    const trial = { ...design, seed, world: WORLDS[world], instrument: cohort.options.instrument, hideTemplates };
    const unrelated = runTrials({ ...trial, dependence: 0 }, design.cohorts);
    const dependent = runTrials(trial, design.cohorts);
    return ESTIMATORS.map((estimator) => {
      const own = (trials: typeof unrelated): EstimatorTrial[] => trials.map((each) => each[estimator]);
      return { world, estimator, ...summarise(own(unrelated), own(dependent)) };
    });
  });
  return { design, estimators, resemblance: marks, worstBias: worstBiases(estimators, marks.judgedIn) };
}
