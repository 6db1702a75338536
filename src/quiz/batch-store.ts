import { join } from "node:path";
import { z } from "zod";
import { scanPath } from "../records/artifacts.js";
import { conditionSchema } from "../records/cell.js";
import { formatSchema } from "../records/format.js";
import { cellId, slug } from "../records/ids.js";
import { readRecord, writeRecord } from "../records/record-file.js";
import { callSchema } from "../records/trace.js";
import type { Workspace } from "../records/workspace.js";
import { listFolder } from "../util/files.js";

/** A batch that was submitted and is not yet collected. Its calls went in this order. */
const batchSchema = z.object({
  format: formatSchema,
  id: z.string().min(1),
  model: z.string(),
  submittedAt: z.iso.datetime(),
  /** Its input tokens, estimated high, and the cap on queued tokens that it was fitted to. */
  tokens: z.int().min(0).optional(),
  cap: z.int().min(1).optional(),
  cells: z.array(
    z.object({
      task: z.string(),
      condition: conditionSchema,
      replicate: z.int(),
      round: z.int(),
      calls: z.array(callSchema.pick({ system: true, question: true, docs: true, passages: true, citedShown: true })),
    }),
  ),
});
export type OpenBatch = z.output<typeof batchSchema> & { path: string };

export function batchesIn(folder: string): OpenBatch[] {
  return listFolder(folder)
    .filter((name) => name.endsWith(".json"))
    .map((name) => join(folder, name))
    .map((path) => ({ ...readRecord(path, batchSchema), path }));
}

export function openBatchesOf(workspace: Workspace, scan: string): OpenBatch[] {
  return batchesIn(scanPath(workspace, scan, "batches"));
}

export function batchedCells(api: string, batches: readonly OpenBatch[]): Set<string> {
  return new Set(batches.flatMap(({ model, cells }) => cells.map((cell) => cellId({ ...cell, api, model }))));
}

export function writeBatch(workspace: Workspace, scan: string, batch: z.input<typeof batchSchema>): void {
  writeRecord(scanPath(workspace, scan, "batches", `${slug(`${batch.model} ${batch.id}`)}.json`), batchSchema, batch);
}
