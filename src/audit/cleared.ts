import type { IsCleared } from "../evidence/fixes/load.js";
import type { Workspace } from "../records/workspace.js";
import { groupBy } from "../util/collections.js";
import { DocliftError } from "../util/errors.js";
import { currentConclusion } from "./conclude.js";
import { type Finding, resolveRulings } from "./resolve.js";
import { readRulings } from "./rulings.js";
import { listAudits, openAudit } from "./store.js";

/** Whether every audit that ruled on something found the fault to be the instrument's. */
export function areOurErrors(rulings: readonly { finding: Finding }[] | undefined): boolean {
  return rulings?.every(({ finding }) => finding.ruling === "instrument-error") ?? false;
}

/** A damaged audit must not stop a scan or a score. `check` names it. */
export function unlessDamaged<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch (error) {
    if (error instanceof DocliftError) return [];
    throw error;
  }
}

function concludedRulings(workspace: Workspace, audit: string): { scan: string; id: string; finding: Finding }[] {
  const opened = openAudit(workspace, audit);
  if (!currentConclusion(opened)) return [];
  const { findings } = resolveRulings(readRulings(opened));
  return opened.evidence.flatMap(({ scan, id }) => {
    const finding = findings.get(id);
    return finding ? { scan, id, finding } : [];
  });
}

/** What the concluded audits ruled to be our own error. They are read at the first question. */
export function clearedByAudits(workspace: Workspace): IsCleared {
  const keyOf = (scan: string, id: string): string => JSON.stringify([scan, id]);
  let ruled: Map<string, { finding: Finding }[]> | undefined;
  return (scan, id) => {
    ruled ??= groupBy(
      unlessDamaged(() => listAudits(workspace)).flatMap((each) =>
        unlessDamaged(() => concludedRulings(workspace, each)),
      ),
      (each) => keyOf(each.scan, each.id),
    );
    return areOurErrors(ruled.get(keyOf(scan, id)));
  };
}
