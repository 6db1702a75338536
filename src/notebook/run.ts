import { sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Cohort } from "../score/cohort.js";
import { addScoreTables } from "../score/sql-tables.js";
import type { Row, Snapshot, SqlParameter } from "../snapshot/snapshot.js";
import { messageOf } from "../util/errors.js";
import { toJson } from "../util/files.js";
import { type Progress, SILENT } from "../util/progress.js";
import { everyCell } from "./attachments.js";
import { type Cells, code, flattenCells, type NotebookCell } from "./cells.js";
import { drawChart } from "./chart.js";
import { MissingData, type Notebook, type NotebookContext, type ParameterValue } from "./notebook.js";
import { type ParameterValues, parseParameters, recordParameters } from "./parameters.js";
import { dedent } from "./prose.js";
import { codeReader, lineOf, type Source } from "./source.js";
import { type TableOptions, table } from "./table.js";

/** A notebook by name, loaded only when it is run. */
export interface Analysis {
  name: string;
  source?: Source;
  load(): Promise<Notebook>;
}

export interface StudyInputs {
  snapshot: Snapshot;
  cohort: Cohort;
  /** These two override the settings. */
  seed?: number | undefined;
  parameters?: ParameterValues | undefined;
  progress?: Progress | undefined;
}

export type Verdict = Extract<NotebookCell, { kind: "verdict" }>;

/** One run of a notebook, as far as it got. */
export interface StudyRun {
  name: string;
  title: string;
  question: string | undefined;
  status: "done" | "missing-data" | "failed";
  error?: unknown;
  /** The error in words that can be published, and its line in the source. */
  problem?: { message: string; line: number | undefined };
  source: Source | undefined;
  snapshot: string;
  seed: number;
  parameters: Record<string, ParameterValue | null>;
  cells: NotebookCell[];
  verdict: Verdict | undefined;
  result: object;
  summary: NotebookCell[];
}

/** What to put beneath the cells that the calling statement shows. */
function codeFolds(source: Source | undefined): () => Cells {
  if (!source) return () => undefined;
  const read = codeReader(source);
  return () => {
    const line = lineOf(new Error(), source);
    const text = line === undefined ? "" : read(line);
    return text !== "" && { kind: "details", quiet: true, summary: "Code", cells: [code(text, { language: "ts" })] };
  };
}

function contextFor(
  inputs: StudyInputs,
  run: StudyRun,
  parameters: ParameterValues,
  fold: () => Cells,
): NotebookContext {
  const { snapshot, cohort, progress = SILENT } = inputs;
  const answer = async (sql: string, values?: SqlParameter[]): ReturnType<Snapshot["table"]> => {
    const { stack } = new Error();
    await addScoreTables(snapshot, sql, async () => cohort);
    return snapshot.table(sql, values).catch((error: Error) => {
      // The error arose in the snapshot's queue, so its own stack does not lead back to the notebook.
      throw Object.assign(error, { stack: `${error.stack}\n${stack}` });
    });
  };
  const add = (...cells: Cells[]): void => {
    for (const cell of flattenCells(cells)) run.cells.push(cell);
  };
  return {
    snapshot,
    cohort,
    seed: run.seed,
    parameters: parameters as NotebookContext["parameters"],
    progress,
    show: (...cells) => add(cells, fold()),
    query: async <T>(sql: string, values?: SqlParameter[]) => (await answer(sql, values)).rows as T[],
    async sql<T extends object>(sql: string, options: TableOptions<T> & { values?: SqlParameter[] } = {}) {
      const source = fold();
      const { columns, rows } = await answer(sql, options.values);
      const bound = (options.values ?? []).map((value, at) => `\n-- $${at + 1} = ${toJson(value)}`).join("");
      add({ ...table(rows, { columns, ...(options as TableOptions<Row>) }), sql: dedent(sql).trim() + bound }, source);
      return rows as T[];
    },
  };
}

/** Cuts the page short at the first chart that cannot be drawn, so that the error stands in its place. */
async function drawCharts(cells: NotebookCell[]): Promise<void> {
  for (const [at, cell] of cells.entries()) {
    try {
      for (const inner of everyCell(cell)) if (inner.kind === "chart") await drawChart(inner);
    } catch (error) {
      cells.length = at;
      throw error;
    }
  }
}

async function execute(analysis: Analysis, inputs: StudyInputs, run: StudyRun): Promise<void> {
  const notebook = await analysis.load();
  const { title, question, parameters: declared = {} } = notebook;
  Object.assign(run, { title, question });
  const { root, settings } = inputs.snapshot.workspace;
  const defaults = Object.fromEntries(Object.entries(declared).map(([name, each]) => [name, each.default]));
  const values = {
    ...parseParameters(declared, { ...defaults, ...(settings.studies[analysis.name] || {}) }, root),
    ...parseParameters(declared, inputs.parameters ?? {}, "."),
  };
  const fold = codeFolds(notebook.showCode ? analysis.source : undefined);
  run.parameters = recordParameters(declared, values);
  try {
    const findings = await notebook.run(contextFor(inputs, run, values, fold));
    run.result = JSON.parse(toJson(findings?.result ?? {})) as object;
    run.summary = flattenCells(findings?.summary);
  } finally {
    await drawCharts(run.cells);
  }
  run.verdict = run.cells.findLast((cell) => cell.kind === "verdict");
}

/** A published page must not depend on where the workspace lies, nor give it away. */
function withoutFolder(message: string, root: string): string {
  return message.replaceAll(`${pathToFileURL(root).href}/`, "").replaceAll(root + sep, "");
}

/** Runs a notebook. It never throws: what went wrong is part of the run. */
export async function runStudy(analysis: Analysis, inputs: StudyInputs): Promise<StudyRun> {
  const run: StudyRun = {
    name: analysis.name,
    title: analysis.name,
    question: undefined,
    status: "done",
    source: analysis.source,
    snapshot: inputs.snapshot.hash(),
    seed: inputs.seed ?? inputs.snapshot.workspace.settings.seed,
    parameters: {},
    cells: [],
    verdict: undefined,
    result: {},
    summary: [],
  };
  try {
    await execute(analysis, inputs, run);
    return run;
  } catch (error) {
    const message = withoutFolder(messageOf(error), inputs.snapshot.workspace.root);
    const problem = { message, line: analysis.source && lineOf(error, analysis.source) };
    return { ...run, status: error instanceof MissingData ? "missing-data" : "failed", error, problem };
  }
}
