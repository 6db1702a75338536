import type { Command } from "commander";
import type { Surface } from "../../src/index.js";
import { buildTasks } from "../../src/lazy.js";
import { builtText } from "../../src/print/tasks.js";
import type { Context } from "../cli/context.js";
import { examples, repeated, surfaceOption } from "../cli/options.js";

interface Flags {
  surface?: Surface;
  truth?: string[];
  propose?: string;
  quotes?: boolean;
}

async function run(context: Context, api: string, { quotes, ...flags }: Flags): Promise<void> {
  const built = await buildTasks(context.workspace(), api, {
    ...flags,
    env: context.io.env,
    progress: context.progress,
  });
  const { taskSet, corpus, path, proposals, waiting } = built;
  context.print({ ...taskSet, corpus, path, proposals, waiting }, () => builtText(built, quotes));
}

export function define(command: Command, context: Context): void {
  command
    .argument("<api>", "an API whose docs were fetched")
    .addOption(surfaceOption())
    .option(
      "--truth <file>",
      "add a researcher's ground truth (JSON or YAML) and keep it for later scans; repeatable",
      repeated,
    )
    .option("--propose <spec>", "ask this model for the facts that the rules missed, with quotes")
    .option("--quotes", "show each question with its citation")
    .addHelpText(
      "after",
      examples(
        "doclift tasks Tidewheel --quotes",
        "doclift tasks Nettlemail --truth nettlemail.yaml",
        "doclift tasks Nettlemail --propose openai:MODEL@http://127.0.0.1:8080/v1",
      ),
    )
    .action((api: string, flags: Flags) => run(context, api, flags));
}
