import { existsSync } from "node:fs";
import { join } from "node:path";
import { listFolder } from "../util/files.js";
import { compareText } from "../util/hash.js";
import { type Cell, cellSchema } from "./cell.js";
import { cellId, slug } from "./ids.js";
import { readLines } from "./lines.js";
import { readRecord } from "./record-file.js";
import { type Scan, scanSchema } from "./scan.js";
import type { Workspace } from "./workspace.js";

export const SCAN_FILE = "scan.json";
/** `cells.jsonl` for a quiz; `cells-HASH.jsonl` for each import into a scan. */
export const CELL_FILE = /^cells(-[\w-]+)?\.jsonl$/;

/** A path in a scan's folder of artifacts. */
export function scanPath(workspace: Workspace, scan: string, ...parts: string[]): string {
  return join(workspace.root, "artifacts", slug(scan), ...parts);
}

export function readScan(workspace: Workspace, id: string): Scan | undefined {
  const path = scanPath(workspace, id, SCAN_FILE);
  return existsSync(path) ? readRecord(path, scanSchema) : undefined;
}

export function compareScans(a: Scan, b: Scan): number {
  return Date.parse(a.createdAt) - Date.parse(b.createdAt) || compareText(a.id, b.id);
}

/** Every scan, oldest first. */
export function listScans(workspace: Workspace): Scan[] {
  const folder = join(workspace.root, "artifacts");
  return listFolder(folder)
    .map((name) => join(folder, name, SCAN_FILE))
    .filter((path) => existsSync(path))
    .map((path) => readRecord(path, scanSchema))
    .sort(compareScans);
}

/** Every line stored in a scan, superseded rounds included. */
export function* storedCells(workspace: Workspace, scan: string): Generator<Cell> {
  for (const name of listFolder(scanPath(workspace, scan))) {
    if (CELL_FILE.test(name)) yield* readLines(scanPath(workspace, scan, name), cellSchema);
  }
}

/** The cells that stand in a scan, by id, straight from its files. */
export function readCells(workspace: Workspace, scan: string): Map<string, Cell> {
  const cells = new Map<string, Cell>();
  for (const cell of storedCells(workspace, scan)) {
    const id = cellId(cell);
    if ((cell.round ?? 1) >= (cells.get(id)?.round ?? 1)) cells.set(id, cell);
  }
  return cells;
}
