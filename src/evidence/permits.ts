import { cellKeyOf } from "../records/ids.js";
import type { Regrade } from "../records/regrade.js";
import type { Citation, Task } from "../records/task.js";

/** Why a failed answer came to pass. */
export interface Permission {
  /** The passages that allow it, each with the author that found it. */
  passages: { author: string; citation: Citation }[];
}

/**
 * The cells of a scan that pass because a passage was found to permit their answer, by id. One passage can reach other
 * tasks, as a second server does, so a cell that led to none is given its task's, or else all those of its regrade.
 */
export function permittedCells(
  regrades: readonly Regrade[],
  tasks?: ReadonlyMap<string, Task>,
): Map<string, Permission> {
  const permitted = new Map<string, Permission>();
  for (const { verdicts, permits = [] } of regrades) {
    for (const { cell, before, outcome } of verdicts) {
      if (outcome !== "pass") permitted.delete(cell);
      if (permits.length === 0 || before !== "fail" || outcome !== "pass") continue;
      const asked = cellKeyOf(cell).task;
      const task = tasks?.get(asked)?.twinOf ?? asked;
      const nearest = [permits.filter((each) => each.cell === cell), permits.filter((each) => each.task === task)];
      const own = nearest.find((some) => some.length > 0) ?? permits;
      permitted.set(cell, { passages: own.map(({ author, citation }) => ({ author, citation })) });
    }
  }
  return permitted;
}
