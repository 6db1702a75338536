import { median } from "simple-statistics";
import {
  type Cells,
  chart,
  facts,
  figures,
  flattenCells,
  md,
  type NotebookPage,
  note,
  sideBySide,
} from "../../notebook/cells.js";
import { type Column, table } from "../../notebook/table.js";
import { type Surface, surfaceHeading, surfaceStamped } from "../../records/surface.js";
import { nextStepOn, PROVISIONAL, PROVISIONAL_REASONS } from "../../score/provisional.js";
import { shownScore } from "../../score/shown.js";
import { groupBy, sumBy } from "../../util/collections.js";
import { count, fixed, NONE, percent } from "../../util/text.js";
import { type IndexEntry, surfaceOfEntry } from "../formats.js";
import { apiLink } from "../paths.js";
import { failedAudits, failureCells } from "./findings.js";
import type { Highlight } from "./highlights.js";
import { gradeBadge, overturnedBadge, scoreRange } from "./labels.js";
import type { Site } from "./site.js";

const API: Column<IndexEntry> = { key: "api", label: "API", format: (row) => apiLink(row.api, surfaceOfEntry(row)) };
const GRADE: Column<IndexEntry> = {
  key: "grade",
  label: "Grade",
  format: (row) => [gradeBadge(row), overturnedBadge(row)],
};
const SURFACE: Column<IndexEntry> = { key: "surface", label: "Surface", format: surfaceOfEntry };
const RAW: Column<IndexEntry> = { key: "raw", label: "Raw", digits: 1 };
const FAME: Column<IndexEntry> = { key: "fame", label: "Fame", format: (row) => percent(row.fame, 0) };
const LIFT: Column<IndexEntry> = { key: "lift", label: "Lift", digits: 2 };
const FLOOR: Column<IndexEntry> = { key: "floor", label: "Floor" };
const LONG_RANKING = 20;

/** One search box and one set of menus serve all of the page's tables of APIs. */
function apiTable(apis: IndexEntry[], columns: Column<IndexEntry>[], bySurface: boolean): Cells {
  const facets = apis.map(({ grade, status, provisional, surface }) => ({
    ...(bySurface && { Surface: surfaceStamped(surface) }),
    ...(provisional.length > 0 ? { Grade: "none", Status: "provisional" } : { Grade: grade ?? "none", Status: status }),
  }));
  return { ...table(apis, { search: true, limit: apis.length, download: false, columns }), facets };
}

function keyFigures(scores: IndexEntry[], scored: IndexEntry[]): Cells {
  const tasks = sumBy(scores, (api) => api.known + api.eligible - api.twins);
  const known = sumBy(scores, (api) => api.known);
  const values = scored.flatMap((api) => api.score ?? []);
  const provisional = scored.filter((api) => api.provisional.length > 0).length;
  return figures(
    {
      label: "APIs scored",
      value: scored.length,
      detail: `of ${scores.length} measured${provisional > 0 ? `; ${provisional} provisional` : ""}`,
    },
    {
      label: "Median score",
      value: fixed(values.length > 0 ? median(values) : null),
      detail: provisional > 0 ? "out of 100, with provisional scores" : "out of 100",
    },
    {
      label: "Known without the docs",
      value: percent(known / tasks, 0),
      detail: `of ${count(tasks, "task")} asked closed-book`,
    },
    {
      label: "Invalid runs",
      value: sumBy(scores, (api) => api.invalidRuns),
      detail: "counted, never scored",
    },
  );
}

