import type { Command } from "commander";
import { count } from "../../src/records/text.js";
import { refreshSnapshot } from "../../src/snapshot/refresh.js";
import type { Context } from "../cli/context.js";
import { examples } from "../cli/options.js";

export function define(command: Command, context: Context): void {
  command
    .option("--rebuild", "load every file again")
    .addHelpText("after", examples("doclift snapshot"))
    .action(async (options: { rebuild?: boolean }) => {
      const update = await refreshSnapshot(context.workspace(), options);
      const loaded = update.loaded === 0 ? "nothing new" : `${update.loaded} of ${count(update.files, "file")} loaded`;
      context.print(update, () => `${update.path} holds ${count(update.cells, "cell")} (${loaded}).`);
    });
}
