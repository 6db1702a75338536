import { readScan, SCAN_FILE, scanPath } from "../../records/artifacts.js";
import { type Cell, cellSchema } from "../../records/cell.js";
import { FORMAT } from "../../records/format.js";
import { writeLines } from "../../records/lines.js";
import { writeRecord } from "../../records/record-file.js";
import { makeStamp, scanSchema } from "../../records/scan.js";
import type { Workspace } from "../../records/workspace.js";
import type { ApiResults, Run, TaskInfo } from "../../score/results.js";
import { seededRandom } from "../../stats/random.js";
import { InputError } from "../../util/errors.js";
import { sha256 } from "../../util/hash.js";
import { type SimulationOptions, simulateCohort } from "./worlds.js";

/** The attribute that holds the true ruling of each failed open-book cell. */
export const TRUE_RULING = "true_ruling";

export interface StoredSimulationOptions extends SimulationOptions {
  scan?: string;
  /** The share of right open-book answers that the simulated grader fails. */
  misgraded?: number;
}

export interface StoredSimulation {
  scan: string;
  apis: number;
  cells: number;
  /** Failed open-book cells, and how many of them are planted instrument errors. */
  failures: number;
  instrumentErrors: number;
}

interface Wording {
  question: string;
  reference: string;
  wrong: string;
  doc: string;
}

function wordingOf(api: string, task: TaskInfo): Wording {
  const number = 10 + (Number.parseInt(sha256(`${api} ${task.id}`).slice(0, 4), 16) % 90);
  const item = task.id.replace(/-.*/, "");
  if (task.kind === "request") {
    const [reference, wrong] = [`POST /v1/${item}/${number}`, `GET /${item}`];
    return { question: `Create a ${item} in ${api}.`, reference, wrong, doc: `To create a ${item}, ${reference}.` };
  }
  if (task.kind === "trap") {
    return {
      question: `Can ${api} export a ${item}?`,
      reference: "no",
      wrong: "yes",
      doc: `No ${item} can be exported.`,
    };
  }
  const question = `What is the ${item} limit of ${api}?`;
  return { question, reference: `${number}`, wrong: `${2 * number}`, doc: `The ${item} limit is ${number}.` };
}

function simulatedCell(results: ApiResults, run: Run, at: number, scan: string, misgraded: boolean): Cell {
  const task = results.tasks[at] as TaskInfo;
  const { question, reference, wrong, doc } = wordingOf(results.api, task);
  const { model, condition, replicate } = run;
  const key = { format: FORMAT, scan, api: results.api, task: task.id, model, condition, replicate } as const;
  const cell = { ...key, kind: task.kind, template: task.template, question, expected: reference };
  const right = run.outcomes[at] === "pass";
  if (condition === "closed")
    return { ...cell, outcome: right ? "pass" : "fail", answer: right ? reference : "unknown" };
  if (right && !misgraded) return { ...cell, outcome: "pass", answer: reference, doc };
  const failure = right
    ? { answer: `Going by the docs: ${reference}`, doc, attributes: { [TRUE_RULING]: "instrument-error" } }
    : { answer: wrong, doc: "This section is yet to be written.", attributes: { [TRUE_RULING]: "doc-failure" } };
  return { ...cell, outcome: "fail", ...failure };
}

/** Stores a simulated cohort as a scan of kind `simulation`, in place of an earlier simulation of that name. */
export function storeSimulation(workspace: Workspace, options: StoredSimulationOptions): StoredSimulation {
  const { scan = "simulation", misgraded = 0 } = options;
  const earlier = readScan(workspace, scan);
  if (earlier && earlier.kind !== "simulation") {
    throw new InputError(`The scan "${scan}" holds real results. Give the simulation another name.`);
  }
  const random = seededRandom(`${options.seed} grader`);
  const cohort = simulateCohort(options);
  const stored = { scan, apis: cohort.length, cells: 0, failures: 0, instrumentErrors: 0 };

  function* cells(): Generator<Cell> {
    for (const { results } of cohort) {
      for (const run of results.runs) {
        for (const at of results.tasks.keys()) {
          const cell = simulatedCell(results, run, at, scan, random() < misgraded);
          const ruling = cell.attributes?.[TRUE_RULING];
          stored.cells++;
          if (ruling) stored.failures++;
          if (ruling === "instrument-error") stored.instrumentErrors++;
          yield cell;
        }
      }
    }
  }

  const createdAt = workspace.now().toISOString();
  const record = { format: FORMAT, id: scan, kind: "simulation", createdAt, stamp: makeStamp("simulated") } as const;
  writeRecord(scanPath(workspace, scan, SCAN_FILE), scanSchema, record);
  writeLines(scanPath(workspace, scan, "cells.jsonl"), cellSchema, cells());
  return stored;
}
