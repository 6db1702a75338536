import type { Command } from "commander";
import { indexJson, indexText } from "../../src/print/index-table.js";
import { auditMarks } from "../../src/report/pages/audit/marks.js";
import { type Selection, scoreSurfaces } from "../../src/score/cohort.js";
import { withSnapshot } from "../../src/snapshot/snapshot.js";
import type { Context } from "../cli/context.js";
import { examples, withSelection } from "../cli/options.js";

export function define(command: Command, context: Context): void {
  withSelection(command, "every")
    .option("--wide", "show more measures: raw score, eligible tasks, twins, lift, gain and harm")
    .addHelpText("after", examples("doclift scores", "doclift scores --model baseline --json"))
    .action(async ({ wide, ...selection }: Selection & { wide?: boolean }) => {
      await withSnapshot(context.workspace(), async (snapshot) => {
        const cohorts = await scoreSurfaces(snapshot, selection);
        context.print(await indexJson(snapshot, cohorts), () =>
          indexText(cohorts, (cohort) => auditMarks(snapshot.workspace, cohort), { wide }),
        );
      });
    });
}
