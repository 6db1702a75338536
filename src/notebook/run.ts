import { sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Cohort } from "../score/cohort.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { messageOf } from "../util/errors.js";
import { toJson } from "../util/files.js";
import { type Progress, SILENT } from "../util/progress.js";
import { flattenCells, type NotebookCell } from "./cells.js";
import { chartOrigins } from "./checked-cells.js";
import { codeFolds, contextFor, type Output, settle } from "./context.js";
import { Misspelling } from "./misspelling.js";
import { MissingData, type Notebook, type NotebookContext, type ParameterValue } from "./notebook.js";
import { type ParameterValues, parseParameters, recordParameters } from "./parameters.js";
import { everyCell } from "./render/attachments.js";
import { drawChart } from "./render/chart.js";
import { lineOf, lineWithWord, type NotebookFile } from "./source.js";

/** A notebook by name, loaded only when it is run. */
export interface Analysis {
  name: string;
  source?: NotebookFile;
  /** It is the workspace's code, and not doclift's. */
  own?: boolean;
  load(): Promise<Notebook>;
  /** Runs it somewhere else, from where it cannot stop or hang the caller. */
  runApart?(inputs: StudyInputs): Promise<StudyRun>;
}

export interface StudyInputs {
  snapshot: Snapshot;
  cohort: Cohort;
  /** These two override the settings. */
  seed?: number | undefined;
  parameters?: ParameterValues | undefined;
  progress?: Progress | undefined;
  /** Told of each file that the run reads or looks for, beside the workspace's data. */
  onFile?: ((path: string) => void) | undefined;
  /** Ends a run that is apart. */
  signal?: AbortSignal | undefined;
  /** Rejects with an error that the notebook raised outside its own calls, as in a timer. */
  strayError?: Promise<never> | undefined;
}

type VerdictCell = Extract<NotebookCell, { kind: "verdict" }>;

/** One run of a notebook, as far as it got. */
export interface StudyRun {
  name: string;
  title: string;
  question: string | undefined;
  status: "done" | "missing-data" | "failed";
  error?: unknown;
  /** The error in words that can be published, and its line in the source. */
  problem?: { message: string; line: number | undefined };
  source: NotebookFile | undefined;
  snapshot: string;
  seed: number;
  parameters: Record<string, ParameterValue | null>;
  cells: NotebookCell[];
  verdict: VerdictCell | undefined;
  result: object;
  summary: NotebookCell[];
}

/** Cuts the page short at the first chart that cannot be drawn, so that the error stands in its place. */
async function drawCharts(cells: NotebookCell[]): Promise<void> {
  for (const [at, cell] of cells.entries()) {
    for (const inner of everyCell(cell).filter((each) => each.kind === "chart")) {
      await drawChart(inner).catch((error: Error) => {
        cells.length = at;
        throw Object.assign(error, { stack: `${error.stack}\n${chartOrigins.get(inner)}` });
      });
    }
  }
}

async function execute(analysis: Analysis, inputs: StudyInputs, run: StudyRun): Promise<void> {
  const unlessStray = <T>(work: T): Promise<Awaited<T>> => Promise.race([inputs.strayError ?? work, work]);
  const notebook = await unlessStray(analysis.load());
  const { title, question, parameters: declared = {} } = notebook;
  Object.assign(run, { title, question });
  const { root, settings } = inputs.snapshot.workspace;
  const defaults = Object.fromEntries(Object.entries(declared).map(([name, each]) => [name, each.default]));
  const values = {
    ...parseParameters(declared, { ...defaults, ...(settings.studies[analysis.name] || {}) }, root),
    ...parseParameters(declared, inputs.parameters ?? {}, "."),
  };
  const fold = codeFolds(notebook.showCode ? analysis.source : undefined);
  for (const [name, value] of Object.entries(values)) {
    if (declared[name]?.file && typeof value === "string") inputs.onFile?.(value);
  }
  run.parameters = recordParameters(declared, values);
  const { snapshot, cohort, progress = SILENT } = inputs;
  const given = { snapshot, cohort, progress, seed: run.seed, parameters: values as NotebookContext["parameters"] };
  const output: Output = { places: [], queries: [], closed: false };
  try {
    const findings = await unlessStray(notebook.run(contextFor(given, output, fold)));
    await unlessStray(settle(output));
    run.result = JSON.parse(toJson(findings?.result ?? {})) as object;
    run.summary = flattenCells(findings?.summary);
  } finally {
    output.closed = true;
    // DuckDB can crash the process if the snapshot is closed under a query.
    await settle(output);
    run.cells = output.places.flat();
    await drawCharts(run.cells);
  }
  run.verdict = run.cells.findLast((cell) => cell.kind === "verdict");
}

/** A published page must not depend on where the workspace lies, nor give it away. */
function withoutFolder(message: string, root: string): string {
  return message.replaceAll(`${pathToFileURL(root).href}/`, "").replaceAll(root + sep, "");
}

export function newRun({ name, source }: Analysis, { snapshot, seed }: StudyInputs): StudyRun {
  return {
    name,
    title: name,
    question: undefined,
    status: "done",
    source,
    snapshot: snapshot.hash(),
    seed: seed ?? snapshot.workspace.settings.seed,
    parameters: {},
    cells: [],
    verdict: undefined,
    result: {},
    summary: [],
  };
}

function stoppedRun(run: StudyRun, error: unknown, root: string): StudyRun {
  const { source } = run;
  let line = source && lineOf(error, source);
  if (source && line && error instanceof Misspelling) line = lineWithWord(source, line, error.word);
  const problem = { message: withoutFolder(messageOf(error), root), line };
  return { ...run, status: error instanceof MissingData ? "missing-data" : "failed", error, problem };
}

/** Runs a notebook. It never throws: what went wrong is part of the run. */
export async function runStudy(analysis: Analysis, inputs: StudyInputs): Promise<StudyRun> {
  const run = newRun(analysis, inputs);
  try {
    if (analysis.runApart) return await analysis.runApart(inputs);
    await execute(analysis, inputs, run);
    return run;
  } catch (error) {
    return stoppedRun(run, error, inputs.snapshot.workspace.root);
  }
}
