import type { Command } from "commander";
import type { ReportOptions } from "../../src/index.js";
import { buildReport } from "../../src/lazy.js";
import { reportJson, reportText } from "../../src/print/report.js";
import type { Context } from "../cli/context.js";
import { examples, wholeNumber, withSelection } from "../cli/options.js";

export function define(command: Command, context: Context): void {
  withSelection(command, "every")
    .option("--drafts", "publish audits that are not concluded too, marked as drafts")
    .option("--seed <n>", "the seed of the studies (default: the settings', else 1)", wholeNumber(0))
    .option("--site-url <url>", "where the site will be served, for its sitemap (default: the settings')")
    .addHelpText("after", examples("doclift report", "doclift report --model gorilla-rt --drafts"))
    .action(async (choices: ReportOptions) => {
      const report = await buildReport(context.workspace(), {
        ...choices,
        analyses: "all",
        progress: context.progress,
      });
      context.print(reportJson(report), () => reportText(report));
    });
}
