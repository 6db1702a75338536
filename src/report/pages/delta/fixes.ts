// The earlier scan's fixes in a delta.

import type { FixState, ScanDelta } from "../../../delta/scans/types.js";
import { signed } from "../../../delta/scorecards/wording.js";
import { describePoints } from "../../../evidence/fixes/words.js";
import { badge, type Cells, md, type Tone } from "../../../notebook/cells.js";
import { table } from "../../../notebook/table.js";
import { count } from "../../../util/text.js";

const STATES: Record<Exclude<FixState, "open">, [label: string, tone: Tone]> = {
  resolved: ["resolved", "good"],
  partly: ["partly resolved", "good"],
  removed: ["deleted, not resolved", "bad"],
  unknown: ["not shown either way", "unsure"],
};

export function fixCells({ fixes }: ScanDelta): Cells {
  const rows = Object.entries(STATES).flatMap(([state, [label, tone]]) =>
    fixes.filter((fix) => fix.state === state).map((fix) => ({ ...fix, label, tone })),
  );
  const open = fixes.filter(({ state }) => state === "open");
  if (fixes.length === 0) return undefined;
  return [
    md`**The earlier scan's fixes**`,
    rows.length > 0 &&
      table(rows, {
        download: false,
        limit: rows.length,
        columns: [
          { key: "title", label: "Fix" },
          { key: "label", label: "Now", format: ({ label, tone }) => badge(label, tone) },
          { key: "promised", label: "Promised", format: (fix) => describePoints({ ...fix, points: fix.promised }) },
          { key: "gained", label: "Gained", format: ({ gained }) => signed(gained, 1) },
        ],
      }),
    open[0] &&
      md`${count(open.length, "fix is", "fixes are")} still open${open.length > 1 ? ", led by" : ""}: ${open[0].title}.`,
  ];
}
