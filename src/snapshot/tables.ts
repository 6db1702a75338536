import { CELL_FILE, SCAN_FILE } from "../records/artifacts.js";
import { cellSchema } from "../records/cell.js";
import { readRecord } from "../records/files.js";
import { FORMAT } from "../records/format.js";
import { scanSchema } from "../records/scan.js";
import { ANY_NAME, type Source } from "./source.js";

const storedCells: Source = {
  table: "stored_cells",
  path: ["artifacts", ANY_NAME, CELL_FILE],
  lines: cellSchema,
  columns: {
    format: "INTEGER",
    scan: "VARCHAR",
    api: "VARCHAR",
    task: "VARCHAR",
    model: "VARCHAR",
    condition: "VARCHAR",
    replicate: "INTEGER",
    outcome: "VARCHAR",
    round: "INTEGER",
    kind: "VARCHAR",
    template: "VARCHAR",
    question: "VARCHAR",
    expected: "VARCHAR",
    answer: "VARCHAR",
    doc: "VARCHAR",
    error: "VARCHAR",
    extracted: "VARCHAR",
    reason: "VARCHAR",
    attributes: "MAP(VARCHAR, VARCHAR)",
  },
  constraints: `format = ${FORMAT} AND scan <> '' AND api <> '' AND task <> '' AND model <> '' AND replicate >= 0
    AND condition IN ('closed', 'open') AND outcome IN ('pass', 'fail', 'invalid')`,
};

const scans: Source = {
  table: "stored_scans",
  path: ["artifacts", ANY_NAME, SCAN_FILE],
  columns: {
    scan: "VARCHAR",
    kind: "VARCHAR",
    created_at: "TIMESTAMP",
    instrument: "VARCHAR",
    surface: "VARCHAR",
    digest: "VARCHAR",
    record: "JSON",
  },
  rows(path) {
    const scan = readRecord(path, scanSchema);
    const { instrument, surface, digest } = scan.stamp;
    return [{ scan: scan.id, kind: scan.kind, created_at: scan.createdAt, instrument, surface, digest, record: scan }];
  },
};

export const SOURCES: Source[] = [storedCells, scans];
