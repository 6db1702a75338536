import { SCALE, TOP_SCORE, type Totals } from "../../import/scorecard/card.js";
import { dimensionTitle } from "../../import/scorecard/dimensions.js";
import { count, NONE } from "../../util/text.js";
import type { NextStep } from "./clusters.js";
import type { DimensionDelta, ScorecardDelta } from "./delta.js";

/** How many next steps the summary counts on. */
const HEADLINE_STEPS = 5;

export function signed(value: number | null, digits = 0): string {
  if (value === null) return NONE;
  const text = Math.abs(value).toFixed(digits);
  return Number(text) === 0 ? text : `${value > 0 ? "+" : "−"}${text}`;
}

export const scoreText = (score: number | null): string => (score === null ? "N/A" : `${score}/${TOP_SCORE}`);
export const rawText = ({ raw, max }: Totals): string => `${raw}/${max}`;
export const scaledText = ({ scaled }: Totals): string => (scaled === null ? NONE : `${scaled}/${SCALE}`);
export const ratingText = ({ rating }: Totals): string => rating ?? "no rating";
export const pointsText = (points: number): string => signed(points, Number.isInteger(points) ? 0 : 1);
export const stepText = ({ dimension, from, to }: NextStep): string => `${dimensionTitle(dimension)} ${from} → ${to}`;

export function moveText(pair: { before: Totals; after: Totals }, text: (totals: Totals) => string): string {
  return `${text(pair.before)} → ${text(pair.after)}`;
}

export function confidenceText({ confidenceBefore: before, confidenceAfter: after }: DimensionDelta): string {
  return before === after ? (after ?? "") : `${before ?? NONE} → ${after ?? NONE}`;
}

/** Where the two cards score different dimensions, the change over those that they share. */
export function commonText({ dimensions, common, before, after }: ScorecardDelta): string | undefined {
  if (dimensions.every((each) => (each.before === null) === (each.after === null))) return undefined;
  const cause =
    before.max === after.max
      ? "The cards score different dimensions."
      : `The maximum went from ${before.max} to ${after.max}, so raw points do not compare.`;
  if (common.dimensions === 0) return `${cause} No dimension is scored in both.`;
  return `${cause} Over the ${count(common.dimensions, "dimension")} in both: ${moveText(common, rawText)} (${signed(common.after.raw - common.before.raw)}), scaled ${moveText(common, scaledText)}.`;
}

export function outlookText({ nextSteps }: ScorecardDelta): string {
  const steps = nextSteps.slice(0, HEADLINE_STEPS);
  const reached = steps.at(-1)?.reaches;
  if (!reached) return "No scored dimension has room to rise.";
  const which =
    steps.length === 1 ? "This step" : `The ${steps.length < nextSteps.length ? "first " : ""}${steps.length} steps`;
  return `${which} would reach ${rawText(reached)}, scaled ${scaledText(reached)}: ${ratingText(reached)}. That is a forecast, not a result.`;
}
