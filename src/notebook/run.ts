import { toJson } from "../records/files.js";
import { type Progress, SILENT } from "../records/progress.js";
import type { Cohort } from "../score/cohort.js";
import { addScoreTables } from "../score/sql-tables.js";
import type { Row, Snapshot, SqlParameter } from "../snapshot/snapshot.js";
import { everyCell } from "./attachments.js";
import { type Cells, flattenCells, type NotebookCell } from "./cells.js";
import { drawChart } from "./chart.js";
import { MissingData, type Notebook, type NotebookContext, type ParameterValue } from "./notebook.js";
import { type ParameterValues, recordParameters, resolveParameters } from "./parameters.js";
import { dedent } from "./prose.js";
import { type TableOptions, table } from "./table.js";

export const DEFAULT_SEED = 1;

/** A notebook by name, loaded only when it is run. */
export interface Analysis {
  name: string;
  load(): Promise<Notebook>;
}

export interface StudyInputs {
  snapshot: Snapshot;
  cohort: Cohort;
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
  snapshot: string;
  seed: number;
  parameters: Record<string, ParameterValue | null>;
  cells: NotebookCell[];
  verdict: Verdict | undefined;
  result: object;
  summary: NotebookCell[];
}

function contextFor(inputs: StudyInputs, run: StudyRun, parameters: ParameterValues): NotebookContext {
  const { snapshot, cohort, progress = SILENT } = inputs;
  const answer = async (sql: string, values?: SqlParameter[]): ReturnType<Snapshot["table"]> => {
    await addScoreTables(snapshot, sql, async () => cohort);
    return snapshot.table(sql, values);
  };
  const show = (...cells: Cells[]): void => {
    run.cells.push(...flattenCells(cells));
  };
  return {
    snapshot,
    cohort,
    seed: run.seed,
    parameters: parameters as NotebookContext["parameters"],
    progress,
    show,
    query: async <T>(sql: string, values?: SqlParameter[]) => (await answer(sql, values)).rows as T[],
    async sql<T extends object>(sql: string, options: TableOptions<T> & { values?: SqlParameter[] } = {}) {
      const { columns, rows } = await answer(sql, options.values);
      const bound = (options.values ?? []).map((value, at) => `\n-- $${at + 1} = ${toJson(value)}`).join("");
      show({ ...table(rows, { columns, ...(options as TableOptions<Row>) }), sql: dedent(sql).trim() + bound });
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
  const values = resolveParameters(declared, inputs.parameters ?? {}, inputs.snapshot.workspace.root);
  run.parameters = recordParameters(declared, values);
  try {
    const findings = await notebook.run(contextFor(inputs, run, values));
    run.result = JSON.parse(toJson(findings?.result ?? {})) as object;
    run.summary = flattenCells(findings?.summary);
  } finally {
    await drawCharts(run.cells);
  }
  run.verdict = run.cells.findLast((cell) => cell.kind === "verdict");
}

/** Runs a notebook. It never throws: what went wrong is part of the run. */
export async function runStudy(analysis: Analysis, inputs: StudyInputs): Promise<StudyRun> {
  const run: StudyRun = {
    name: analysis.name,
    title: analysis.name,
    question: undefined,
    status: "done",
    snapshot: inputs.snapshot.hash(),
    seed: inputs.seed ?? DEFAULT_SEED,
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
    return { ...run, status: error instanceof MissingData ? "missing-data" : "failed", error };
  }
}
