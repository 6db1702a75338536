import type { Command } from "commander";
import { waitingOf } from "../../src/models/model.js";
import { openModels } from "../../src/models/open.js";
import { type Probe, probeInstrument } from "../../src/pipeline/probe.js";
import { probeModel, type Reach } from "../../src/pipeline/probe-model.js";
import { waitingText } from "../../src/print/waiting.js";
import { BASELINE } from "../../src/records/ids.js";
import { makeStamp, type Stamp } from "../../src/records/scan.js";
import { settingsSchema } from "../../src/records/settings.js";
import { isWorkspace } from "../../src/records/workspace.js";
import { loadTaskSources } from "../../src/tasks/sources.js";
import { count, NONE, textTable } from "../../src/util/text.js";
import type { Context } from "../cli/context.js";
import { examples, repeated } from "../cli/options.js";

function probeText(probe: Probe, { doclift, instrument, environment }: Stamp, models: Reach[]): string {
  const rows = models.map(({ model, characters, inputTokens, start, end, passed, pending }) => [
    model === BASELINE ? `${model} (not a language model)` : model,
    String(characters),
    String(inputTokens ?? NONE),
    ...[start, end].map((found) => (found ? "read" : pending ? NONE : "missed")),
    pending ? "waiting" : passed ? "passed" : "failed",
  ]);
  return [
    `Digest: ${probe.digest}`,
    ...Object.entries(probe.stages).map(([stage, digest]) => `  ${stage.padEnd(10)}  ${digest.slice(0, 12)}`),
    `The fixed case gave ${count(probe.tasks, "task")} and ${count(probe.answers, "graded answer")}.`,
    `doclift ${doclift}, instrument ${instrument}, Node ${environment.node} on ${environment.platform} ${environment.arch}.`,
    ...(rows.length > 0 ? ["", textTable(["Model", "Characters", "Tokens", "Start", "End", "Result"], rows)] : []),
    ...models.flatMap(({ model, detail }) => (detail === null ? [] : `${model}: ${detail}`)),
  ].join("\n");
}

export function define(command: Command, context: Context): void {
  command
    .option("--model <spec>", "a model to send a full-size prompt to; repeatable (default: as for scan)", repeated)
    .option("--digest-only", "call no model")
    .addHelpText(
      "after",
      examples("doclift probe --digest-only", "doclift probe --model openai:llama@http://127.0.0.1:8080/v1"),
    )
    .action(async ({ model: specs = [], digestOnly }: { model?: string[]; digestOnly?: boolean }) => {
      const workspace = context.folder === "." && !isWorkspace(".") ? undefined : context.workspace();
      const settings = workspace?.settings ?? settingsSchema.parse({});
      const { progress, io } = context;
      const models = digestOnly
        ? []
        : await openModels(specs, settings, io.env, { warn: progress.warn, root: workspace?.root });
      const probe = await probeInstrument(workspace && (await loadTaskSources(workspace)).banks);
      const stamp = makeStamp("probe");
      const reaches: Reach[] = [];
      try {
        for (const model of models) {
          progress.step("Probing models", reaches.length, models.length);
          reaches.push(await probeModel(model));
        }
      } finally {
        // The digest stands even where a provider fails.
        const waiting = waitingOf(models);
        context.print({ ...probe, stamp, models: reaches, waiting }, () =>
          [probeText(probe, stamp, reaches), ...(waiting.length > 0 ? [waitingText(waiting)] : [])].join("\n\n"),
        );
      }
      if (reaches.some(({ passed, pending }) => !passed && !pending)) context.exitCode = 1;
    });
}
