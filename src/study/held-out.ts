import { isOriginal, keepTasks } from "../score/results.js";
import { scoreApi } from "../score/score.js";
import { type Seed, seededRandom, shuffleInPlace } from "../stats/random.js";
import { sumBy } from "../util/collections.js";
import { adjustedLift } from "./adjusted-lift.js";
import type { Correlation } from "./correlation.js";
import { byMeasure, type FameView, fameCorrelation, famePoints, forFewerTasks, type Measure } from "./measures.js";

/** The split with the median ρ, and how far the splits differ. */
export interface HeldOutCorrelation extends Correlation {
  splits: number;
  /** The splits that give this verdict. */
  agreeing: number;
  lowest: number | null;
  highest: number | null;
}

/** Tasks scored over all splits. Small cohorts, whose splits differ most, get the most. */
const TASK_BUDGET = 100_000;
const SPLITS = { least: 5, most: 51 };

/** Takes each API's fame from a random half of its tasks, and keeps the other half for scoring. A twin goes with its original. */
export function holdOut({ results, options }: FameView, seed: Seed): FameView {
  const fame = new Map<string, number>();
  const kept = results.map((own) => {
    const shuffled = shuffleInPlace(seededRandom(`${seed} half ${own.api}`), own.tasks.filter(isOriginal));
    const held = new Set(shuffled.slice(0, shuffled.length >> 1));
    const measured = scoreApi(
      keepTasks(own, (task) => held.has(task)),
      options,
    ).fame;
    if (measured !== null) fame.set(own.api, measured);
    return keepTasks(own, (task) => !held.has(task));
  });
  return { results: kept, options: forFewerTasks(options), fame };
}

/** Where most splits have no ρ, the median has none either. */
function medianSplit(all: Correlation[]): Correlation {
  const defined = all.filter(({ rho }) => rho !== null).sort((a, b) => (a.rho as number) - (b.rho as number));
  return (
    2 * defined.length > all.length ? defined[defined.length >> 1] : all.find(({ rho }) => rho === null)
  ) as Correlation;
}

/**
 * Each measure's correlation over many splits, and the split that is the median for comprehension. The splits are
 * numbered and take no seed, so that nobody can try seeds until a verdict suits.
 */
export function heldOutSplits(view: FameView): { correlations: Record<Measure, HeldOutCorrelation>; median: FameView } {
  const tasks = sumBy(view.results, (own) => own.tasks.filter(isOriginal).length);
  const splits = Math.max(SPLITS.least, Math.min(SPLITS.most, Math.floor(TASK_BUDGET / Math.max(tasks, 1)) | 1));
  const tried = Array.from({ length: splits }, (_, split) => {
    const half = holdOut(view, split);
    const points = famePoints(half, adjustedLift(half.results, half.options).values);
    return byMeasure((measure) => fameCorrelation(points, measure, view.options.instrument.fameMargin));
  });
  const correlations = byMeasure((measure) => {
    const all = tried.map((each) => each[measure]);
    const median = medianSplit(all);
    const rhos = all.flatMap(({ rho }) => rho ?? []).sort((a, b) => a - b);
    const agreeing = all.filter(({ verdict }) => verdict === median.verdict).length;
    return { ...median, splits, agreeing, lowest: rhos[0] ?? null, highest: rhos.at(-1) ?? null };
  });
  const masked = tried.map((each) => each.masked);
  return { correlations, median: holdOut(view, masked.indexOf(medianSplit(masked))) };
}
