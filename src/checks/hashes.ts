import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { rebuildPrompt } from "../quiz/prompt.js";
import { scanPath } from "../records/artifacts.js";
import { bodyPath, pagePath } from "../records/corpus-store.js";
import type { Scan } from "../records/scan.js";
import type { Workspace } from "../records/workspace.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { hashFile, listFolder } from "../util/files.js";
import { hashOf } from "../util/hash.js";
import { type Check, type CheckFinding, faultsOf } from "./check.js";

const NAMED = `
  SELECT DISTINCT hash, true AS page FROM pages UNION SELECT body, false FROM receipts WHERE body IS NOT NULL ORDER BY ALL`;

/** `hash` may be only the start of the file's hash. */
function altered({ root }: Workspace, file: string, hash: string): CheckFinding[] {
  const path = join(root, file);
  if (!existsSync(path)) return [{ message: `${file} is missing.` }];
  return hashFile(path).startsWith(hash) ? [] : [{ message: `${file} no longer has the hash in its name.` }];
}

async function corpusFaults(snapshot: Snapshot): Promise<CheckFinding[]> {
  const named = await snapshot.query<{ hash: string; page: boolean }>(NAMED);
  return named.flatMap(({ hash, page }) => altered(snapshot.workspace, page ? pagePath(hash) : bodyPath(hash), hash));
}

function importFaults(workspace: Workspace, scan: Scan): CheckFinding[] {
  return listFolder(scanPath(workspace, scan.id)).flatMap((name) => {
    const hash = /^cells-([0-9a-f]{16})\.jsonl$/.exec(name)?.[1];
    return hash ? altered(workspace, relative(workspace.root, scanPath(workspace, scan.id, name)), hash) : [];
  });
}

/** Where the audits' files no longer follow from their frames. Audits run these checks, so they hand this in. */
export type AuditFaults = (workspace: Workspace) => CheckFinding[];

const soundPrompts = new WeakMap<Scan, Set<string>>();

export const hashes = (auditFaults: AuditFaults): Check => ({
  name: "hashes",
  description: "Pages, bodies, imports, prompts and audit frames still have their hashes",
  severity: "error",
  async inWorkspace(snapshot, scans) {
    const { workspace } = snapshot;
    return [
      ...(await corpusFaults(snapshot)),
      ...scans.flatMap((scan) => importFaults(workspace, scan)),
      ...auditFaults(workspace),
    ];
  },
  inAnswer({ scan, trace }, { workspace }) {
    for (const call of trace.calls) {
      // Many of a scan's calls are shown the same docs.
      const shown = hashOf([call.docs, call.passages, call.views ?? null]);
      const sound = soundPrompts.get(scan) ?? new Set();
      if (sound.has(shown)) continue;
      const [fault] = faultsOf(() => {
        rebuildPrompt(workspace, call);
        return [];
      });
      if (fault !== undefined) return fault;
      soundPrompts.set(scan, sound.add(shown));
    }
    return undefined;
  },
});
