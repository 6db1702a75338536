import type { Recheck } from "../../audit/rulings/recheck.js";
import { CHANGES, type Change } from "../../audit/rulings/recheck.js";
import { NONE, textTable } from "../../util/text.js";

const OF_CELLS: Record<Change, string> = {
  cured: "instrument errors whose verdict has changed",
  remains: "instrument errors whose verdict has not",
  held: "right verdicts that still stand",
  broken: "wrong verdicts now given to the very answers that were ruled",
  changed: "right verdicts that moved with a new answer, which nobody has ruled",
  gone: "cells that are no longer asked, or are invalid",
};

const OF_NEEDS: Record<Change, string> = {
  cured: "wrongly blamed needs that are blamed no more",
  remains: "wrongly blamed needs that still are",
  held: "rightly blamed needs that still are",
  broken: "rightly blamed needs that are blamed no more, although the pages are the same",
  changed: "rightly blamed needs that are blamed no more, on pages that nobody has ruled on",
  gone: "needs that the latest scan does not have",
};

const WORDS = {
  cell: { unit: "Cell", finding: "Verdict", meanings: OF_CELLS },
  need: { unit: "Need", finding: "State", meanings: OF_NEEDS },
};

export function recheckText(id: string, { noun, cells, counts }: Recheck): string {
  const { unit, finding, meanings } = WORDS[noun];
  const moved = ["broken", "cured", "changed"].flatMap((change) => cells.filter((cell) => cell.change === change));
  const rows = moved.map((c) => [c.change, c.cell, c.ruling, c.cause ?? NONE, `${c.before} → ${c.now}`]);
  return [
    rows.length > 0 && textTable(["Change", unit, "Ruling", "Cause", finding], rows),
    textTable(
      ["Change", `${unit}s`, "Meaning"],
      CHANGES.map((change) => [change, String(counts[change]), meanings[change]]),
    ),
    `Fixes are fitted to these ${noun}s, so they give no new error rate. Draw a fresh sample with --follows ${id}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
