import { type CardSummary, type ScorecardDelta, summaryOf } from "../../../delta/scorecards/delta.js";
import { compareSeries, type SeriesDelta, seriesOf } from "../../../delta/scorecards/files.js";
import * as words from "../../../delta/scorecards/wording.js";
import { BANDS, type Card, cardWarnings, SCALE, TOP_SCORE } from "../../../import/scorecard/card.js";
import { dimensionTitle } from "../../../import/scorecard/dimensions.js";
import { listHistories } from "../../../import/scorecard/history.js";
import { badge, type Cells, facts, figures, md, type NotebookPage, note, type Tone } from "../../../notebook/cells.js";
import { table } from "../../../notebook/table.js";
import type { Snapshot } from "../../../snapshot/snapshot.js";
import { NONE } from "../../../util/text.js";
import { beforeAfterChart, trendChart } from "./charts.js";

const TONES: Record<string, Tone> = { improved: "good", resolved: "good", regressed: "bad", new: "unsure" };
const toned = (word: string) => badge(word, TONES[word]);
const citation = ({ date, source }: CardSummary): string => [date?.slice(0, 10), source].filter(Boolean).join(", ");

function keyFigures(delta: ScorecardDelta): Cells {
  const { raw, scaled } = delta.change;
  return figures(
    {
      label: `Scaled, of ${SCALE}`,
      value: words.moveText(delta, (totals) => String(totals.scaled ?? NONE)),
      detail: words.signed(scaled),
    },
    {
      label: "Raw",
      value: words.moveText(delta, words.rawText),
      detail: raw === null ? "the maximum changed" : words.signed(raw),
    },
    {
      label: "Rating",
      value: words.ratingText(delta.after),
      detail: delta.before.rating === delta.after.rating ? "as before" : `was ${words.ratingText(delta.before)}`,
    },
  );
}

function dimensionCells({ dimensions }: ScorecardDelta, charts: boolean): Cells {
  const rows = dimensions.map((each) => ({
    ...each,
    label: dimensionTitle(each.name),
    confidence: words.confidenceText(each),
  }));
  return [
    md`## Dimensions`,
    charts && beforeAfterChart(rows, { title: "Score", max: TOP_SCORE, ticks: [0, 1, 2, 3] }),
    table(rows, {
      columns: [
        { key: "label", label: "Dimension" },
        { key: "before", label: "Before", format: (row) => words.scoreText(row.before) },
        { key: "after", label: "After", format: (row) => words.scoreText(row.after) },
        { key: "delta", label: "Delta", format: (row) => words.signed(row.delta) },
        {
          key: "change",
          label: "Change",
          format: (row) => (row.change === "unchanged" ? row.change : toned(row.change)),
        },
        ...(rows.some((row) => row.confidence) ? [{ key: "confidence", label: "Confidence" } as const] : []),
      ],
    }),
  ];
}

function clusterCells({ clusters }: ScorecardDelta): Cells {
  return [
    md`## Clusters`,
    table(clusters, {
      download: false,
      columns: [
        { key: "name", label: "Cluster" },
        { key: "status", label: "Status", format: (row) => toned(row.status) },
        { key: "points", label: "Points", format: (row) => words.pointsText(row.points) },
        { key: "remaining", label: "Still short", format: (row) => row.remaining.map(dimensionTitle).join(", ") },
      ],
    }),
  ];
}

function stepCells(delta: ScorecardDelta): Cells {
  const steps = delta.nextSteps.map((step, at) => ({
    Rank: at + 1,
    Step: words.stepText(step),
    Reaches: `${words.scaledText(step.reaches)}, ${words.ratingText(step.reaches)}`,
    ...(delta.nextSteps.some(({ fixes }) => fixes.length > 0) && {
      Severity: step.severity ?? "",
      Fix: step.fixes.join(" "),
    }),
  }));
  return [md`## Next steps`, md`${words.outlookText(delta)}`, steps.length > 0 && table(steps, { download: false })];
}

function historyCells(history: readonly CardSummary[], charts: boolean): Cells {
  const points = history.map(({ source, date, scaled }) => ({ label: source, date, score: scaled }));
  const rows = history.map((card, at) => ({
    Card: at + 1,
    Date: card.date?.slice(0, 10) ?? null,
    Raw: words.rawText(card),
    Scaled: card.scaled,
    Rating: card.rating,
    Source: card.source,
  }));
  const ticks = [...BANDS.map(([, least]) => least), SCALE];
  return [md`## History`, charts && trendChart(points, { title: "Scaled score", max: SCALE, ticks }), table(rows)];
}

/** Without `charts` the page suits a pull request, where a chart has no file to lie in. */
export function scorecardDeltaPage(delta: SeriesDelta, { charts = true }: { charts?: boolean } = {}): NotebookPage {
  const common = words.commonText(delta);
  return {
    title: `Delta scorecard${delta.project ? `: ${delta.project}` : ""}`,
    lead: "Agent Surface scores, with every total recomputed from the rows.",
    cells: [
      keyFigures(delta),
      common !== undefined && md`${common}`,
      delta.regressions.length > 0 && note(md`**Regression.** ${delta.regressions.join(" ")}`, "bad"),
      delta.warnings.map((warning) => note(warning)),
      dimensionCells(delta, charts),
      delta.clusters.length > 0 && clusterCells(delta),
      stepCells(delta),
      delta.history.length > 2 && historyCells(delta.history, charts),
      md`## Cards compared`,
      facts({ Before: citation(delta.before), After: citation(delta.after) }),
    ],
  };
}

function singleCardPage(project: string, card: Card): NotebookPage {
  const totals = summaryOf(card);
  const rows = card.dimensions.map(({ name, score }) => ({
    Dimension: dimensionTitle(name),
    Score: words.scoreText(score),
  }));
  return {
    title: `Scorecard: ${project}`,
    lead: citation(totals),
    cells: [
      figures(
        { label: "Scaled", value: words.scaledText(totals), detail: `raw ${words.rawText(totals)}` },
        { label: "Rating", value: words.ratingText(totals) },
      ),
      cardWarnings(card).map((warning) => note(warning)),
      table(rows),
    ],
  };
}

/** A page for each project whose cards were saved: its latest delta and its trend. */
export function scorecardPages({ workspace }: Snapshot): { project: string; page: NotebookPage }[] {
  return listHistories(workspace).map((history) => {
    const { project, cards } = history;
    const page =
      cards.length > 1
        ? scorecardDeltaPage(compareSeries(seriesOf(history)))
        : singleCardPage(project, cards[0] as Card);
    return { project, page };
  });
}
