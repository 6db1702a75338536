// In a shared workspace only the clone that began a scan adds to it, so that no two people change one file.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { heldBy, planQuiz, type Quiz } from "../quiz/plan.js";
import { readCells, SCAN_FILE, scanPath } from "../records/artifacts.js";
import { type Cell, cellSchema } from "../records/cell.js";
import { isShared } from "../records/git.js";
import { slug } from "../records/ids.js";
import { writeLines } from "../records/lines.js";
import { writeRecord } from "../records/record-file.js";
import { scanSchema } from "../records/scan.js";
import { standingTaskSet } from "../records/task-store.js";
import { cachePath, type Workspace } from "../records/workspace.js";
import { temporarySibling, writeFileAtomic } from "../util/files.js";
import { rename } from "../util/rename.js";
import type { ApiScan } from "./history.js";

const claimPath = (workspace: Workspace, scan: string): string => cachePath(workspace, "begun", slug(scan));

/** The cells that stand in `shared`, as the scan `id` holds them. */
function carriedCells(workspace: Workspace, shared: ApiScan, id: string): Cell[] {
  return [...readCells(workspace, shared.id).values()].map(({ trace, ...cell }) => ({
    ...cell,
    scan: id,
    ...(trace && { trace: { ...trace, reusedFrom: trace.reusedFrom ?? shared.id } }),
  }));
}

/** Stores a new scan as this clone's, whole or not at all. A sequel starts with the cells of the `shared` scan. */
export function beginScan(workspace: Workspace, scan: ApiScan, shared?: ApiScan): void {
  writeFileAtomic(claimPath(workspace, scan.id), workspace.root);
  const folder = scanPath(workspace, scan.id);
  const draft = shared ? temporarySibling(folder) : folder;
  writeRecord(join(draft, SCAN_FILE), scanSchema, scan);
  if (!shared) return;
  writeLines(join(draft, "cells.jsonl"), cellSchema, carriedCells(workspace, shared, scan.id));
  rename(draft, folder);
}

/** Whether the quiz would add to a scan that another clone may be adding to. */
export function addsToSharedScan(workspace: Workspace, quiz: Quiz): boolean {
  const { scan } = quiz;
  const claim = claimPath(workspace, scan.id);
  if (scan.noDocs || !isShared(workspace.root)) return false;
  if (existsSync(claim) && readFileSync(claim, "utf8") === workspace.root) return false;
  const held = heldBy(workspace, quiz, new Set());
  const { jobs, reused } = planQuiz(quiz, held);
  return jobs.length + reused.length > 0;
}

/** The record of a scan that goes on from `shared`, with the keys that stand there. */
export function sequelOf(workspace: Workspace, shared: ApiScan, { id, createdAt }: ApiScan): ApiScan {
  return { ...shared, id, createdAt, taskSet: standingTaskSet(workspace, shared)?.id };
}