function scoreTable(scored: IndexEntry[], lead: Column<IndexEntry>[], bySurface: boolean): Cells {
  const any = (test: (entry: IndexEntry) => boolean, ...columns: Column<IndexEntry>[]): Column<IndexEntry>[] =>
    scored.some(test) ? columns : [];
  const hasParts = scored.some(({ discovery, completeness }) => discovery !== null || completeness !== null);
  return apiTable(
    scored,
    [
      ...lead,
      { key: "score", label: "Score", format: ({ score }) => shownScore(score) },
      { key: "low", label: "95% interval", format: scoreRange },
      ...any(({ discovery }) => discovery !== null, { key: "discovery", label: "Discovery", digits: 0 }),
      hasParts ? { key: "comprehension", label: "Comprehension", digits: 1 } : RAW,
      ...any(({ completeness }) => completeness !== null, { key: "completeness", label: "Completeness", digits: 0 }),
      ...any(({ readingCost }) => readingCost !== null, {
        key: "readingCost",
        label: "Reading cost",
        format: (row) => row.readingCost?.toLocaleString("en-US") ?? NONE,
      }),
      FAME,
      ...(hasParts ? [] : [LIFT]),
      ...any(({ floor }) => floor !== "indeterminate", FLOOR),
    ],
    bySurface,
  );
}

function provisionalCells(surface: Surface, provisional: IndexEntry[], bySurface: boolean): Cells {
  const reasons = PROVISIONAL_REASONS.filter((reason) => provisional.some((api) => api.provisional.includes(reason)));
  const numbers = (api: IndexEntry): string => api.provisional.map((reason) => reasons.indexOf(reason) + 1).join(", ");
  return [
    md`### Provisional scores

    These may not be what the docs deserve, so they get no letter and stand apart.`,
    facts(
      reasons.map((reason, at) => [`Reason ${at + 1}`, `${PROVISIONAL[reason].why} ${nextStepOn(reason, surface)}`]),
    ),
    scoreTable(
      provisional,
      [API, { key: "provisional", label: "Reasons", format: (row) => [numbers(row), overturnedBadge(row)] }],
      bySurface,
    ),
  ];
}

/** The ranking of one surface. */
function rankingCells(surface: Surface, scored: IndexEntry[], bySurface: boolean): Cells {
  const firm = scored.filter(({ provisional }) => provisional.length === 0);
  return [
    bySurface ? md`## ${surfaceHeading(surface)}` : md`## Ranking`,
    firm.length > 0 && scoreTable(firm, [{ key: "rank", label: "#" }, API, GRADE], bySurface),
    firm.length < scored.length &&
      provisionalCells(
        surface,
        scored.filter(({ provisional }) => provisional.length > 0),
        bySurface,
      ),
  ];
}

function legendCells(scored: IndexEntry[]): Cells {
  const docs = scored.filter((entry) => surfaceOfEntry(entry) === "docs").length;
  const hasNeeds = scored.some(({ completeness }) => completeness !== null);
  const fetched = scored.filter((api) => api.discovery !== null).length;
  const parts =
    fetched > 0 || hasNeeds
      ? md`*Comprehension* is the weighted share of those that the model passed with the docs.`
      : md`*Raw* counts every task. *Lift* is the share of a model's closed-book misses that the docs make up for.`;
  return [
    md`A score counts only the tasks that no model passed without the docs. ${parts}
    ${hasNeeds && md`*Completeness* is the share of a newcomer's needs that the docs meet, and scales comprehension.`}
    ${fetched > 0 && md`*Discovery* is for the files that lead an agent to the docs, such as llms.txt.`}
    *Fame* is the share of tasks that models already knew.
    ${scored.some(({ twins }) => twins > 0) && "Those are asked again as masked twins, on docs whose names carry a tag."}
    ${scored.some(({ readingCost }) => readingCost !== null) && md`*Reading cost* is the characters that a browsing reader read to pass a task, and is no part of the score.`}
    ${docs < scored.length && "MCP servers and command-line tools have no discovery, and their own tasks and needs, so each surface is ranked apart."}
    ${fetched < docs && `Where no docs were fetched there is no discovery, and the score is comprehension alone${hasNeeds ? ", scaled by any completeness" : ""}.`}

    Ranks whose intervals overlap could swap on other tasks. Every other measure is in each API's profile and in the
    downloads: [CSV](api/index.csv), [JSON](api/index.json), [Parquet](api/index.parquet).`,
  ];
}

function highlightCells({ highlights: { fix, delta, audit }, audits }: Site): Cells {
  const cell = (each: Highlight | undefined): Cells =>
    each && note(md`${each.label}\n\n**${each.headline}**\n\n${each.text}`, "neutral");
  // An audit that failed comes first, and in full.
  const columns =
    failedAudits(audits).length > 0 ? [failureCells(audits), [fix, delta].map(cell)] : [fix, delta, audit].map(cell);
  return flattenCells(columns).length > 0 && sideBySide(...columns);
}

function unscoredCells(unscored: IndexEntry[], bySurface: boolean): Cells {
  return [
    md`## APIs without a score`,
    apiTable(
      unscored,
      [
        API,
        ...(bySurface ? [SURFACE] : []),
        GRADE,
        { key: "status", label: "Status" },
        { key: "reason", label: "Why" },
        ...(unscored.some(({ tasks }) => tasks > 0) ? [RAW, FAME] : []),
      ],
      bySurface,
    ),
  ];
}

