import { badge, type Cells, code, details, type Inline, list, md, note, type Page } from "../notebook/cells.js";
import { table } from "../notebook/table.js";
import { pText } from "../pipeline/delta/gate.js";
import { comparePairs } from "../pipeline/delta/scans.js";
import type { TrendPoint } from "../pipeline/delta/trend.js";
import type {
  Cause,
  CoverageChange,
  Edit,
  Flip,
  Pairing,
  ScanDelta,
  ScanSummary,
  ScansDelta,
  Split,
} from "../pipeline/delta/types.js";
import { distinct } from "../records/collections.js";
import { listSome } from "../records/errors.js";
import { count, fixed, NONE } from "../records/text.js";
import type { Measurement } from "../score/load.js";
import { signed } from "../scorecard/wording.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { beforeAfterChart, trendChart } from "./delta-charts.js";

/** The most tasks of one API, and APIs of one delta, that are shown in full. JSON has them all. */
const MOST_TASKS = 25;
const MOST_CHARTED = 60;

const PARTS: Record<keyof Split, string> = {
  docs: "Docs: the text",
  discovery: "Docs: discovery signals",
  mixed: "Docs and the model or instrument, inseparably",
  model: "Model",
  instrument: "Instrument",
  eligibleSet: "Eligible set: tasks that only one scan counts",
  noise: "Noise: the same prompt, another answer",
  unexplained: "Unexplained: the docs shown were not recorded",
};
const BECAUSE: Record<Cause, string> = {
  docs: "The docs changed.",
  mixed: "The docs changed, and so did the model or the instrument.",
  model: "The model changed.",
  instrument: "The instrument changed: the grader, the question or the choice of passages.",
  noise: "The model saw the same prompt and answered differently.",
  unexplained: "The results do not record the docs shown.",
};

function noiseText({ compared, fixed: mended, broken, p, exceedsNoise }: Pairing): string {
  if (p === null) return "No task is eligible and validly answered in both scans, so none can be compared.";
  const counts = `Of ${count(compared, "task")} eligible in both scans, ${mended} ${mended === 1 ? "was" : "were"} fixed and ${broken} broke.`;
  if (mended + broken === 0) return counts;
  const few = mended + broken < 6 ? " It takes six changed tasks to tell." : "";
  return `${counts} That ${exceedsNoise ? "exceeds" : "does not exceed"} noise (McNemar's exact test, ${pText(p)}).${few}`;
}

function verdictCells({ regressions, undecided }: Pick<ScanDelta, "regressions" | "undecided">): Cells {
  const some = (texts: string[]): Inline[] =>
    texts.length > 12 ? [...texts.slice(0, 11), `And ${texts.length - 11} more.`] : texts;
  return [
    some(regressions).map((text) => note(md`**Regression:** ${text}`, "bad")),
    some(undecided).map((text) => note(md`**Undecided:** ${text}`)),
  ];
}

function overviewTable({ before, after }: ScanDelta): Cells {
  const number = (Measure: string, key: "score" | "discovery" | "comprehension" | "eligible", digits = 1) => {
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
    word("Grade", ({ grade }) => grade),
    number("Score", "score"),
    ...(fetched ? [number("Discovery", "discovery"), number("Comprehension", "comprehension")] : []),
    number("Eligible tasks", "eligible", 0),
    word("Capability floor", ({ floor }) => floor),
  ];
  return table(rows, { download: false });
}

function splitTable({ split }: ScanDelta): Cells {
  const rows = Object.entries(PARTS).flatMap(([part, label]) => {
    const points = split?.[part as keyof Split];
    return points ? { label, points } : [];
  });
  const columns = [
    { key: "label", label: "Source of the change" },
    { key: "points", label: "Points", format: (row: { points: number }) => signed(row.points, 1) },
  ] as const;
  return rows.length > 0 && table(rows, { columns, download: false });
}

function editCells(edit: Edit | null): Cells {
  if (!edit) return [];
  const marked = (mark: string, text: string): string[] =>
    text.split("\n").flatMap((line) => (line.trim() ? `${mark} ${line}` : []));
  const what = edit.cited ? "Edit to the cited passage" : "Likeliest edit among the passages shown";
  const label = `${what}${edit.url ? `, ${edit.url}, line ${edit.line} of its text` : ""}`;
  const diff = [...marked("-", edit.removed), ...marked("+", edit.added)].join("\n");
  return [md`${label}:`, code(diff, { language: "diff" })];
}

