// `chart` and `table` as notebooks get them. They fail at the call, so that the error has the notebook's line.
import { type ChartSpec, type NotebookCell, type Table, chart as uncheckedChart } from "./cells.js";
import { checkChartWords } from "./chart-words.js";
import { checkWord } from "./misspelling.js";
import { type TableOptions, table as uncheckedTable } from "./table.js";

/** The stack of the call that made each chart, for faults that only drawing finds. */
export const chartOrigins = new WeakMap<NotebookCell, string | undefined>();

/** A Vega-Lite chart with its data inline. `alt` says what it shows, for readers who cannot see it. */
export function chart(spec: ChartSpec, options: { alt: string; caption?: string }): NotebookCell {
  const cell = uncheckedChart(spec, options);
  checkChartWords(spec);
  chartOrigins.set(cell, new Error().stack);
  return cell;
}

/** A table of rows, which readers can sort and download. */
export function table<T extends object>(rows: readonly T[], options: TableOptions<T> = {}): Table {
  if (rows instanceof Promise) throw new TypeError("A table needs rows, and got a promise. Put await before it.");
  for (const column of rows.length > 0 ? (options.columns ?? []) : []) {
    const { key, format } = typeof column === "string" ? { key: column, format: undefined } : column;
    if (!format && !rows.some((row) => key in row)) checkWord("column", key, [...new Set(rows.flatMap(Object.keys))]);
  }
  return uncheckedTable(rows, options);
}
