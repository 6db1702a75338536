import { rmSync } from "node:fs";
import type { Batches, Model, Reply } from "../models/model.js";
import { readCells } from "../records/artifacts.js";
import type { Cell } from "../records/cell.js";
import { FORMAT } from "../records/format.js";
import { cellId } from "../records/ids.js";
import type { Workspace } from "../records/workspace.js";
import { groupBy, sumBy } from "../util/collections.js";
import { InputError, ServiceError } from "../util/errors.js";
import { batchedCells, type OpenBatch, openBatchesOf, writeBatch } from "./batch-store.js";
import { makeCall, makeCell } from "./cell.js";
import type { Job, Quiz } from "./plan.js";
import type { PoolOptions } from "./pool.js";
import { promptRebuilder } from "./prompt.js";
import { storeCells } from "./store.js";
import { budgetStop, countCell, type QuizResult } from "./tally.js";

/** Fills batches in order. A cell's calls stay together. */
export function splitJobs<J extends Job>(jobs: readonly J[], batches: Batches, mostRequests = Infinity): J[][] {
  const parts: J[][] = [];
  let [requests, bytes] = [Infinity, Infinity];
  for (const job of jobs) {
    const size = sumBy(job.askings, ({ prompt }) => batches.sizeOf(prompt));
    requests += job.askings.length;
    bytes += size;
    if (
      parts.length > 0 &&
      requests <= Math.min(mostRequests, batches.limits.requests) &&
      bytes <= batches.limits.bytes
    ) {
      parts.at(-1)?.push(job);
    } else {
      parts.push([job]);
      [requests, bytes] = [job.askings.length, size];
    }
  }
  return parts;
}

async function submit(workspace: Workspace, jobs: Job[], batches: Batches): Promise<void> {
  const { scan, model } = jobs[0] as Job;
  const id = await batches.submit(jobs.flatMap(({ askings }) => askings.map(({ prompt }) => prompt)));
  const cells = jobs.map(({ task, condition, replicate, round, askings }) => {
    return { task: task.id, condition, replicate, round, calls: askings.map(({ record }) => record) };
  });
  const submittedAt = workspace.now().toISOString();
  writeBatch(workspace, scan, { format: FORMAT, id, model: model.name, submittedAt, cells });
}

/** Submits the jobs of the models that have a batch service, as far as the budget goes. */
export async function submitBatches(
  workspace: Workspace,
  jobs: readonly Job<Model>[],
  { budget, progress }: PoolOptions,
  result: QuizResult,
): Promise<void> {
  const beyond = jobs.findIndex((job) => budget?.reserve(job) === false);
  if (budget && beyond >= 0) result.stopped = budgetStop(budget);
  for (const [{ batches }, own] of groupBy(beyond < 0 ? jobs : jobs.slice(0, beyond), ({ model }) => model)) {
    for (const part of batches ? splitJobs(own, batches, workspace.settings.quiz.batchSize) : []) {
      await submit(workspace, part, batches as Batches);
      result.pending += part.length;
      result.batched += part.length;
      result.left -= part.length;
      progress?.step("Submitting", result.batched, result.batched + result.left);
    }
  }
}

/** The batch's graded cells; undefined while it is still running. */
async function cellsOf(workspace: Workspace, quiz: Quiz, batch: OpenBatch, model: Model): Promise<Cell[] | undefined> {
  const rebuild = promptRebuilder(workspace);
  const askings = batch.cells.map(({ calls }) => calls.map((record) => ({ record, prompt: rebuild(record) })));
  const prompts = askings.flat().map(({ prompt }) => prompt);
  const replies = await model.batches?.collect(batch.id, prompts).catch((error: unknown) => {
    throw error instanceof ServiceError
      ? new ServiceError(`${error.message} To give it up, delete ${batch.path}.`)
      : error;
  });
  if (!replies) return undefined;
  let next = 0;
  return batch.cells.map((slot, at) => {
    const task = [...quiz.tasks, ...(quiz.twins ?? [])].find(({ id }) => id === slot.task);
    if (!task) throw new InputError(`${batch.path} holds the task "${slot.task}", which the scan lacks. Delete it.`);
    const calls = (askings[at] ?? []).map((asking) => makeCall(asking, replies[next++] as Reply, model));
    return makeCell({ ...slot, scan: quiz.scan.id, api: quiz.scan.api, task, model }, { calls, batch: batch.id });
  });
}

/** Stores the answers of the quiz's batches that have ended. Returns the ids of the cells of all its batches. */
export async function collectBatches(
  workspace: Workspace,
  quiz: Quiz<Model>,
  { progress }: PoolOptions,
  result: QuizResult,
): Promise<Set<string>> {
  const open = openBatchesOf(workspace, quiz.scan.id);
  for (const batch of open) {
    const model = quiz.models.find(({ name }) => name === batch.model);
    if (!model)
      progress?.warn(`The batch ${batch.id} is collected only with its model. Give --model for ${batch.model}.`);
    const cells = model && (await cellsOf(workspace, quiz, batch, model));
    if (!model || !cells) {
      result.pending += batch.cells.length;
      result.batched += batch.cells.length;
      continue;
    }
    // A command that was killed after storing them has left the batch's file behind.
    const stored = readCells(workspace, quiz.scan.id);
    const isNew = (cell: Cell): boolean =>
      !stored.has(cellId(cell)) || (stored.get(cellId(cell))?.round ?? 1) < (cell.round ?? 1);
    const added = cells.filter(isNew);
    storeCells(workspace, quiz.scan.id, added, true);
    rmSync(batch.path);
    for (const cell of added) countCell(result, cell, model);
  }
  return batchedCells(quiz.scan.api, open);
}
