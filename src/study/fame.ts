import { median } from "simple-statistics";
import type { Cohort } from "../score/cohort.js";
import { spearmanDropInterval } from "../stats/paired-bootstrap.js";
import { type Seed, seededRandom } from "../stats/random.js";
import { spearman } from "../stats/spearman.js";
import { sumBy } from "../util/collections.js";
import { adjustedLift } from "./adjusted-lift.js";
import { byKind, byModel, type Influence, influences, type Subgroup } from "./fame-breakdown.js";
import { type HeldOutCorrelation, heldOutSplits } from "./held-out.js";
import {
  byMeasure,
  type FamePoint,
  famePoints,
  type Measure,
  type Resampling,
  type TestedCorrelation,
  testedCorrelation,
  testedPair,
  viewOf,
} from "./measures.js";

export interface FameOptions {
  seed: Seed;
  /** For the permutation tests and the bootstrap; 10,000 by default. */
  resamples?: number;
  /** Each API's fame from elsewhere, or `held-out` for a half of its tasks that is then not scored. */
  fame?: ReadonlyMap<string, number> | "held-out" | undefined;
}

/** ρ raw less ρ guarded, with its 95% interval from a bootstrap over APIs. */
export interface Drop {
  estimate: number | null;
  low: number | null;
  high: number | null;
}

export interface FameStudy {
  fameSource: "tasks" | "held-out" | "outside";
  /** The largest |ρ| that counts as none, from the settings. */
  margin: number;
  /** The eligible masked twins of the APIs that have either score. With none, `masked` equals `guarded`. */
  twins: number;
  correlations: Record<Measure, TestedCorrelation>;
  drop: Drop;
  /** Of the scored APIs, and of those that dropped out. */
  medianFame: { scored: number | null; dropped: number | null };
  /** The correlations with fame from a held-out half; null where fame comes from outside. */
  heldOut: Record<Measure, HeldOutCorrelation> | null;
  /** Empty where there is only one model, or one kind of task. */
  byModel: Subgroup[];
  byKind: Subgroup[];
  influence: Influence[];
  /** As `adjustedLift` gives them. */
  retention: number | null;
  templates: number;
  points: FamePoint[];
}

/** Below this, resamples repeat too few APIs for their spread to mean anything. */
const LEAST_FOR_BOOTSTRAP = 8;

function pairedDrop(points: FamePoint[], { seed, resamples }: Resampling): Drop {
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
export function fameStudy(cohort: Cohort, { seed, resamples = 10_000, fame }: FameOptions): FameStudy {
  const outside = fame === "held-out" ? undefined : fame;
  const halves = outside ? undefined : heldOutSplits(viewOf(cohort));
  const view = halves && fame === "held-out" ? halves.median : { ...viewOf(cohort), fame: outside };
  const margin = cohort.options.instrument.fameMargin;
  const resampling = { seed, resamples };
  const { values, retention, templates } = adjustedLift(view.results, view.options);
  const points = famePoints(view, values);
  const pair = testedPair(points, margin, resampling);
  const given = fame === "held-out" ? fame : "outside";
  return {
    fameSource: fame ? given : "tasks",
    margin,
    twins: sumBy(cohort.apis, ({ score }) => ((score.comprehension ?? score.guarded) === null ? 0 : score.twins)),
    correlations: byMeasure((measure) =>
      measure === "guarded" || measure === "masked"
        ? pair[measure]
        : testedCorrelation(points, measure, margin, resampling),
    ),
    drop: pairedDrop(points, resampling),
    medianFame: { scored: medianFameOf(points, true), dropped: medianFameOf(points, false) },
    heldOut: halves?.correlations ?? null,
    byModel: byModel(view, resampling),
    byKind: byKind(view, points, resampling),
    influence: influences(points, margin),
    retention,
    templates,
    points,
  };
}
