import type { Cohort } from "../score/cohort.js";
import type { ApiResults } from "../score/results.js";
import { type ApiScore, type Grade, type ScoreOptions, scoreApi } from "../score/score.js";
import { type Correlation, correlate } from "./correlation.js";
import { type FameView, openBookModels, viewOf } from "./measures.js";

export interface Choices {
  model: string;
  guard: "all" | "own";
  requestWeight: number;
  minimumEligible: number;
}

/** Comprehension's correlation with fame under one set of choices, and how the index would differ. */
export interface Scoring extends Choices, Correlation {
  published: boolean;
  /** Spearman's ρ with the published scores, over the APIs scored both ways; null below four. */
  ranking: number | null;
  sameLetter: number | null;
}

/** How far one API's published score moves over the variants that score it. */
export interface ScoreRange {
  api: string;
  score: number;
  grade: Grade;
  lowest: number;
  highest: number;
  letters: Grade[];
  /** A provisional score's letters are not for publishing. */
  provisional: boolean;
}

export interface SensitivityStudy {
  /** In order of ρ. */
  variants: Scoring[];
  /** Widest range first. */
  apis: ScoreRange[];
}

const WEIGHTS = [1, 2, 3];
const MINIMUMS = [1, 3, 5, 10];

const including = (values: number[], own: number): number[] => [...new Set([...values, own])].sort((a, b) => a - b);

/** The choices that need scoring anew. One that cannot change anything in this cohort keeps its published value. */
function scoringChoices(cohort: Cohort, results: ApiResults[]): Omit<Choices, "minimumEligible">[] {
  const { guard, instrument } = cohort.options;
  const guards = cohort.models.length > 1 ? (["all", "own"] as const) : [guard];
  const hasRequests = results.some(({ tasks }) => tasks.some(({ kind }) => kind === "request"));
  const weights = including(hasRequests ? WEIGHTS : [], instrument.requestWeight);
  return openBookModels(results).flatMap((model) =>
    guards.flatMap((each) => weights.map((requestWeight) => ({ model, guard: each, requestWeight }))),
  );
}

function compare(choices: Choices, scores: (ApiScore | null)[], cohort: Cohort, outside: FameView["fame"]): Scoring {
  const { model, guard, instrument } = cohort.options;
  const published = cohort.apis.map(({ score }) => (score.status === "scored" ? score : null));
  const column = (from: (ApiScore | null)[], name: "fame" | "comprehension" | "score"): (number | null)[] =>
    from.map((score) => score?.[name] ?? null);
  const ranking = correlate(column(scores, "score"), column(published, "score"), instrument.fameMargin);
  const fame = outside ? cohort.apis.map(({ score }) => outside.get(score.api) ?? null) : column(scores, "fame");
  const same = scores.filter((score, at) => score && score.grade === published[at]?.grade).length;
  return {
    ...choices,
    published:
      choices.model === model &&
      choices.guard === guard &&
      choices.requestWeight === instrument.requestWeight &&
      choices.minimumEligible === instrument.minimumEligible,
    ...correlate(fame, column(scores, "comprehension"), instrument.fameMargin),
    ranking: ranking.low === null ? null : ranking.rho,
    sameLetter: ranking.n > 0 ? same / ranking.n : null,
  };
}

function rangeOf({ api, score, grade, provisional }: ApiScore, variants: ApiScore[]): ScoreRange[] {
  if (score === null || grade === null) return [];
  const scored = variants.filter(({ status }) => status === "scored");
  const scores = scored.map((variant) => variant.score as number);
  const letters = [...new Set(scored.map((variant) => variant.grade as Grade))].sort();
  return [
    {
      api,
      score,
      grade,
      lowest: Math.min(...scores),
      highest: Math.max(...scores),
      letters,
      provisional: provisional.length > 0,
    },
  ];
}

/** Scores the cohort under every reasonable choice of reference model, guard, weights and minimum coverage. */
export function sensitivityStudy(cohort: Cohort, { fame }: Pick<FameView, "fame"> = {}): SensitivityStudy {
  const { results, options } = viewOf(cohort);
  const scorings = scoringChoices(cohort, results).map((choices) => {
    // The minimum decides only who is scored, so one scoring at the lowest serves for them all.
    const instrument = { ...options.instrument, requestWeight: choices.requestWeight, minimumEligible: 1 };
    const varied: ScoreOptions = { model: choices.model, guard: choices.guard, instrument };
    return { choices, scores: results.map((own) => scoreApi(own, varied)) };
  });
  const variants = scorings.flatMap(({ choices, scores }) =>
    including(MINIMUMS, options.instrument.minimumEligible).map((minimumEligible) => {
      const kept = scores.map((score) =>
        score.status === "scored" && score.eligible >= minimumEligible ? score : null,
      );
      return compare({ ...choices, minimumEligible }, kept, cohort, fame);
    }),
  );
  const apis = cohort.apis.flatMap(({ score }, at) =>
    rangeOf(
      score,
      scorings.map(({ scores }) => scores[at] as ApiScore),
    ),
  );
  return {
    variants: variants.sort((a, b) => (a.rho ?? 2) - (b.rho ?? 2)),
    apis: apis.sort((a, b) => b.highest - b.lowest - (a.highest - a.lowest)),
  };
}
