// A binomial model with two crossed normal effects, as in the Rasch model, fitted by penalised quasi-likelihood
// (Breslow and Clayton, 1993, JASA 88, 9–25). The priors and the bounded steps keep every estimate finite.
// With few trials its variances run below those of maximum likelihood: they suit shrinking, and not reporting.
import { logistic } from "./logistic.js";

/** `passes` of `trials`, each with chance base + span · σ(row effect + column effect). */
export interface Observation {
  row: number;
  column: number;
  passes: number;
  trials: number;
  weight: number;
  base: number;
  span: number;
}

export interface Effects {
  values: Float64Array;
  /** The posterior variance of each value. */
  variances: Float64Array;
  /** They come from a population with the mean `mean + slope · trait` and this `variance`. */
  traits: Float64Array;
  mean: number;
  slope: number;
  variance: number;
}

export interface CrossedFit {
  rows: Effects;
  columns: Effects;
}

const LONGEST_STEP = 1;
const LEAST_VARIANCE = 0.01;
/** Keeps one surprising outcome from outweighing all the others. */
const LEAST_BINOMIAL_VARIANCE = 1e-3;

/** `columnTraits`, centred on 0, holds what is known of each column beforehand: all 0 where nothing is. */
export function startFit(rows: number, columnTraits: Float64Array): CrossedFit {
  const effects = (traits: Float64Array): Effects => ({
    values: new Float64Array(traits.length),
    variances: new Float64Array(traits.length),
    traits,
    mean: 0,
    slope: 0,
    variance: 1,
  });
  return { rows: effects(new Float64Array(rows)), columns: effects(columnTraits) };
}

function departure({ values, traits, mean, slope }: Effects, at: number): number {
  return (values[at] as number) - mean - slope * (traits[at] as number);
}

export function predictor(fit: CrossedFit, { row, column }: Observation): number {
  return (fit.rows.values[row] as number) + (fit.columns.values[column] as number);
}

export function binomialVariance(chance: number): number {
  return Math.max(chance * (1 - chance), LEAST_BINOMIAL_VARIANCE);
}

function stepEffects(fit: CrossedFit, observations: readonly Observation[], byRow: boolean): number {
  const effects = byRow ? fit.rows : fit.columns;
  const scores = new Float64Array(effects.values.length);
  const informations = new Float64Array(effects.values.length);
  for (const observation of observations) {
    const { passes, trials, weight, base, span } = observation;
    const at = byRow ? observation.row : observation.column;
    const share = logistic(predictor(fit, observation));
    const chance = base + span * share;
    const slope = span * share * (1 - share);
    const pull = (weight * slope) / binomialVariance(chance);
    scores[at] = (scores[at] as number) + pull * (passes - trials * chance);
    informations[at] = (informations[at] as number) + pull * trials * slope;
  }
  let longest = 0;
  for (const [at, value] of effects.values.entries()) {
    const variance = 1 / ((informations[at] as number) + 1 / effects.variance);
    const step = variance * ((scores[at] as number) - departure(effects, at) / effects.variance);
    effects.values[at] = value + Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, step));
    effects.variances[at] = variance;
    longest = Math.max(longest, Math.abs(step));
  }
  return longest;
}

function refitPopulation(effects: Effects): void {
  const { values, variances, traits } = effects;
  effects.mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const spread = traits.reduce((sum, trait) => sum + trait ** 2, 0);
  // The 1 keeps the slope near 0 where the traits hardly differ.
  effects.slope = values.reduce((sum, value, at) => sum + value * (traits[at] as number), 0) / (spread + 1);
  const squares = variances.reduce((sum, variance, at) => sum + departure(effects, at) ** 2 + variance, 0);
  effects.variance = Math.max(squares / values.length, LEAST_VARIANCE);
}

/** Improves the fit by one Fisher step for each effect, and returns the longest step. */
export function improveFit(fit: CrossedFit, observations: readonly Observation[]): number {
  const longest = Math.max(stepEffects(fit, observations, true), stepEffects(fit, observations, false));
  refitPopulation(fit.columns);
  // Only the sum of the two effects is identified, so the columns are kept centred on 0.
  const shift = fit.columns.mean;
  fit.columns.values = fit.columns.values.map((value) => value - shift);
  fit.columns.mean = 0;
  fit.rows.values = fit.rows.values.map((value) => value + shift);
  refitPopulation(fit.rows);
  return longest;
}
