// Fits o ≈ r·k + (1 − k)·σ(a + b): k is the chance that the model knows the task, r the cohort's retention,
// a the API's effect and b the template's.
// 1. A logistic model of the closed-book answers, by API and template, predicts each task from all the others. The task's
//    own pass rate is drawn towards that as far as its replicates disagree, which gives k.
// 2. r and b are fitted over the cohort with normal priors and bounded steps, so the fit cannot diverge.
// 3. a is solved for each API, whose value is the weighted mean of σ(a + b) over the cohort's tasks.

import { DEFAULT_INSTRUMENT } from "../records/instrument.js";
import { weightedLift } from "../score/lift.js";
import type { ApiResults } from "../score/results.js";
import type { ScoreOptions } from "../score/score.js";
import {
  binomialVariance,
  type CrossedFit,
  improveFit,
  type Observation,
  predictor,
  startFit,
} from "../stats/crossed-logistic.js";
import { logistic } from "../stats/logistic.js";
import { groupBy, sumBy } from "../util/collections.js";
import { fitKnowledge, type Knowledge, knownChance } from "./knowledge.js";
import { ratesOf } from "./rates.js";
import { sharedTemplates } from "./templates.js";

export interface AdjustedLift {
  /**
   * For each API given, from 0 to 1: the share of the cohort's tasks that its docs would answer for a model that
   * knew none of them. Null where the API has no weighted lift.
   */
  values: (number | null)[];
  /** How often a known answer survives the docs; null where the model knew nothing. */
  retention: number | null;
  /** The groups of tasks that were given a difficulty of their own. */
  templates: number;
}

export interface AdjustedLiftFit extends AdjustedLift {
  /** How easy each template is to know and to look up, on the logistic scale. */
  templateEffects: { closed: number; open: number }[];
}

interface Observations {
  closed: Observation[];
  open: Observation[];
  templates: number;
  hasLift: boolean[];
}

const MOST_SWEEPS = 60;
const TOLERANCE = 2e-3;
/** An effect beyond ± this counts as a share of 1 or 0. */
const FARTHEST_EFFECT = 16;

const clampShare = (value: number): number => Math.max(0, Math.min(1, value));

function arrange(cohort: readonly ApiResults[], options: ScoreOptions): Observations {
  const { minimumHeadroom } = options.instrument ?? DEFAULT_INSTRUMENT;
  const templateOf = sharedTemplates(cohort);
  const columns = new Map<string, number>();
  const closed: Observation[] = [];
  const open: Observation[] = [];
  const hasLift = cohort.map((results, row) => {
    const rates = ratesOf(results, options);
    for (const { task, weight, closedPasses, closedCells, openPasses, openCells } of rates) {
      const template = templateOf(results.api, task);
      const column = columns.get(template) ?? columns.size;
      columns.set(template, column);
      closed.push({ row, column, passes: closedPasses, trials: closedCells, weight: 1, base: 0, span: 1 });
      open.push({ row, column, passes: openPasses, trials: openCells, weight, base: 0, span: 1 });
    }
    return weightedLift(rates, minimumHeadroom) !== null;
  });
  // Weights say what matters, and must not pass for extra evidence (Kish, 1965).
  const scale = sumBy(open, ({ weight }) => weight) / sumBy(open, ({ weight }) => weight ** 2);
  for (const observation of open) observation.weight *= scale;
  return { closed, open, templates: columns.size, hasLift };
}

/** One Fisher step for a parameter that changes observation `at`'s chance at the rate `slopeOf(at, share)`. */
function fisherStep(fit: CrossedFit, open: Observation[], slopeOf: (at: number, share: number) => number): number {
  let score = 0;
  let information = 0;
  for (let at = 0; at < open.length; at++) {
    const observation = open[at] as Observation;
    const share = logistic(predictor(fit, observation));
    const chance = observation.base + observation.span * share;
    const slope = slopeOf(at, share);
    score += (slope * (observation.passes - observation.trials * chance)) / binomialVariance(chance);
    information += (slope * slope * observation.trials) / binomialVariance(chance);
  }
  return information > 1e-9 ? score / information : 0;
}

