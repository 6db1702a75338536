import { dimensionTitle } from "../../import/scorecard/dimensions.js";
import { excerpt, textTable } from "../../util/text.js";
import { deltaScorecard, type ScorecardDelta } from "./delta.js";
import * as words from "./wording.js";

/** A table less the columns that no row fills. */
function sparseTable(header: string[], rows: string[][]): string {
  const filled = (_: string, at: number): boolean => rows.some((row) => row[at]);
  return textTable(
    header.filter(filled),
    rows.map((row) => row.filter(filled)),
  );
}

function dimensionsText({ dimensions }: ScorecardDelta): string {
  return sparseTable(
    ["Dimension", "Before", "After", "Delta", "Change", "Confidence"],
    dimensions.map((each) => [
      dimensionTitle(each.name),
      words.scoreText(each.before),
      words.scoreText(each.after),
      words.signed(each.delta),
      each.change,
      words.confidenceText(each),
    ]),
  );
}

function totalsText(delta: ScorecardDelta): string {
  const beside = (change: number | null): string => (change === null ? "" : ` (${words.signed(change)})`);
  const lines = [
    `Scaled  ${words.moveText(delta, words.scaledText)}${beside(delta.change.scaled)}`,
    `Raw     ${words.moveText(delta, words.rawText)}${beside(delta.change.raw)}`,
    `Rating  ${words.moveText(delta, words.ratingText)}`,
    words.commonText(delta),
  ];
  return lines.filter(Boolean).join("\n");
}

function clustersText({ clusters }: ScorecardDelta): string {
  return sparseTable(
    ["Cluster", "Status", "Points", "Still short"],
    clusters.map(({ name, status, points, remaining }) => [
      name,
      status,
      words.pointsText(points),
      remaining.map(dimensionTitle).join(", "),
    ]),
  );
}

function stepsText({ nextSteps }: ScorecardDelta): string {
  return sparseTable(
    ["Next step", "Severity", "Reaches", "Rating", "Fix"],
    nextSteps.map((step, at) => [
      `${at + 1}. ${words.stepText(step)}`,
      step.severity ?? "",
      words.scaledText(step.reaches),
      words.ratingText(step.reaches),
      excerpt(step.fixes[0] ?? "", 50),
    ]),
  );
}

/** A delta as aligned text for a terminal. Given two scorecards, it compares them first. */
export function formatDeltaScorecard(delta: ScorecardDelta): string;
export function formatDeltaScorecard(before: unknown, after: unknown): string;
export function formatDeltaScorecard(first: unknown, second?: unknown): string {
  const delta = second === undefined ? (first as ScorecardDelta) : deltaScorecard(first, second);
  const side = (name: "before" | "after"): string =>
    [delta[name].date?.slice(0, 10), delta[name].source].filter(Boolean).join(", ");
  const blocks = [
    `Delta scorecard${delta.project ? `: ${delta.project}` : ""}\nBefore  ${side("before")}\nAfter   ${side("after")}`,
    dimensionsText(delta),
    totalsText(delta),
    delta.regressions.map((regression) => `Regression: ${regression}`).join("\n"),
    delta.clusters.length > 0 && clustersText(delta),
    delta.nextSteps.length > 0 && stepsText(delta),
    words.outlookText(delta),
    delta.warnings.map((warning) => `Warning: ${warning}`).join("\n"),
  ];
  return blocks.filter(Boolean).join("\n\n");
}
