import { statSync } from "node:fs";
import { extname } from "node:path";
import { type Command, Option } from "commander";
import type { Delta, DeltaFormat, Surface } from "../../src/index.js";
import {
  compareHistory,
  compareScans,
  compareScorecards,
  isWorkspace,
  readScorecards,
  renderDelta,
  requireNoRegression,
  saveScorecards,
} from "../../src/lazy.js";
import { checkOutput, writeFileAtomic } from "../../src/print/files.js";
import { count } from "../../src/print/text.js";
import type { Context } from "../cli/context.js";
import { examples, surfaceOption, wholeNumber } from "../cli/options.js";
import { printable } from "../cli/terminal.js";

const FORMATS = ["text", "markdown", "html", "json"] satisfies DeltaFormat[];
const BY_EXTENSION: Record<string, DeltaFormat> = {
  ".md": "markdown",
  ".html": "html",
  ".htm": "html",
  ".json": "json",
};

/** How a delta starts as text, Markdown or HTML, and the list that its JSON always has. */
const DELTA = {
  what: "a delta",
  pattern: /^(# |<!doctype html>.*?<title>)?Delta( scorecard|: )|^\{\s.*\n {2}"regressions": \[/s,
};

interface Options {
  format?: DeltaFormat;
  out?: string;
  failOnRegression?: boolean;
  save?: boolean;
  project?: string;
  from?: number;
  to?: number;
  model?: string;
  api?: string;
  surface?: Surface;
}

const isFile = (name: string): boolean => statSync(name, { throwIfNoEntry: false })?.isDirectory() === false;

async function show(context: Context, delta: Delta, { format, out, failOnRegression }: Options): Promise<void> {
  if (out !== undefined)
    writeFileAtomic(out, `${await renderDelta(delta, format ?? BY_EXTENSION[extname(out).toLowerCase()])}\n`);
  const printed = context.json ? "" : await renderDelta(delta, out === undefined ? format : "text");
  context.print(delta, () => (out === undefined ? printed : `${printed}\n\nWrote ${out}.`));
  if (failOnRegression) await requireNoRegression(delta);
}

async function run(context: Context, names: string[], options: Options): Promise<void> {
  const [first, second] = names as [string, string?];
  if (options.out !== undefined) checkOutput("--out", options.out, { inputs: names, only: DELTA });
  if (names.some(isFile) || names.length > 2 || options.save || !isWorkspace(context.folder)) {
    const series = await readScorecards(names, options.project);
    const kept = options.save ? await saveScorecards(context.workspace(), series) : undefined;
    const told =
      kept && `Saved ${count(kept.saved, "new card")} of ${kept.project}; "doclift report" shows the history.`;
    const isOnlyCard = names.length === 1 && series.cards.length === 1;
    if (kept && isOnlyCard) return context.print(kept, () => told as string);
    if (told) context.io.stderr.write(`${printable(told)}\n`);
    return show(context, await compareScorecards(series, options), options);
  }
  const workspace = context.workspace();
  const delta = await (second === undefined
    ? compareHistory(workspace, first, { ...options, progress: context.progress })
    : compareScans(workspace, first, second, options));
  return show(context, delta, options);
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
    .addOption(surfaceOption())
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