/** Fits the retention and the effects, and leaves r·k and 1 − k in each open-book observation. */
function fitCohort(
  { closed, open, hasLift }: Observations,
  knowledge: Knowledge,
): { fit: CrossedFit; retention: number } {
  const predicted = (at: number): number => knowledge.predicted[at] as number;
  const known = (at: number, agreement: number): number =>
    knownChance(closed[at] as Observation, predicted(at), agreement);
  // Without replicates, the open-book answers show how far a closed-book answer can be trusted. Where the templates
  // are all alike, that could not be told from a real link between fame and quality, so it is trusted in full.
  const learnAgreement = knowledge.agreement === null && knowledge.templatesDiffer;
  // A well-known template is seldom eligible, so its effect leans on those of templates that are as well known.
  const fit = startFit(hasLift.length, knowledge.ease);
  let agreement = knowledge.agreement ?? 1;
  let retention = 0.9;
  for (let sweep = 1, moved = 1; ; sweep++) {
    for (const [at, observation] of open.entries()) {
      observation.span = 1 - known(at, agreement);
      observation.base = retention * (1 - observation.span);
    }
    if (moved < TOLERANCE || sweep > MOST_SWEEPS) return { fit, retention };
    moved = improveFit(fit, open);
    const before = retention;
    retention = clampShare(before + fisherStep(fit, open, (at) => 1 - (open[at] as Observation).span));
    moved = Math.max(moved, 5 * Math.abs(retention - before));
    if (!learnAgreement) continue;
    const slope = (at: number, share: number): number => (before - share) * (known(at, 1) - predicted(at));
    agreement = clampShare(agreement + fisherStep(fit, open, slope));
  }
}

/**
 * The effect at which an API's expected passes equal its observed ones. It is not shrunk towards the cohort:
 * famous APIs have fewer tasks left and would be shrunk further, which would put fame back into the ranking.
 */
function ownEffect(fit: CrossedFit, own: readonly Observation[]): number {
  const terms = own.map(({ column, passes, trials, weight, base, span }) => {
    const ease = fit.columns.values[column] as number;
    const share = logistic(fit.rows.mean + ease);
    const pull = (weight * span * share * (1 - share)) / binomialVariance(base + span * share);
    return { odds: Math.exp(-ease), earned: pull * (passes - trials * base), room: pull * trials * span };
  });
  const earned = sumBy(terms, (term) => term.earned);
  const tooLow = (effect: number): boolean => {
    const odds = Math.exp(-effect);
    let expected = 0;
    for (const term of terms) expected += term.room / (1 + term.odds * odds);
    // Equal shares must come out tied, whatever the rounding error in their sums.
    return expected < earned - 1e-10;
  };
  let [low, high] = [-FARTHEST_EFFECT, FARTHEST_EFFECT];
  if (tooLow(high)) return Number.POSITIVE_INFINITY;
  if (!tooLow(low)) return Number.NEGATIVE_INFINITY;
  while (high - low > 1e-6) {
    const middle = (low + high) / 2;
    if (tooLow(middle)) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

export function fitAdjustedLift(cohort: readonly ApiResults[], options: ScoreOptions): AdjustedLiftFit {
  const design = arrange(cohort, options);
  const { closed, open, templates, hasLift } = design;
  if (open.length === 0) return { values: hasLift.map(() => null), retention: null, templates, templateEffects: [] };
  const knowledge = fitKnowledge(closed, hasLift.length, templates);
  const { fit, retention } = fitCohort(design, knowledge);
  const mix = [...groupBy(open, ({ column }) => column)].map(([column, own]) => ({
    ease: fit.columns.values[column] as number,
    weight: sumBy(own, ({ weight }) => weight),
  }));
  const total = sumBy(mix, ({ weight }) => weight);
  const byApi = groupBy(open, ({ row }) => row);
  const values = hasLift.map((has, row) => {
    if (!has) return null;
    const effect = ownEffect(fit, byApi.get(row) ?? []);
    return sumBy(mix, ({ ease, weight }) => weight * logistic(effect + ease)) / total;
  });
  const templateEffects = [...knowledge.ease].map((ease, at) => ({
    closed: ease,
    open: fit.columns.values[at] as number,
  }));
  return { values, retention: closed.some(({ passes }) => passes > 0) ? retention : null, templates, templateEffects };
}

/** Lift with the cohort's retention, the templates' difficulty and the noise in closed-book answers taken out. */
export function adjustedLift(cohort: readonly ApiResults[], options: ScoreOptions): AdjustedLift {
  const { values, retention, templates } = fitAdjustedLift(cohort, options);
  return { values, retention, templates };
}
