import type { z } from "zod";

/** Column names and their DuckDB types. */
export type Columns = Record<string, string>;

/** A snapshot table and the workspace files that fill it. Every table also gets a `file` column. */
export type TableSource = {
  table: string;
  /** The name of a view that shows the table as it is. */
  view?: string;
  /** A pattern for each step of the path, from the workspace down. */
  path: (string | RegExp)[];
  columns: Columns;
} & (
  | {
      /** DuckDB loads these JSONL files itself; the schema names the line at fault when it cannot. */
      lines: z.ZodType;
      constraints: string;
    }
  | { rows(path: string): Record<string, unknown>[] }
);

export const ANY_NAME = /./;
