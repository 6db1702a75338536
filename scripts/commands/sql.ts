import type { Command } from "commander";
import type { Selection } from "../../src/index.js";
import { queryWorkspace } from "../../src/lazy.js";
import { asCsv, asTable } from "../../src/print/rows.js";
import type { Context } from "../cli/context.js";
import { examples, withSelection } from "../cli/options.js";

export function define(command: Command, context: Context): void {
  withSelection(command, "every")
    .argument("<query>", "SQL over the views; SHOW TABLES lists them, and scores and standings are computed on demand")
    .option("--csv", "print CSV")
    .addHelpText("after", examples('doclift sql "SELECT model, condition, outcome, count(*) FROM cells GROUP BY ALL"'))
    .action(async (query: string, options: Selection & { csv?: boolean }) => {
      const { columns, rows } = await queryWorkspace(context.workspace(), query, options);
      context.print({ columns, rows }, () => (options.csv ? asCsv(columns, rows) : asTable(columns, rows)));
    });
}
