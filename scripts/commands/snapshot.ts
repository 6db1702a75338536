import type { Command } from "commander";
import { exportParquet, refreshSnapshot } from "../../src/lazy.js";
import { count } from "../../src/print/text.js";
import type { Context } from "../cli/context.js";
import { examples } from "../cli/options.js";

export function define(command: Command, context: Context): void {
  command
    .option("--rebuild", "load every file again")
    .option("--parquet <dir>", "also export every view to this folder, one Parquet file each")
    .addHelpText("after", examples("doclift snapshot", "doclift snapshot --parquet tables"))
    .action(async (options: { rebuild?: boolean; parquet?: string }) => {
      const workspace = context.workspace();
      const update = await refreshSnapshot(workspace, options);
      const parquet = options.parquet === undefined ? [] : await exportParquet(workspace, options.parquet);
      const loaded = update.loaded === 0 ? "nothing new" : `${update.loaded} of ${count(update.files, "file")} loaded`;
      const lines = [
        `${update.path} holds ${count(update.cells, "cell")} (${loaded}).`,
        ...parquet.map((path) => `Wrote ${path}`),
      ];
      context.print({ ...update, parquet }, () => lines.join("\n"));
    });
}
