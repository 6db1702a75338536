import { type Cells, md } from "../../../notebook/cells.js";
import { table } from "../../../notebook/table.js";
import { type Cohort, surfaceOfCohort } from "../../../score/cohort.js";
import { modelOfScan } from "../../../score/reference-model.js";
import { shownScore } from "../../../score/shown.js";
import { scoreInterval } from "../../../study/score-interval.js";
import { distinct } from "../../../util/collections.js";
import { changeCells, verdictCells } from "../delta/changes.js";
import { trendChart } from "../delta/charts.js";
import { gradeBadge, scoreRange } from "../labels.js";
import type { ApiProfile } from "./profiles.js";

/** Two points make no trend, and the table shows them well enough. */
const SCANS_FOR_CHART = 3;

export function historyCells({ history, delta }: ApiProfile, cohort: Cohort): Cells {
  if (history.length < 2) return undefined;
  const rows = history.toReversed().map((api) => {
    const model = modelOfScan(api.results, cohort.model);
    const interval = scoreInterval(api, { ...cohort.options, model: model ?? "" });
    const date = api.scan.createdAt.slice(0, 10);
    return {
      ...api.score,
      ...(interval ?? { low: null, high: null }),
      date,
      model: api.results.runs.length > 0 ? model : null,
    };
  });
  const [model = cohort.model, another] = distinct(rows.flatMap((row) => row.model ?? []));
  const scoredBy = another
    ? ". They asked different models, and scores from two models do not compare"
    : model && ` with ${model} as the reference model`;
  return [
    md`## History

      Every scan, newest first, scored under the settings in force${scoredBy ?? ""}.`,
    !another &&
      rows.length >= SCANS_FOR_CHART &&
      trendChart(rows.toReversed().map(({ scan, date, score }) => ({ label: scan, date, score }))),
    table(rows, {
      download: false,
      limit: rows.length,
      columns: [
        { key: "date", label: "Date" },
        { key: "scan", label: "Scan" },
        ...(another ? [{ key: "model", label: "Model" } as const] : []),
        { key: "grade", label: "Grade", format: gradeBadge },
        { key: "score", label: "Score", format: ({ score }) => shownScore(score) },
        { key: "low", label: "95% interval", format: scoreRange },
        ...(surfaceOfCohort(cohort) === "docs" ? [{ key: "discovery", label: "Discovery", digits: 0 } as const] : []),
        ...(rows.some((row) => row.completeness !== null)
          ? [{ key: "completeness", label: "Completeness", digits: 0 } as const]
          : []),
        { key: "eligible", label: "Eligible" },
        { key: "status", label: "Status" },
      ],
    }),
    delta && [md`### Since the scan before`, verdictCells(delta), changeCells(delta)],
  ];
}
