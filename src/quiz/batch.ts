import { rmSync } from "node:fs";
import { type Batches, failedReply, type Model, type QueueFull, type Reply } from "../models/model.js";
import { estimateTokens } from "../models/tokens.js";
import { readCells } from "../records/artifacts.js";
import type { Cell } from "../records/cell.js";
import { FORMAT } from "../records/format.js";
import { cellId } from "../records/ids.js";
import type { Workspace } from "../records/workspace.js";
import { groupBy, sumBy } from "../util/collections.js";
import { InputError, ServiceError } from "../util/errors.js";
import { count } from "../util/text.js";
import type { Backlog } from "./backlog.js";
import { batchedCells, type OpenBatch, openBatchesOf, writeBatch } from "./batch-store.js";
import { makeCall, makeCell } from "./cell.js";
import type { Job, Quiz } from "./plan.js";
import type { PoolOptions } from "./pool.js";
import { promptRebuilder } from "./prompt.js";
import { storeCells } from "./store.js";
import { budgetStop, charge, countCell, type QuizResult } from "./tally.js";

export type BatchOptions = PoolOptions & { backlog: Backlog };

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

const tokensOf = ({ askings }: Job): number => sumBy(askings, ({ prompt }) => estimateTokens(prompt, "most"));

async function submit(workspace: Workspace, jobs: Job[], batches: Batches, cap: number): Promise<void> {
  const { scan, model } = jobs[0] as Job;
  const id = await batches.submit(jobs.flatMap(({ askings }) => askings.map(({ prompt }) => prompt)));
  const cells = jobs.map(({ task, condition, replicate, round, askings }) => {
    return { task: task.id, condition, replicate, round, calls: askings.map(({ record }) => record) };
  });
  const submittedAt = workspace.now().toISOString();
  const size = { tokens: sumBy(jobs, tokensOf), ...(cap < Infinity && { cap }) };
  writeBatch(workspace, scan, { format: FORMAT, id, model: model.name, submittedAt, ...size, cells });
}

/** How many of the jobs fit. An empty queue takes one in any case, since the estimate is high. */
function roomFor(jobs: readonly Job[], { cap, queued }: { cap: number; queued: number }): number {
  let tokens = queued;
  const beyond = jobs.findIndex((job) => {
    tokens += tokensOf(job);
    return tokens > cap;
  });
  return beyond < 0 ? jobs.length : Math.max(beyond, queued === 0 ? 1 : 0);
}

/** Submits the jobs of the models that have a batch service, as far as the budget goes. What no queue has room for waits. */
export async function submitBatches(
  workspace: Workspace,
  jobs: readonly Job<Model>[],
  { budget, progress, backlog }: BatchOptions,
  result: QuizResult,
): Promise<void> {
  const beyond = jobs.findIndex((job) => budget?.reserve(job) === false);
  if (budget && beyond >= 0) result.stopped = budgetStop(budget);
  const takeOn = ({ length }: readonly Job[]): void => {
    result.pending += length;
    result.batched += length;
    result.left -= length;
  };
  for (const [model, own] of groupBy(beyond < 0 ? jobs : jobs.slice(0, beyond), (job) => job.model)) {
    const { name, batches } = model;
    if (!batches) continue;
    const queue = backlog.queueOf(model);
    const room = roomFor(own, queue);
    const held = own.slice(room);
    if (held.length > 0) {
      backlog.hold(name, held);
      takeOn(held);
      progress?.warn(
        `${name} may have ${queue.cap.toLocaleString("en-US")} tokens queued, so ${count(held.length, "cell waits", "cells wait")}. --collect submits more as the workspace's batches are collected.`,
      );
    }
    for (const part of splitJobs(own.slice(0, room), batches, workspace.settings.quiz.batchSize)) {
      await submit(workspace, part, batches, queue.cap);
      takeOn(part);
      progress?.step("Submitting", result.batched, result.batched + result.left);
    }
  }
}

/** The cap to fit the next batch to. One that was fitted to a cap and still refused shares its queue with other work. */
function nextCap({ cap, tokens = Infinity }: OpenBatch, full: QueueFull): number {
  return Math.ceil(Math.min(full.cap ?? tokens / 2, 0.75 * (cap ?? Infinity)));
}

/** The batch's graded cells; undefined while it is still running. */
async function cellsOf(
  workspace: Workspace,
  quiz: Quiz,
  batch: OpenBatch,
  model: Model,
): Promise<Cell[] | QueueFull | undefined> {
  const rebuild = promptRebuilder(workspace);
  const askings = batch.cells.map(({ calls }) => calls.map((record) => ({ record, prompt: rebuild(record) })));
  const prompts = askings.flat().map(({ prompt }) => prompt);
  const collected = await model.batches?.collect(batch.id, prompts).catch((error: unknown) => {
    throw error instanceof ServiceError
      ? new ServiceError(`${error.message} To give it up, delete ${batch.path}.`)
      : error;
  });
  if (!collected) return undefined;
  // One cell that is larger than the cap will never fit.
  const neverFits = ({ cap = Infinity }: QueueFull): boolean => batch.cells.length === 1 && (batch.tokens ?? 0) > cap;
  if (!Array.isArray(collected) && !neverFits(collected)) return collected;
  const replies = Array.isArray(collected)
    ? collected
    : prompts.map(
        (): Reply => ({ ...failedReply(`${collected.message} Ask it without --batch.`, 1), turnedDown: true }),
      );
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
  { progress, backlog }: BatchOptions,
  result: QuizResult,
): Promise<Set<string>> {
  const open = new Set(openBatchesOf(workspace, quiz.scan.id));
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
    if (!Array.isArray(cells)) {
      progress?.warn(`${model.name}: ${cells.message} To start within the cap, set the model's batchTokens.`);
      backlog.takeBack(quiz.scan.api, batch, nextCap(batch, cells));
      rmSync(batch.path);
      open.delete(batch);
      continue;
    }
    // A command that was killed after storing them has left the batch's file behind.
    const stored = readCells(workspace, quiz.scan.id);
    const isNew = (cell: Cell): boolean =>
      !stored.has(cellId(cell)) || (stored.get(cellId(cell))?.round ?? 1) < (cell.round ?? 1);
    const added = cells.filter(isNew);
    storeCells(workspace, quiz.scan.id, added, true);
    rmSync(batch.path);
    for (const cell of added) {
      charge(result, cell.trace?.calls ?? [], model);
      countCell(result, cell);
    }
  }
  return batchedCells(quiz.scan.api, [...open]);
}
