import type { IsCleared } from "../../evidence/fixes/load.js";
import type { Workspace } from "../../records/workspace.js";
import { groupBy } from "../../util/collections.js";
import { DocliftError } from "../../util/errors.js";
import { type CountedRuling, resolveRulings } from "../rulings/resolve.js";
import { readRulings } from "../rulings/rulings.js";
import { type Audit, listAudits, openAudit } from "../store.js";
import { currentConclusion } from "./conclude.js";
import type { Conclusion } from "./conclusion.js";

/** Whether every audit that ruled on something found the fault to be the instrument's. */
export function areOurErrors(rulings: readonly { finding: CountedRuling }[] | undefined): boolean {
  return rulings?.every(({ finding }) => finding.ruling === "instrument-error") ?? false;
}

/** A damaged audit must not stop a scan or a score. `check` names it. */
function unlessDamaged<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch (error) {
    if (error instanceof DocliftError) return [];
    throw error;
  }
}

/** Gathers what `read` makes of each concluded audit that is whole. */
export function fromConcluded<T>(
  workspace: Workspace,
  read: (audit: Audit, conclusion: Conclusion, findings: ReadonlyMap<string, CountedRuling>) => T[],
): T[] {
  return unlessDamaged(() => listAudits(workspace)).flatMap((id) =>
    unlessDamaged(() => {
      const audit = openAudit(workspace, id);
      const conclusion = currentConclusion(audit);
      return conclusion ? read(audit, conclusion, resolveRulings(readRulings(audit)).findings) : [];
    }),
  );
}

/** What these rulings found to be our own error. */
export function clearedBy(
  rulings: readonly { item: { scan: string; id: string }; finding: CountedRuling }[],
): IsCleared {
  const keyOf = (scan: string, id: string): string => JSON.stringify([scan, id]);
  const ruled = groupBy(rulings, ({ item }) => keyOf(item.scan, item.id));
  return (scan, id) => areOurErrors(ruled.get(keyOf(scan, id)));
}

/** What the concluded audits ruled to be our own error. They are read at the first question. */
export function clearedByAudits(workspace: Workspace): IsCleared {
  let isCleared: IsCleared | undefined;
  return (scan, id) => {
    isCleared ??= clearedBy(
      fromConcluded(workspace, ({ evidence }, _, findings) =>
        evidence.flatMap((item) => {
          const finding = findings.get(item.id);
          return finding ? { item, finding } : [];
        }),
      ),
    );
    return isCleared(scan, id);
  };
}
