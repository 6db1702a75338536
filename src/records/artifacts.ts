import { join } from "node:path";
import { InputError } from "../util/errors.js";
import { listFolder } from "../util/files.js";
import { compareText } from "../util/hash.js";
import { type Cell, cellSchema } from "./cell.js";
import { copiesOf } from "./git.js";
import { slug } from "./ids.js";
import { readLines } from "./lines.js";
import { readRecord } from "./record-file.js";
import { REGRADE_FILE, type Regrade, regradeSchema } from "./regrade.js";
import { type Scan, scanSchema } from "./scan.js";
import { standingCells } from "./standing.js";
import type { Workspace } from "./workspace.js";

export const SCAN_FILE = "scan.json";
/** `cells.jsonl` for a quiz; `cells-HASH.jsonl` for each import into a scan. */
export const CELL_FILE = /^cells(-[\w-]+)?\.jsonl$/;
/** The scores of `experiment degrade`. No scan's folder can have this name, since a slug never starts with an underscore. */
export const DEGRADE_FOLDER = "_degrade";

/** A path in a scan's folder of artifacts. */
export function scanPath(workspace: Workspace, scan: string, ...parts: string[]): string {
  return join(workspace.root, "artifacts", slug(scan), ...parts);
}

/** Clones that imported into one scan each bring a record of it. */
function scanIn(folder: string): Scan | undefined {
  const [scan, ...others] = copiesOf(join(folder, SCAN_FILE)).map((path) => readRecord(path, scanSchema));
  if (others.every(({ kind }) => kind === scan?.kind)) return scan;
  throw new InputError(
    `A merge has mixed simulated and real results in ${folder}. Delete one side's files there, and import them again with --scan NAME.`,
  );
}

export function readScan(workspace: Workspace, id: string): Scan | undefined {
  return scanIn(scanPath(workspace, id));
}

export function compareScans(a: Scan, b: Scan): number {
  return Date.parse(a.createdAt) - Date.parse(b.createdAt) || compareText(a.id, b.id);
}

/** Every scan, oldest first. `wanted` spares the reading of some folders, by name. */
export function listScans(workspace: Workspace, wanted: (name: string) => boolean = () => true): Scan[] {
  const folder = join(workspace.root, "artifacts");
  return listFolder(folder)
    .filter(wanted)
    .flatMap((name) => scanIn(join(folder, name)) ?? [])
    .sort(compareScans);
}

/** Every line stored in a scan, superseded rounds included. */
export function* storedCells(workspace: Workspace, scan: string): Generator<Cell> {
  for (const name of listFolder(scanPath(workspace, scan))) {
    if (CELL_FILE.test(name)) yield* readLines(scanPath(workspace, scan, name), cellSchema);
  }
}

/** A scan's regrades, oldest first. */
export function readRegrades(workspace: Workspace, scan: string): Regrade[] {
  return listFolder(scanPath(workspace, scan))
    .filter((name) => REGRADE_FILE.test(name))
    .map((name) => readRecord(scanPath(workspace, scan, name), regradeSchema))
    .sort((a, b) => a.number - b.number);
}

/** The cells that stand in a scan, by id and with the verdicts that stand, straight from its files. */
export function readCells(workspace: Workspace, scan: string): Map<string, Cell> {
  return standingCells([...storedCells(workspace, scan)], readRegrades(workspace, scan));
}
