import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readScan, SCAN_FILE, scanPath } from "../../src/records/artifacts.js";
import { cellSchema } from "../../src/records/cell.js";
import { appendLines } from "../../src/records/lines.js";
import { writeRecord } from "../../src/records/record-file.js";
import { makeStamp, scanSchema } from "../../src/records/scan.js";
import { initWorkspace } from "../../src/records/workspace.js";
import { whenFileEnds } from "./cleanup.js";

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), "doclift-"));
  whenFileEnds(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The frozen workspaces are never opened in place. */
export function copyOfFixture(name) {
  const folder = tempFolder();
  cpSync(join(import.meta.dirname, "../fixtures", name), folder, { recursive: true });
  return folder;
}

export function tempWorkspace(settings) {
  const folder = tempFolder();
  if (settings) writeFileSync(join(folder, "doclift.json"), JSON.stringify(settings));
  return initWorkspace(folder);
}

/** A whole cell from the fields that a test cares about. */
export function cell(fields) {
  return {
    format: 1,
    scan: "imported",
    api: "acme",
    task: "t1",
    model: "m",
    condition: "open",
    replicate: 1,
    outcome: "pass",
    ...fields,
  };
}

/** Stores cells in a scan, making the scan if it is new. */
export function storeCells(workspace, cells, scan = {}) {
  const id = scan.id ?? "imported";
  if (!readScan(workspace, id)) {
    const record = { format: 1, id, kind: "import", createdAt: "2026-01-01T00:00:00Z", stamp: makeStamp("imported") };
    writeRecord(scanPath(workspace, id, SCAN_FILE), scanSchema, { ...record, ...scan });
  }
  const lines = cells.map((fields) => cell({ ...fields, scan: id }));
  appendLines(scanPath(workspace, id, "cells.jsonl"), cellSchema, lines, { durable: false });
}
