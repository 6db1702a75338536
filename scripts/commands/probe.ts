import type { Command } from "commander";
import { isWorkspace, probeSetup } from "../../src/lazy.js";
import { probeText } from "../../src/print/probe.js";
import { waitingText } from "../../src/print/waiting.js";
import type { Context } from "../cli/context.js";
import { examples, repeated } from "../cli/options.js";

export function define(command: Command, context: Context): void {
  command
    .option("--model <spec>", "a model to send a full-size prompt to; repeatable (default: as for scan)", repeated)
    .option("--digest-only", "call no model")
    .addHelpText(
      "after",
      examples("doclift probe --digest-only", "doclift probe --model openai:llama@http://127.0.0.1:8080/v1"),
    )
    .action(async ({ model: models, digestOnly }: { model?: string[]; digestOnly?: boolean }) => {
      const workspace = context.folder === "." && !isWorkspace(".") ? undefined : context.workspace();
      const { progress, io } = context;
      const { error, ...probe } = await probeSetup(workspace, { models, digestOnly, env: io.env, progress });
      const { stamp, waiting } = probe;
      context.print(probe, () =>
        [probeText(probe, stamp, probe.models), ...(waiting.length > 0 ? [waitingText(waiting)] : [])].join("\n\n"),
      );
      if (error) throw error;
      if (probe.models.some(({ passed, pending }) => !passed && !pending)) context.exitCode = 1;
    });
}
