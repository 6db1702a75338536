import type { Probe } from "../pipeline/probe.js";
import type { Reach } from "../pipeline/probe-model.js";
import { BASELINE } from "../records/ids.js";
import type { Stamp } from "../records/scan.js";
import { count, NONE, textTable } from "../util/text.js";

export function probeText(probe: Probe, { doclift, instrument, environment }: Stamp, models: Reach[]): string {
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
