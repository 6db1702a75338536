import type { Command } from "commander";
import { type Selection, scoreCohort } from "../../src/score/cohort.js";
import { addScoreTables } from "../../src/score/sql-tables.js";
import { type Row, withSnapshot } from "../../src/snapshot/snapshot.js";
import { toCsv } from "../../src/util/csv.js";
import { count, excerpt, textTable } from "../../src/util/text.js";
import type { Context } from "../cli/context.js";
import { examples, withSelection } from "../cli/options.js";

const MOST_ROWS = 200;

function asText(value: unknown): string {
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

function asTable(columns: string[], rows: Row[]): string {
  const shown = rows.slice(0, MOST_ROWS).map((row) => columns.map((name) => excerpt(asText(row[name] ?? ""), 80)));
  const cut = rows.length > MOST_ROWS ? `; the first ${MOST_ROWS} are shown, and --csv or --json prints all` : "";
  return `${textTable(columns, shown)}\n(${count(rows.length, "row")}${cut})`;
}

export function define(command: Command, context: Context): void {
  withSelection(command)
    .argument("<query>", "SQL over the views; SHOW TABLES lists them, and scores and standings are computed on demand")
    .option("--csv", "print CSV")
    .addHelpText("after", examples('doclift sql "SELECT model, condition, outcome, count(*) FROM cells GROUP BY ALL"'))
    .action(async (query: string, options: Selection & { csv?: boolean }) => {
      const { columns, rows } = await withSnapshot(context.workspace(), async (snapshot) => {
        await addScoreTables(snapshot, query, () => scoreCohort(snapshot, options));
        return snapshot.table(query);
      });
      context.print({ columns, rows }, () =>
        options.csv ? toCsv(columns, rows).slice(0, -1) : asTable(columns, rows),
      );
    });
}
