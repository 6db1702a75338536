import type { Command } from "commander";
import type { Selection } from "../../src/index.js";
import { rankApis } from "../../src/lazy.js";
import { indexJson, indexText } from "../../src/print/index-table.js";
import type { Context } from "../cli/context.js";
import { examples, withSelection } from "../cli/options.js";

export function define(command: Command, context: Context): void {
  withSelection(command, "every")
    .option("--wide", "show more measures: raw score, eligible tasks, twins, lift, gain and harm")
    .addHelpText("after", examples("doclift scores", "doclift scores --model baseline --json"))
    .action(async ({ wide, ...selection }: Selection & { wide?: boolean }) => {
      const ranking = await rankApis(context.workspace(), selection);
      context.print(indexJson(ranking), () => indexText(ranking, { wide }));
    });
}
