import type { ModelConfig } from "../models/model.js";
import { readScan, SCAN_FILE, scanPath } from "../records/artifacts.js";
import { type Cell, cellSchema } from "../records/cell.js";
import { storePage } from "../records/corpus-store.js";
import { appendLines } from "../records/lines.js";
import { writeRecord } from "../records/record-file.js";
import { type Scan, type ScanModel, scanSchema } from "../records/scan.js";
import type { Workspace } from "../records/workspace.js";
import { InputError } from "../util/errors.js";
import { canonicalJson, compareText } from "../util/hash.js";
import type { Quiz } from "./plan.js";

function scanModel({ name, tier, docsBudget, passageBudget, parameters }: ModelConfig, { readings }: Quiz): ScanModel {
  const reading = readings?.get(name);
  return { name, tier, docsBudget, passageBudget, ...(reading && { reading }), ...(parameters && { parameters }) };
}

/** A model that the scan asked under other budgets or parameters. Its old and new answers must not share runs. */
export function changedModel(scan: Scan, models: readonly ModelConfig[]): string | undefined {
  const bearing = (model: ScanModel | ModelConfig): string =>
    canonicalJson([model.docsBudget, model.passageBudget, model.parameters]);
  return models.find((model) => {
    const before = scan.models?.find(({ name }) => name === model.name);
    return before?.docsBudget !== undefined && bearing(before) !== bearing(model);
  })?.name;
}

/** Stores the quiz's pages and its scan's record, or adds its models and replicates to the record that is there. */
export function recordQuiz(workspace: Workspace, quiz: Quiz): void {
  const stored = readScan(workspace, quiz.scan.id);
  const scan = stored ?? quiz.scan;
  const changed = changedModel(scan, quiz.models);
  if (changed) {
    throw new InputError(
      `The scan ${scan.id} asked ${changed} with other budgets or parameters. Restore them in doclift.json, or start a new scan.`,
    );
  }
  for (const { text } of quiz.docs) storePage(workspace, text);
  const asked = quiz.models.map((model) => scanModel(model, quiz));
  const models = new Map([...(scan.models ?? []), ...asked].map((model) => [model.name, model]));
  const record = {
    ...scan,
    models: [...models.values()].sort((a, b) => compareText(a.name, b.name)),
    replicates: Math.max(scan.replicates ?? 1, quiz.replicates),
  };
  if (canonicalJson(record) !== canonicalJson(stored)) {
    writeRecord(scanPath(workspace, scan.id, SCAN_FILE), scanSchema, record);
  }
}

/** Hold the scan's lock. Without `durable`, the cells survive a killed process but perhaps not a power cut. */
export function storeCells(workspace: Workspace, scan: string, cells: readonly Cell[], durable: boolean): void {
  appendLines(scanPath(workspace, scan, "cells.jsonl"), cellSchema, cells, { durable });
}
