import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { ModelConfig } from "../models/model.js";
import { scanPath } from "../records/artifacts.js";
import { FORMAT, formatSchema } from "../records/format.js";
import { cellId, slug } from "../records/ids.js";
import { readRecord, writeRecord } from "../records/record-file.js";
import type { Workspace } from "../records/workspace.js";
import { sumBy } from "../util/collections.js";
import { listFolder } from "../util/files.js";
import { batchesIn, type OpenBatch } from "./batch-store.js";
import { idOfSlot, type Job } from "./plan.js";

/** One model's cells that `--batch` took on, and for which the provider's queue had no room. */
const backlogSchema = z.object({
  format: formatSchema,
  /** The cap on queued tokens, where a refusal has shown it. */
  cap: z.int().min(1).optional(),
  cells: z.array(z.string()),
});
type Stored = z.output<typeof backlogSchema>;

/** With the round, so that a cell that comes back invalid is not submitted again unasked. */
const keyOf = (job: Job): string => `${idOfSlot(job)} ${job.round}`;
const pathIn = (batches: string, model: string): string => join(batches, "backlog", `${slug(model)}.json`);

function read(path: string): Stored {
  return existsSync(path) ? readRecord(path, backlogSchema) : { format: FORMAT, cells: [] };
}

/** The cells of a scan that wait for room in a batch queue. Hold the scan's lock. */
export class Backlog {
  readonly #workspace: Workspace;
  readonly #folder: string;
  readonly #models = new Map<string, { cap: number | undefined; cells: Set<string> }>();
  /** Held back by this command. */
  readonly #held = new Set<string>();

  constructor(workspace: Workspace, scan: string) {
    this.#workspace = workspace;
    this.#folder = scanPath(workspace, scan, "batches");
  }

  #of(model: string): { cap: number | undefined; cells: Set<string> } {
    const known = this.#models.get(model);
    if (known) return known;
    const { cap, cells } = read(pathIn(this.#folder, model));
    const own = { cap, cells: new Set(cells) };
    this.#models.set(model, own);
    return own;
  }

  #save(model: string): void {
    const { cap, cells } = this.#of(model);
    const path = pathIn(this.#folder, model);
    if (cells.size === 0) rmSync(path, { force: true });
    else writeRecord(path, backlogSchema, { format: FORMAT, ...(cap && { cap }), cells: [...cells] });
  }

  has(job: Job): boolean {
    return this.#of(job.model.name).cells.has(keyOf(job));
  }

  hold(model: string, jobs: readonly Job[]): void {
    for (const key of jobs.map(keyOf)) {
      this.#of(model).cells.add(key);
      this.#held.add(key);
    }
    this.#save(model);
  }

  /** Takes back a batch that the provider turned away whole. */
  takeBack(api: string, { model, cells }: OpenBatch, cap: number): void {
    const own = this.#of(model);
    if (cap < (own.cap ?? Infinity)) own.cap = cap;
    for (const cell of cells) own.cells.add(`${cellId({ ...cell, api, model })} ${cell.round}`);
    this.#save(model);
  }

  /** After a whole run: what it did not hold back is submitted or answered. */
  settle(models: readonly ModelConfig[]): void {
    for (const { name } of models) {
      const own = this.#of(name);
      own.cells = new Set([...own.cells].filter((key) => this.#held.has(key)));
      this.#save(name);
    }
  }

  /** A model's cap, and how much of it is taken. One queue serves all the scans of the workspace. */
  queueOf({ name, batchTokens = Infinity }: ModelConfig): { cap: number; queued: number } {
    const artifacts = join(this.#workspace.root, "artifacts");
    const folders = listFolder(artifacts)
      .map((scan) => join(artifacts, scan, "batches"))
      .filter((folder) => existsSync(folder));
    const cap = Math.min(batchTokens, ...folders.map((folder) => read(pathIn(folder, name)).cap ?? Infinity));
    const open = cap === Infinity ? [] : folders.flatMap(batchesIn).filter(({ model }) => model === name);
    return { cap, queued: sumBy(open, ({ tokens = 0 }) => tokens) };
  }
}
