import { median } from "simple-statistics";
import type { Cohort } from "../score/cohort.js";
import { spearmanDropInterval } from "../stats/paired-bootstrap.js";
import { permutationP } from "../stats/permutation.js";
import { type Seed, seededRandom } from "../stats/random.js";
import { spearman } from "../stats/spearman.js";
import { adjustedLift } from "./adjusted-lift.js";
import { type Correlation, completePairs } from "./correlation.js";
import { byMeasure, type FamePoint, fameCorrelation, famePoint, type Measure, resultsOf } from "./measures.js";

export interface FameOptions {
  seed: Seed;
  /** For the permutation tests and the bootstrap; 10,000 by default. */
  resamples?: number;
}

export interface TestedCorrelation extends Correlation {
  /** The two-sided permutation p-value. */
  p: number | null;
}

/** ρ raw less ρ guarded, with its 95% interval from a bootstrap over APIs. */
export interface Drop {
  estimate: number | null;
  low: number | null;
  high: number | null;
}

export interface FameStudy {
  /** The largest |ρ| that counts as none, from the settings. */
  margin: number;
  correlations: Record<Measure, TestedCorrelation>;
  drop: Drop;
  /** Of the scored APIs, and of those that dropped out. */
  medianFame: { scored: number | null; dropped: number | null };
  /** As `adjustedLift` gives them. */
  retention: number | null;
  templates: number;
  points: FamePoint[];
}

/** Below this, resamples repeat too few APIs for their spread to mean anything. */
const LEAST_FOR_BOOTSTRAP = 8;

function testCorrelation(
  points: FamePoint[],
  measure: Measure,
  margin: number,
  options: Required<FameOptions>,
): TestedCorrelation {
  const correlation = fameCorrelation(points, measure, margin);
  if (correlation.rho === null) return { ...correlation, p: null };
  const pairs = completePairs(
    points.map(({ fame }) => fame),
    points.map((point) => point[measure]),
  );
  return { ...correlation, p: permutationP(...pairs, options.resamples, seededRandom(`${options.seed} permutation`)) };
}

function pairedDrop(points: FamePoint[], { seed, resamples }: Required<FameOptions>): Drop {
  const scored = points.filter(({ fame, guarded }) => fame !== null && guarded !== null);
  const column = (name: "fame" | Measure): number[] => scored.map((point) => point[name] as number);
  const [fame, raw, guarded] = [column("fame"), column("raw"), column("guarded")];
  const [before, after] = [spearman(fame, raw), spearman(fame, guarded)];
  if (before === null || after === null) return { estimate: null, low: null, high: null };
  const random = seededRandom(`${seed} bootstrap`);
  const interval =
    scored.length < LEAST_FOR_BOOTSTRAP ? null : spearmanDropInterval(fame, raw, guarded, resamples, random);
  return { estimate: before - after, low: interval?.low ?? null, high: interval?.high ?? null };
}

function medianFameOf(points: FamePoint[], scored: boolean): number | null {
  const fames = points.flatMap(({ status, fame }) => ((status === "scored") === scored ? (fame ?? []) : []));
  return fames.length > 0 ? median(fames) : null;
}

/** Correlates fame with each measure of a cohort. */
export function fameStudy(cohort: Cohort, { seed, resamples = 10_000 }: FameOptions): FameStudy {
  const margin = cohort.options.instrument.fameMargin;
  const { values, retention, templates } = adjustedLift(resultsOf(cohort), cohort.options);
  const points = cohort.apis.map(({ score }, at) => famePoint(score, values[at]));
  const correlations = byMeasure((measure) => testCorrelation(points, measure, margin, { seed, resamples }));
  const medianFame = { scored: medianFameOf(points, true), dropped: medianFameOf(points, false) };
  return {
    margin,
    correlations,
    drop: pairedDrop(points, { seed, resamples }),
    medianFame,
    retention,
    templates,
    points,
  };
}
