import {
  type Card,
  type CONFIDENCES,
  cardWarnings,
  SCALE,
  type Totals,
  totalsOf,
} from "../../import/scorecard/card.js";
import { dimensionRank, dimensionTitle } from "../../import/scorecard/dimensions.js";
import { cardFromJson } from "../../import/scorecard/json.js";
import { compareDates } from "../../import/scorecard/order.js";
import { commonProject } from "../../import/scorecard/project.js";
import { listSome } from "../../util/errors.js";
import { compareText } from "../../util/hash.js";
import { type ClusterDelta, clusterDeltas, type NextStep, nextSteps, unjudgedClusters } from "./clusters.js";

type Confidence = (typeof CONFIDENCES)[number] | null;

export interface DimensionDelta {
  name: string;
  before: number | null;
  after: number | null;
  /** Null unless both cards score it. */
  delta: number | null;
  change: "improved" | "regressed" | "unchanged" | "added" | "removed";
  confidenceBefore: Confidence;
  confidenceAfter: Confidence;
}

/** A card's totals, recomputed from its rows. */
export interface CardSummary extends Totals {
  date: string | null;
  source: string;
  printed: Card["printed"];
}

export interface ScorecardDelta {
  project: string | null;
  before: CardSummary;
  after: CardSummary;
  /** `raw` is null where the maximum changed, since raw points then mislead. */
  change: { raw: number | null; scaled: number | null };
  /** Over the dimensions that both cards score. */
  common: { dimensions: number; before: Totals; after: Totals };
  dimensions: DimensionDelta[];
  clusters: ClusterDelta[];
  nextSteps: NextStep[];
  /** What `--fail-on-regression` fails on, in words. */
  regressions: string[];
  warnings: string[];
}

export function summaryOf(card: Card): CardSummary {
  return { ...totalsOf(card.dimensions), date: card.date, source: card.source, printed: card.printed };
}

function dimensionDelta(name: string, cards: [Card, Card]): DimensionDelta {
  const [was, is] = cards.map((card) => card.dimensions.find((dimension) => dimension.name === name));
  const [before, after] = [was?.score ?? null, is?.score ?? null];
  const delta = before === null || after === null ? null : after - before;
  // A score is more than a row marked N/A, which is more than no row.
  const presence =
    Number(is !== undefined) + Number(after !== null) - Number(was !== undefined) - Number(before !== null);
  const moved = delta ? (delta > 0 ? "improved" : "regressed") : "unchanged";
  const change = presence === 0 ? moved : presence > 0 ? "added" : "removed";
  return {
    name,
    before,
    after,
    delta,
    change,
    confidenceBefore: was?.confidence ?? null,
    confidenceAfter: is?.confidence ?? null,
  };
}

function pairWarnings(before: Card, after: Card): string[] {
  const unjudged = unjudgedClusters(before, after).map((name) => `"${name}"`);
  return [
    compareDates(before.date, after.date) > 0 &&
      `The earlier card is dated ${before.date} and the later one ${after.date}. Check their order.`,
    unjudged.length > 0 && `These clusters name no target score, so they are not judged: ${listSome(unjudged)}.`,
  ].filter((warning) => warning !== false);
}

function regressionsOf(dimensions: DimensionDelta[], before: Totals, after: Totals): string[] {
  const fell = before.scaled !== null && (after.scaled ?? -1) < before.scaled;
  return [
    ...dimensions
      .filter(({ change }) => change === "regressed")
      .map((each) => `${dimensionTitle(each.name)} fell from ${each.before} to ${each.after}.`),
    ...(fell ? [`The scaled total fell from ${before.scaled} of ${SCALE} to ${after.scaled ?? "none"}.`] : []),
  ];
}

export function compareCards(earlier: Card, later: Card): ScorecardDelta {
  const project = commonProject([earlier, later]);
  const names = new Set([...earlier.dimensions, ...later.dimensions].map(({ name }) => name));
  const dimensions = [...names]
    .sort((a, b) => dimensionRank(a) - dimensionRank(b) || compareText(a, b))
    .map((name) => dimensionDelta(name, [earlier, later]));
  const shared = dimensions.filter(({ delta }) => delta !== null);
  const over = (side: "before" | "after"): Totals => totalsOf(shared.map((each) => ({ score: each[side] })));
  const [before, after] = [summaryOf(earlier), summaryOf(later)];
  return {
    project,
    before,
    after,
    change: {
      raw: before.max === after.max ? after.raw - before.raw : null,
      scaled: before.scaled === null || after.scaled === null ? null : after.scaled - before.scaled,
    },
    common: { dimensions: shared.length, before: over("before"), after: over("after") },
    dimensions,
    clusters: clusterDeltas(earlier, later),
    nextSteps: nextSteps(earlier, later),
    regressions: regressionsOf(dimensions, before, after),
    warnings: [...new Set([...cardWarnings(earlier), ...cardWarnings(later), ...pairWarnings(earlier, later)])],
  };
}

/** Compares two Agent Surface scorecards, given as parsed JSON in the nested or the flat form. */
export function deltaScorecard(before: unknown, after: unknown): ScorecardDelta {
  return compareCards(cardFromJson(before, "the earlier card"), cardFromJson(after, "the later card"));
}
