import { statSync } from "node:fs";
import { extname } from "node:path";
import { type Command, Option } from "commander";
import { clearedByAudits } from "../../src/audit/conclusion/cleared.js";
import { deltaScans, historyOf } from "../../src/delta/scans/scans.js";
import { scanTrend } from "../../src/delta/scans/trend.js";
import { type CardSeries, compareSeries, readSeries, seriesOf } from "../../src/delta/scorecards/files.js";
import { formatDeltaScorecard } from "../../src/delta/scorecards/format.js";
import { findHistory, saveCards } from "../../src/import/scorecard/history.js";
import type { Page } from "../../src/notebook/cells.js";
import { pageMarkdown } from "../../src/notebook/render/markdown.js";
import { standaloneHtml } from "../../src/notebook/render/standalone.js";
import { cellsText } from "../../src/notebook/render/terminal.js";
import { checkOutput } from "../../src/records/output.js";
import { isWorkspace } from "../../src/records/workspace.js";
import { scanDeltaPage } from "../../src/report/pages/delta/scan.js";
import { scorecardDeltaPage } from "../../src/report/pages/delta/scorecard.js";
import { inScan, listMeasurements } from "../../src/score/load.js";
import { type Snapshot, withSnapshot } from "../../src/snapshot/snapshot.js";
import { distinct } from "../../src/util/collections.js";
import { CheckError, didYouMean, InputError } from "../../src/util/errors.js";
import { printableJson, writeFileAtomic } from "../../src/util/files.js";
import { count } from "../../src/util/text.js";
import type { Context } from "../cli/context.js";
import { examples, wholeNumber } from "../cli/options.js";
import { printable } from "../cli/terminal.js";

const FORMATS = ["text", "markdown", "html", "json"] as const;
type Format = (typeof FORMATS)[number];
const BY_EXTENSION: Record<string, Format> = { ".md": "markdown", ".html": "html", ".htm": "html", ".json": "json" };