function flipCells({ task, change, cause, before, after, edit }: Flip): Cells {
  const runs =
    before.runs + after.runs > 2
      ? ` It passed ${before.passed} of ${count(before.runs, "run")}, and now ${after.passed} of ${after.runs}.`
      : "";
  const shifted = cause === "docs" && !edit ? " Edits elsewhere led to other passages being shown." : "";
  return [
    md`${badge(change, change === "fixed" ? "good" : "bad")} **${task}**: ${BECAUSE[cause]}${shifted}${runs}`,
    before.answer !== null &&
      after.answer !== null &&
      list([`Answer before: ${before.answer}`, `Answer after: ${after.answer}`]),
    editCells(edit),
  ];
}

function coverageCells({ task, change, cause, detail, edit }: CoverageChange): Cells {
  const tone = cause !== "docs" ? "neutral" : change === "gained" ? "good" : "bad";
  const why = { docs: "", fetch: "", instrument: " The instrument changed.", selection: " Other tasks were chosen." }[
    cause
  ];
  return [md`${badge(change, tone)} **${task}**: ${detail}${why}`, editCells(edit)];
}

function changeCells(delta: ScanDelta): Cells {
  const { tasks, coverage, signals, instrument, models, eligibleSet } = delta;
  const changes = [...tasks.map(flipCells), ...coverage.map(coverageCells)];
  const others = (ids: string[]): string[] => ids.filter((id) => !coverage.some(({ task }) => task === id));
  const [entered, left] = [others(eligibleSet.entered), others(eligibleSet.left)];
  const quizzed = delta.before.tasks > 0 && delta.after.tasks > 0;
  const besides = [
    ...instrument,
    ...models,
    ...(quizzed && entered.length > 0 ? [`Newly eligible: ${listSome(entered)}`] : []),
    ...(quizzed && left.length > 0 ? [`No longer eligible: ${listSome(left)}`] : []),
  ];
  const rows = signals.map(({ signal, before, after, evidence }) => ({
    Signal: signal,
    Before: before,
    After: after,
    Evidence: evidence,
  }));
  return [
    splitTable(delta),
    md`${noiseText(delta)}`,
    changes.slice(0, MOST_TASKS),
    changes.length > MOST_TASKS && md`And ${count(changes.length - MOST_TASKS, "more task")}, which \`--json\` lists.`,
    rows.length > 0 && table(rows, { caption: "Discovery signals that changed", download: false }),
    besides.length > 0 && [md`Changed besides the docs:`, list(besides)],
  ];
}

function oneApiCells(delta: ScanDelta, charts: boolean): Cells {
  const parts = delta.after.discovery === null ? (["raw"] as const) : (["discovery", "comprehension"] as const);
  const moves = (["score", ...parts] as const).map((key) => ({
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
  const changed = apis.filter(({ tasks, change }) => tasks.length > 0 || change).slice(0, MOST_CHARTED);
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
): Page {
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
    title: `Delta: ${single ? first.api : count(delta.apis.length, "API")}`,
    lead: `From the scan ${first.before.scan} to ${first.after.scan}, with ${listSome(models) || "no model"} as the reference model.`,
    cells: [
      delta.notices.map((notice) => note(notice)),
      verdictCells(delta),
      single ? oneApiCells(first, charts) : manyApiCells(delta, charts),
      trend.length > 2 && [md`## History`, charts && trendChart(trend), table(history, { download: false })],
    ],
  };
}

/** For profiles: what changed between each pair of an API's scans, by API. The cells have no heading and no chart. */
export async function scanDeltaCells(
  snapshot: Snapshot,
  pairs: readonly { before: Measurement; after: Measurement }[],
  model: string | undefined,
): Promise<Map<string, Cells>> {
  if (pairs.length === 0) return new Map();
  const { apis } = await comparePairs(snapshot, pairs, model);
  return new Map(apis.map((delta) => [delta.api, [verdictCells(delta), changeCells(delta)]]));
}
