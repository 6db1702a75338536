import type { Command } from "commander";
import type { RegradeResult } from "../../src/index.js";
import { regrade } from "../../src/lazy.js";
import { count, excerpt, textTable } from "../../src/print/text.js";
import type { Context } from "../cli/context.js";
import { examples } from "../cli/options.js";

function describe({ grader, graded, changed, changes }: RegradeResult, dryRun: boolean): string {
  if (graded === 0) return "There is nothing to regrade. Imported cells keep the verdicts that they came with.";
  const summary = `Grader ${grader} ${dryRun ? "would change" : "changed"} ${changed} of ${count(graded, "verdict")}.`;
  if (changed === 0) return summary;
  const rows = changes.map(({ scan, cell, before, outcome, reason }) => [
    scan,
    cell,
    before,
    outcome,
    excerpt(reason, 80),
  ]);
  const kept = dryRun ? "" : " The old ones stay, as first_outcome and regrades in SQL.";
  return `${textTable(["Scan", "Cell", "Before", "After", "Reason"], rows)}\n\n${summary}${kept}`;
}

export function define(command: Command, context: Context): void {
  command
    .option("--dry-run", "list what would change, and store nothing")
    .addHelpText("after", examples("doclift regrade --dry-run"))
    .action(async ({ dryRun = false }: { dryRun?: boolean }) => {
      const result = await regrade(context.workspace(), { dryRun, progress: context.progress });
      context.print(result, () => describe(result, dryRun));
    });
}
