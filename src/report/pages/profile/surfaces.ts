import { type Cells, md } from "../../../notebook/cells.js";
import { table } from "../../../notebook/table.js";
import { DESCRIPTIONS } from "../../../records/surface.js";
import { shownScore } from "../../../score/shown.js";
import { type IndexEntry, surfaceOfEntry } from "../../formats.js";
import { apiLink } from "../../paths.js";
import { gradeBadge, overturnedBadge, scoreRange } from "../labels.js";

/** An API's surfaces side by side. `shown` is the page's own. */
export function surfacesCells(entries: readonly IndexEntry[], shown: IndexEntry): Cells {
  if (entries.length < 2) return undefined;
  const name = (entry: IndexEntry): string => DESCRIPTIONS[surfaceOfEntry(entry)].names.one;
  return [
    md`## Surfaces

      Each surface of ${shown.api} has its own tasks and needs, so a difference in score need not be one in quality.`,
    table([...entries], {
      download: false,
      columns: [
        {
          key: "surface",
          label: "Surface",
          format: (row) => (row === shown ? md`**${name(row)}**` : apiLink(row.api, surfaceOfEntry(row), name(row))),
        },
        { key: "grade", label: "Grade", format: (row) => [gradeBadge(row), overturnedBadge(row)] },
        { key: "score", label: "Score", format: ({ score }) => shownScore(score) },
        { key: "low", label: "95% interval", format: scoreRange },
        { key: "comprehension", label: "Comprehension", digits: 1 },
        { key: "completeness", label: "Completeness", digits: 0 },
        { key: "status", label: "Status" },
      ],
    }),
  ];
}
