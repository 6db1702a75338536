import type { TrendPoint } from "../../../delta/scans/trend.js";
import type { ScanDelta, ScanSummary, ScansDelta } from "../../../delta/scans/types.js";
import { signed } from "../../../delta/scorecards/wording.js";
import { type Cells, details, md, type NotebookPage, note } from "../../../notebook/cells.js";
import { table } from "../../../notebook/table.js";
import { nameOn, surfaceStamped } from "../../../records/surface.js";
import { distinct } from "../../../util/collections.js";
import { listSome } from "../../../util/errors.js";
import { count, fixed, NONE } from "../../../util/text.js";
import { changeCells, noiseText, verdictCells } from "./changes.js";
import { beforeAfterChart, trendChart } from "./charts.js";

/** The most APIs of one delta that are charted and shown in full. JSON has them all. */
const MOST_CHARTED = 60;

function overviewTable({ before, after }: ScanDelta): Cells {
  const number = (
    Measure: string,
    key: "score" | "discovery" | "comprehension" | "completeness" | "eligible",
    digits = 1,
  ) => {
    const [was, is] = [before[key], after[key]];
    return {
      Measure,
      Before: fixed(was, digits),
      After: fixed(is, digits),
      Change: was === null || is === null ? "" : signed(is - was, digits),
    };
  };
  const word = (Measure: string, of: (scan: ScanSummary) => string | null) => ({
    Measure,
    Before: of(before) ?? NONE,
    After: of(after) ?? NONE,
    Change: "",
  });
  const fetched = before.discovery !== null || after.discovery !== null;
  const rows = [
    word("Scan", ({ scan }) => scan),
    word("Date", ({ createdAt }) => createdAt.slice(0, 10)),
    word("Reference model", ({ model }) => model),
    word("Status", ({ status }) => status),
    word("Grade", ({ grade, provisional }) => (provisional.length > 0 ? "provisional" : grade)),
    number("Score", "score"),
    ...(fetched ? [number("Discovery", "discovery")] : []),
    ...(fetched || surfaceStamped(after.surface) !== "docs" ? [number("Comprehension", "comprehension")] : []),
    ...(before.completeness === null && after.completeness === null ? [] : [number("Completeness", "completeness")]),
    number("Eligible tasks", "eligible", 0),
    word("Capability floor", ({ floor }) => floor),
  ];
  return table(rows, { download: false });
}

function oneApiCells(delta: ScanDelta, charts: boolean): Cells {
  const main = surfaceStamped(delta.after.surface) === "docs" ? "raw" : "comprehension";
  const parts = delta.after.discovery === null ? ([main] as const) : (["discovery", "comprehension"] as const);
  const moves = (["score", ...parts, "completeness"] as const).map((key) => ({
    label: key.charAt(0).toUpperCase() + key.slice(1),
    before: delta.before[key],
    after: delta.after[key],
  }));
  const drawn = charts && moves.some(({ before, after }) => before !== null || after !== null);
  return [
    drawn && beforeAfterChart(moves, { title: "Points", max: 100 }),
    overviewTable(delta),
    md`## What changed`,
    changeCells(delta),
  ];
}

function manyApiCells(delta: ScansDelta, charts: boolean): Cells {
  const apis = delta.apis.toSorted((a, b) => (a.change ?? 1000) - (b.change ?? 1000));
  const rows = apis.map(({ api, before, after, change, fixed: mended, broken, p }) => ({
    api,
    before: before.score,
    after: after.score,
    change,
    mended,
    broken,
    p,
  }));
  const moved = rows.filter(({ change }) => change !== null);
  const largest = new Set(
    moved.toSorted((a, b) => Math.abs(b.change ?? 0) - Math.abs(a.change ?? 0)).slice(0, MOST_CHARTED),
  );
  const changed = apis
    .filter(({ tasks, change, regressions }) => tasks.length + regressions.length > 0 || change)
    .slice(0, MOST_CHARTED);
  return [
    md`${noiseText(delta)} The test pools the tasks of ${count(apis.length, "API")} as if they were independent.`,
    delta.added.length > 0 && md`Only in the later scan: ${listSome(delta.added)}.`,
    delta.removed.length > 0 && md`Only in the earlier scan: ${listSome(delta.removed)}.`,
    charts &&
      moved.length > 0 &&
      beforeAfterChart(moved.filter((row) => largest.has(row)).map((row) => ({ ...row, label: row.api }))),
    table(rows, {
      limit: 500,
      search: rows.length > 20,
      columns: [
        { key: "api", label: "API" },
        { key: "before", label: "Before", digits: 1 },
        { key: "after", label: "After", digits: 1 },
        { key: "change", label: "Change", format: (row) => signed(row.change, 1) },
        { key: "mended", label: "Fixed" },
        { key: "broken", label: "Broken" },
        { key: "p", format: ({ p }) => (p !== null && p < 0.001 ? "<0.001" : fixed(p, 3)) },
      ],
    }),
    charts && changed.length > 0 && [md`## What changed`, changed.map((each) => details(each.api, changeCells(each)))],
    md`\`--api NAME\` shows one API's tasks and edits.`,
  ];
}

/** Without `charts` the page is short enough for a terminal or a pull request. */
export function scanDeltaPage(
  delta: ScansDelta,
  trend: readonly TrendPoint[],
  { charts = true }: { charts?: boolean } = {},
): NotebookPage {
  const [first] = delta.apis as [ScanDelta];
  const single = delta.apis.length === 1;
  const models = distinct(delta.apis.flatMap(({ before, after }) => [before.model ?? [], after.model ?? []].flat()));
  const history = trend.map(({ label, date, score }, at) => ({
    Number: at + 1,
    Scan: label,
    Date: date?.slice(0, 10),
    Score: score,
  }));
  return {
    title: `Delta: ${single ? nameOn(first.api, surfaceStamped(first.after.surface)) : count(delta.apis.length, "API")}`,
    lead: `From the scan ${first.before.scan} to ${first.after.scan}, with ${listSome(models) || "no model"} as the reference model.`,
    cells: [
      delta.notices.map((notice) => note(notice)),
      verdictCells(delta),
      single ? oneApiCells(first, charts) : manyApiCells(delta, charts),
      trend.length > 2 && [md`## History`, charts && trendChart(trend), table(history, { download: false })],
    ],
  };
}
