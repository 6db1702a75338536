import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { readScan, SCAN_FILE, scanPath, storedCells } from "../records/artifacts.js";
import { FORMAT } from "../records/format.js";
import { newCopy } from "../records/git.js";
import { slug } from "../records/ids.js";
import { withLock } from "../records/lock.js";
import { writeRecord } from "../records/record-file.js";
import { makeStamp, type Scan, scanSchema } from "../records/scan.js";
import type { Workspace } from "../records/workspace.js";
import { InputError } from "../util/errors.js";
import { listFolder, writeFileAtomic } from "../util/files.js";
import type { Progress } from "../util/progress.js";
import { rename } from "../util/rename.js";
import type { Batch } from "./batch.js";

export interface Target {
  id: string;
  kind: "import" | "simulation";
}

const HOLDS: Record<Scan["kind"], string> = {
  import: "imported results that are not simulated",
  simulation: "simulated results",
  scan: "doclift's own measurement",
  experiment: "an experiment",
};

/** The scan to add to, if it exists. Results of different origins never share one. */
export function existingScan(workspace: Workspace, { id, kind }: Target): Scan | undefined {
  const scan = readScan(workspace, id);
  if (scan && scan.id !== id) {
    throw new InputError(`${scanPath(workspace, id)} holds the scan "${scan.id}". Choose another name with --scan.`);
  }
  if (scan && scan.kind !== kind) {
    const flag = scan.kind === "simulation" ? ", or add --simulated" : "";
    throw new InputError(`The scan "${id}" holds ${HOLDS[scan.kind]}. Choose another name with --scan${flag}.`);
  }
  if (!scan && listFolder(scanPath(workspace, id)).length > 0) {
    throw new InputError(`${scanPath(workspace, id)} has no ${SCAN_FILE}. Restore it, or choose another --scan.`);
  }
  return scan;
}

/** Writes the cells into a folder, and returns the name that their content gives the file. */
function writeCells(folder: string, batch: Batch, progress: Progress): string {
  const hash = createHash("sha256");
  function* chunks(): Generator<string> {
    let [chunk, done] = ["", 0];
    for (const line of batch.lines()) {
      chunk += line;
      if (++done < batch.size && chunk.length < 1 << 20) continue;
      progress.step("Storing cells", done, batch.size);
      hash.update(chunk);
      yield chunk;
      chunk = "";
    }
  }
  writeFileAtomic(join(folder, "cells"), chunks());
  const name = `cells-${hash.digest("hex").slice(0, 16)}.jsonl`;
  rename(join(folder, "cells"), join(folder, name));
  return name;
}

/** Stores the batch's new cells by a single rename, so that a kill leaves all of them or none. Returns how many. */
export function storeBatch(workspace: Workspace, target: Target, batch: Batch, progress: Progress): Promise<number> {
  const folder = scanPath(workspace, target.id);
  // Hidden from readers, and on the same file system. The lock makes its name ours, and any remains a dead writer's.
  const draft = join(dirname(folder), `.${slug(target.id)}.tmp`);

  function store(): number {
    fs.rmSync(draft, { recursive: true, force: true });
    const scan = existingScan(workspace, target);
    let compared = 0;
    for (const cell of storedCells(workspace, target.id)) {
      batch.reconcile(cell);
      if (++compared % 1000 === 0) progress.step("Comparing with stored cells", compared);
    }
    if (batch.size === 0) return 0;
    try {
      const name = writeCells(draft, batch, progress);
      if (scan) rename(join(draft, name), join(folder, name));
      else {
        const stamp = makeStamp(target.kind === "import" ? "imported" : "simulated");
        const createdAt = workspace.now().toISOString();
        const record: Scan = { format: FORMAT, ...target, createdAt, stamp };
        // After a merge the scan dates from its first import, and made-up results never pass for real ones.
        const order = `${target.kind === "simulation" ? "0" : ""}${createdAt.replace(/\D/g, "")}-`;
        writeRecord(newCopy(workspace.root, join(draft, SCAN_FILE), record, order), scanSchema, record);
        fs.rmSync(folder, { recursive: true, force: true });
        rename(draft, folder);
      }
    } finally {
      fs.rmSync(draft, { recursive: true, force: true });
    }
    return batch.size;
  }

  return withLock(workspace, `scan ${target.id}`, store, { waitMs: 600_000 });
}
