import { CELL_FILE, SCAN_FILE } from "../records/artifacts.js";
import { cellSchema } from "../records/cell.js";
import { FORMAT } from "../records/format.js";
import { readRecord } from "../records/record-file.js";
import { scanSchema } from "../records/scan.js";
import { hashFile } from "../util/files.js";
import { CORPUS_SOURCES } from "./corpus.js";
import { NEED_SOURCE } from "./needs.js";
import { REGRADE_SOURCES } from "./regrades.js";
import { RULING_SOURCE } from "./rulings.js";
import { SCORECARD_SOURCES } from "./scorecards.js";
import { ANY_NAME, type TableSource } from "./source.js";
import { TASK_SOURCES } from "./tasks.js";

const storedCells: TableSource = {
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
    trace: "JSON",
    attributes: "MAP(VARCHAR, VARCHAR)",
    twinOf: "VARCHAR",
    unreadable: "BOOLEAN",
  },
  constraints: `format = ${FORMAT} AND scan <> '' AND api <> '' AND task <> '' AND model <> '' AND replicate >= 0
    AND condition IN ('closed', 'open') AND outcome IN ('pass', 'fail', 'invalid')`,
};

/** Whether each import still has the hash in its name. */
const imports: TableSource = {
  table: "stored_imports",
  path: ["artifacts", ANY_NAME, /^cells-[0-9a-f]{16}\.jsonl$/],
  columns: { intact: "BOOLEAN" },
  rows: (path) => [{ intact: path.endsWith(`${hashFile(path).slice(0, 16)}.jsonl`) }],
};

const scans: TableSource = {
  table: "stored_scans",
  view: "scans",
  path: ["artifacts", ANY_NAME, SCAN_FILE],
  columns: {
    scan: "VARCHAR",
    kind: "VARCHAR",
    created_at: "TIMESTAMP",
    instrument: "VARCHAR",
    surface: "VARCHAR",
    digest: "VARCHAR",
    api: "VARCHAR",
    corpus: "VARCHAR",
    task_set: "VARCHAR",
    record: "JSON",
  },
  rows(path) {
    const scan = readRecord(path, scanSchema);
    const { id, createdAt, taskSet, stamp } = scan;
    return [{ ...scan, ...stamp, scan: id, created_at: createdAt, task_set: taskSet, record: scan }];
  },
};

export const SOURCES: TableSource[] = [
  storedCells,
  imports,
  scans,
  ...REGRADE_SOURCES,
  ...CORPUS_SOURCES,
  ...TASK_SOURCES,
  NEED_SOURCE,
  RULING_SOURCE,
  ...SCORECARD_SOURCES,
];