function spreadChart(scored: IndexEntry[]): Cells {
  const values = Array.from({ length: 20 }, (_, bin) => ({
    from: 5 * bin,
    to: 5 * bin + 5,
    APIs: scored.filter(({ score }) => Math.min(19, Math.floor((score ?? 0) / 5)) === bin).length,
  }));
  const scores = scored.flatMap(({ score }) => score ?? []);
  const [best, worst] = [Math.max(...scores), Math.min(...scores)];
  return chart(
    {
      width: 520,
      height: 110,
      data: { values },
      mark: "bar",
      encoding: {
        x: { field: "from", type: "quantitative", bin: { binned: true, step: 10 }, title: "Score" },
        x2: { field: "to" },
        y: { field: "APIs", type: "quantitative", axis: { tickCount: 3, tickMinStep: 1, format: "d" } },
      },
    },
    {
      caption: "How the scores are spread",
      alt: `A histogram of scores, which run from ${fixed(worst)} to ${fixed(best)}.`,
    },
  );
}

/** The front page. `findings` are the conclusions of studies and audits, which a long ranking must not bury. */
export function indexPage(site: Site, findings: Cells): NotebookPage {
  const { title, entries: scores } = site;
  const scored = scores.filter(({ status }) => status === "scored");
  const unscored = scores.filter(({ status }) => status !== "scored");
  const bySurface = scores.some((entry) => surfaceOfEntry(entry) !== "docs");
  // Figures and the spread are of the first surface, since scores of two do not compare.
  const [[surface, first] = ["docs" as const, []], another] = groupBy(scores, surfaceOfEntry);
  const firstScored = first.filter(({ status }) => status === "scored");
  const summary = [another && md`## ${surfaceHeading(surface)} in figures`, keyFigures(first, firstScored)];
  const long = firstScored.length > LONG_RANKING;
  return {
    title,
    lead: "How far each API's documentation lets a model use that API, once what models already knew is set aside.",
    cells: [
      scores.length === 0 && note(md`There are no results yet. Add some with \`doclift import\` or \`doclift scan\`.`),
      highlightCells(site),
      long && [summary, spreadChart(firstScored), findings],
      [...groupBy(scored, surfaceOfEntry)].map(([each, own]) => rankingCells(each, own, bySurface)),
      scored.length > 0 && [another && md`## Reading the scores`, legendCells(scored)],
      !long && scores.length > 0 && summary,
      unscored.length > 0 && unscoredCells(unscored, bySurface),
      scores.some(({ audited }) => audited?.startsWith("overturned")) &&
        md`An *overturned* grade would differ without the failures that an audit ruled not to be the docs' fault; its profile has the rulings.
        ${scores.some(({ audited }) => audited === "overturned-earlier") && md`*Overturned earlier*: the same grade was, before a rescan or regrade.`}`,
      !long && findings,
    ],
  };
}