/** How a delta starts as text, Markdown or HTML, and the list that its JSON always has. */
const DELTA = {
  what: "a delta",
  pattern: /^(# |<!doctype html>.*?<title>)?Delta( scorecard|: )|^\{\s.*\n {2}"regressions": \[/s,
};

interface Options {
  format?: Format;
  out?: string;
  failOnRegression?: boolean;
  save?: boolean;
  project?: string;
  from?: number;
  to?: number;
  model?: string;
  api?: string;
}

/** A delta of either kind, ready to be shown. */
interface Comparison {
  result: { regressions: string[]; undecided?: string[]; history: object[] };
  page(options: { charts: boolean }): Page;
  text(): string;
}

const isFile = (name: string): boolean => statSync(name, { throwIfNoEntry: false })?.isDirectory() === false;

function ofCards(series: CardSeries, options: Options): Comparison {
  const result = compareSeries(series, options);
  return { result, page: (own) => scorecardDeltaPage(result, own), text: () => formatDeltaScorecard(result) };
}

async function ofScans(snapshot: Snapshot, before: string, after: string, options: Options): Promise<Comparison> {
  const result = await deltaScans(snapshot, before, after, {
    ...options,
    isCleared: clearedByAudits(snapshot.workspace),
  });
  const [only, another] = result.apis;
  const history = only && !another ? historyOf(await listMeasurements(snapshot), only.api) : [];
  const inHistory = inScan(history, after).length > 0;
  const trend = inHistory ? await scanTrend(snapshot, history, only?.after.model ?? undefined) : [];
  const page = (own: { charts: boolean }): Page => scanDeltaPage(result, trend, own);
  function text(): string {
    const { title, lead, cells } = page({ charts: false });
    return `${title}\n${lead}\n\n${cellsText(cells)}`;
  }
  return { result: { ...result, history: trend }, page, text };
}

/** One name is an API, whose last two scans are compared, or a project whose cards were saved. */
async function ofName(snapshot: Snapshot, name: string, options: Options): Promise<Comparison> {
  const all = await listMeasurements(snapshot);
  const scans = historyOf(all, name).map(({ scan }) => scan.id);
  const saved = findHistory(snapshot.workspace, name);
  if (scans.length < 2 && saved) return ofCards(seriesOf(saved), options);
  if (scans.length === 0) {
    const hint = all.some(({ scan }) => scan.id === name)
      ? " That is a scan: name two."
      : didYouMean(name, distinct(all.map(({ api }) => api)));
    throw new InputError(`"${name}" is no file, no API with a scan and no project with saved cards.${hint}`);
  }
  if (scans.length === 1)
    throw new InputError(`${name} has only the scan "${scans[0]}". Scan it again once its docs have changed.`);
  const to = options.to ?? scans.length;
  const [before, after] = [scans[(options.from ?? to - 1) - 1], scans[to - 1]];
  if (!before || !after)
    throw new InputError(
      `${name} has ${count(scans.length, "scan")}. Give --from and --to two of them, counted from 1.`,
    );
  return ofScans(snapshot, before, after, { ...options, api: name });
}

async function save(context: Context, { project, cards }: CardSeries): Promise<{ project: string; saved: number }> {
  if (project === null) throw new InputError("The cards name no project to save them under. Give one with --project.");
  return { project, saved: await saveCards(context.workspace(), project, cards) };
}

async function render(comparison: Comparison, format: Format): Promise<string> {
  if (format === "html") return standaloneHtml(comparison.page({ charts: true }));
  if (format === "markdown") return pageMarkdown(comparison.page({ charts: false })).trimEnd();
  return format === "json" ? printableJson(comparison.result) : comparison.text();
}

async function show(
  context: Context,
  comparison: Comparison,
  { format, out, failOnRegression }: Options,
): Promise<void> {
  if (out !== undefined) {
    writeFileAtomic(out, `${await render(comparison, format ?? BY_EXTENSION[extname(out).toLowerCase()] ?? "text")}\n`);
  }
  const printed = context.json ? "" : await render(comparison, (out === undefined && format) || "text");
  context.print(comparison.result, () => (out === undefined ? printed : `${printed}\n\nWrote ${out}.`));
  const { regressions, undecided = [] } = comparison.result;
  if (!failOnRegression || regressions.length + undecided.length === 0) return;
  throw new CheckError(
    regressions.length > 0
      ? `Regression (1 of ${regressions.length}): ${regressions[0]}`
      : `A regression cannot be ruled out: ${undecided[0]}`,
  );
}

async function run(context: Context, names: string[], options: Options): Promise<void> {
  const [first, second] = names as [string, string?];
  if (options.out !== undefined) checkOutput("--out", options.out, { inputs: names, only: DELTA });
  if (names.some(isFile) || names.length > 2 || options.save || !isWorkspace(context.folder)) {
    const series = await readSeries(names, options.project);
    const kept = options.save ? await save(context, series) : undefined;
    const told =
      kept && `Saved ${count(kept.saved, "new card")} of ${kept.project}; "doclift report" shows the history.`;
    if (kept && names.length + series.cards.length === 2) return context.print(kept, () => told as string);
    if (told) context.io.stderr.write(`${printable(told)}\n`);
    return show(context, ofCards(series, options), options);
  }
  const comparison = await withSnapshot(context.workspace(), (snapshot) =>
    second === undefined ? ofName(snapshot, first, options) : ofScans(snapshot, first, second, options),
  );
  return show(context, comparison, options);
}

export function define(command: Command, context: Context): void {
  command
    .argument("<what...>", "scorecard files, oldest first; or two scans; or an API, for its last two scans")
    .addOption(
      new Option("--format <format>", "how to write the delta (default: text, or by the name given to --out)").choices(
        FORMATS,
      ),
    )
    .option("--out <file>", "write the delta to a file, such as delta.md or delta.html")
    .option("--fail-on-regression", "exit 1 on a regression, or where one cannot be ruled out")
    .option("--from <n>", "the earlier card or scan of a history, counted from 1", wholeNumber(1))
    .option("--to <n>", "the later one (default: the latest)", wholeNumber(1))
    .option("--save", "add the cards to the workspace's history, for SQL and the report")
    .option("--project <name>", "the cards' project, where they name none or it was renamed")
    .option("--model <name>", "the reference model (default: one that both scans asked)")
    .option("--api <name>", "compare only this API of two scans")
    .addHelpText(
      "after",
      examples(
        "doclift delta before.json after.json --fail-on-regression",
        "doclift delta docs/surface/scorecard.md --format markdown",
        "doclift delta acme --out delta.html",
      ),
    )
    .action((names: string[], options: Options) => run(context, names, options));
}
