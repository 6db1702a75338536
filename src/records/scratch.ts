import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { codeOf } from "../util/errors.js";
import { withFolderLock } from "../util/lock.js";
import { slug } from "./ids.js";
import { cachePath, type Workspace } from "./workspace.js";

const standIns = new Map<string, string>();

/** Only a real write tells: `access` does not see the access lists of Windows. */
function canWrite(folder: string): boolean {
  try {
    if (!fs.existsSync(folder)) fs.mkdirSync(folder);
    fs.rmdirSync(fs.mkdtempSync(join(folder, ".probe-")));
    return true;
  } catch (error) {
    return !["EACCES", "EPERM", "EROFS"].includes(codeOf(error) ?? "");
  }
}

/** As `cachePath`, for commands that only read. A read-only workspace gets a temporary folder until the process ends. */
export function scratchPath(workspace: Workspace, ...parts: string[]): string {
  const { root } = workspace;
  if (!standIns.has(root) && !canWrite(cachePath(workspace))) {
    const folder = fs.mkdtempSync(join(tmpdir(), "doclift-cache-"));
    process.once("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
    standIns.set(root, folder);
  }
  return join(standIns.get(root) ?? cachePath(workspace), ...parts);
}

/** As `withLock`, for work that writes only under `scratchPath`. */
export function withScratchLock<T>(
  workspace: Workspace,
  name: string,
  work: () => T | Promise<T>,
  options?: { waitMs?: number },
): Promise<T> {
  return withFolderLock(scratchPath(workspace, "locks", slug(name)), name, work, options);
}
