// The one rule for which cell and which verdict stand. snapshot/views.ts repeats it in SQL.
import { groupBy } from "../util/collections.js";
import { compareText } from "../util/hash.js";
import type { Cell } from "./cell.js";
import { cellId } from "./ids.js";
import type { Regrade } from "./regrade.js";

export const DISPUTED = "Merged copies of this cell disagree.";

const roundOf = (cell: Cell): number => cell.round ?? 1;

/** The highest round. Merged folders can hold it twice, and the order of lines must not pick the answer. */
function settle(stored: Cell[]): Cell {
  const [first, ...others] = stored.toSorted(
    (a, b) =>
      roundOf(b) - roundOf(a) || compareText(a.outcome, b.outcome) || compareText(a.answer ?? "", b.answer ?? ""),
  ) as [Cell, ...Cell[]];
  const disputed = others.some((copy) => roundOf(copy) === roundOf(first) && copy.outcome !== first.outcome);
  return disputed ? { ...first, outcome: "invalid", error: DISPUTED } : first;
}

function regraded(cell: Cell, { outcome, extracted, reason, unreadable }: Regrade["verdicts"][number]): Cell {
  const { extracted: _, unreadable: __, ...answer } = cell;
  return { ...answer, outcome, reason, ...(extracted !== null && { extracted }), ...(unreadable && { unreadable }) };
}

/** One scan's cells by id, each with the verdict of the last regrade that names it. `regrades` come oldest first. */
export function standingCells(stored: readonly Cell[], regrades: readonly Regrade[]): Map<string, Cell> {
  const cells = new Map([...groupBy(stored, cellId)].map(([id, own]) => [id, settle(own)]));
  for (const verdict of regrades.flatMap(({ verdicts }) => verdicts)) {
    const cell = cells.get(verdict.cell);
    if (cell && roundOf(cell) === verdict.round) cells.set(verdict.cell, regraded(cell, verdict));
  }
  return cells;
}
