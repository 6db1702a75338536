import { setImmediate } from "node:timers/promises";
import { addScoreTables } from "../score/sql-tables.js";
import type { Row, SqlParameter } from "../snapshot/snapshot.js";
import { toJson } from "../util/files.js";
import { type Cells, code, flattenCells, type NotebookCell } from "./cells.js";
import { table } from "./checked-cells.js";
import type { NotebookContext } from "./notebook.js";
import { dedent } from "./prose.js";
import { codeReader, lineOf, type NotebookFile } from "./source.js";
import type { TableOptions } from "./table.js";

/** What to put beneath the cells that the calling statement shows. */
export function codeFolds(source: NotebookFile | undefined): () => Cells {
  if (!source) return () => undefined;
  const read = codeReader(source);
  return () => {
    const line = lineOf(new Error(), source);
    const text = line === undefined ? "" : read(line);
    return text !== "" && { kind: "details", quiet: true, summary: "Code", cells: [code(text, { language: "ts" })] };
  };
}

/** Without `await`, `rows.length` would be undefined, and a notebook would take that for no rows. */
function demandingAwait<T>(rows: Promise<T>): Promise<T> {
  return Object.defineProperty(rows, "length", {
    get() {
      throw new TypeError("These rows are still a promise. Put await before sql(...) or query(...).");
    },
  });
}

/** What a run has shown, with a place kept for each query's table, and the queries that it has started. */
export interface Output {
  places: NotebookCell[][];
  queries: Promise<unknown>[];
  /** The run is over, so a query that fails now has nobody to tell. */
  closed: boolean;
}

export function contextFor(
  given: Omit<NotebookContext, "show" | "query" | "sql">,
  output: Output,
  fold: () => Cells,
): NotebookContext {
  const { snapshot, cohort } = given;
  const { places, queries } = output;
  function ask<T>(
    sql: string,
    values: SqlParameter[] | undefined,
    use: (columns: string[], rows: Row[]) => T,
  ): Promise<T> {
    const { stack } = new Error();
    const answer = addScoreTables(snapshot, sql, async () => [cohort])
      .then(() => snapshot.table(sql, values))
      .then(({ columns, rows }) => use(columns, rows));
    queries.push(answer);
    return demandingAwait(
      answer.catch((error: Error) => {
        if (output.closed) return new Promise<never>(() => {});
        // The error arose in the snapshot's queue, so its own stack does not lead back to the notebook.
        throw Object.assign(error, { stack: `${error.stack}\n${stack}` });
      }),
    );
  }
  return {
    ...given,
    show: (...cells) => void places.push(flattenCells([cells, fold()])),
    query: <T>(sql: string, values?: SqlParameter[]) => ask(sql, values, (_, rows) => rows as T[]),
    sql<T extends object>(sql: string, options: TableOptions<T> & { values?: SqlParameter[] } = {}) {
      const [source, place] = [fold(), places.push([]) - 1];
      const bound = (options.values ?? []).map((value, at) => `\n-- $${at + 1} = ${toJson(value)}`).join("");
      return ask(sql, options.values, (columns, rows) => {
        const shown = table(rows, { columns, ...(options as TableOptions<Row>) });
        places[place] = flattenCells([{ ...shown, sql: dedent(sql).trim() + bound }, source]);
        return rows as T[];
      });
    },
  };
}

/** Waits for the queries that the notebook did not wait for, and for any rejection of theirs to be reported. */
export async function settle({ queries }: Output): Promise<void> {
  while (queries.length > 0) {
    await Promise.allSettled(queries.splice(0));
    await setImmediate();
  }
}
