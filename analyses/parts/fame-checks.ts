import { type Cells, type Column, count, type FameStudy, md, table } from "doclift";
import { shownMeasures } from "./fame-sections.js";
import { MEASURE_NAMES, publishedMeasure, pValue, range, signed, verdictBadge } from "./wording.js";

export function heldOutSection(study: FameStudy): Cells {
  const { heldOut, correlations, fameSource } = study;
  if (!heldOut || heldOut.masked.rho === null) return null;
  const { rho, splits, lowest, highest, agreeing, verdict } = heldOut.masked;
  const rows = shownMeasures(study).map((name) => ({
    measure: MEASURE_NAMES[name],
    allTasks: correlations[name].rho,
    ...heldOut[name],
  }));
  const allTasks: Column<(typeof rows)[number]> = {
    key: "allTasks",
    label: "ρ, all tasks",
    format: (row) => signed(row.allTasks),
  };
  const before = fameSource === "tasks" && `, against ${signed(correlations.masked.rho)} on all tasks`;
  return [
    md`## Fame from other tasks

      Where fame and score come from the same tasks, arithmetic can tie them: a lucky closed-book answer raises fame and
      also changes what is scored. Here half of each API's tasks gives its fame, and the other half its scores, for which
      3 eligible tasks are enough. Halves are noisier and can cover other APIs, so ρ can move either way.

      Over ${splits} splits, the ${publishedMeasure(study)} score's ρ runs from ${range({ low: lowest, high: highest })}.
      Its median is ${signed(rho)}${before}. That split is ${verdict}, as are ${agreeing - 1} of the other ${splits - 1}.`,
    table(rows, {
      caption: "Held-out fame, in each measure's median split",
      columns: [
        { key: "measure", label: "Measure" },
        ...(fameSource === "tasks" ? [allTasks] : []),
        { key: "rho", label: "ρ, held out", format: ({ rho }) => signed(rho) },
        { key: "low", label: "95% from", format: ({ low }) => signed(low) },
        { key: "high", label: "to", format: ({ high }) => signed(high) },
        { key: "n", label: "APIs" },
        { key: "verdict", label: "Verdict", format: (row) => verdictBadge(row) },
        { key: "agreeing", label: "Splits that agree", format: (row) => `${row.agreeing} of ${row.splits}` },
      ],
    }),
  ];
}

function subgroupTable(groups: FameStudy["byModel"], label: string, twins: number): Cells {
  if (groups.length === 0) return null;
  const rows = groups.map(({ name, raw, guarded, masked, lift }) => ({
    name,
    raw: raw.rho,
    lift: lift.rho,
    guarded: guarded.rho,
    ...masked,
  }));
  return table(rows, {
    caption: `ρ with fame, by ${label.toLowerCase()}`,
    columns: [
      { key: "name", label },
      { key: "n", label: "APIs" },
      { key: "raw", label: "Raw", format: ({ raw }) => signed(raw) },
      { key: "lift", label: "Lift", format: ({ lift }) => signed(lift) },
      ...(twins > 0
        ? [
            {
              key: "guarded" as const,
              label: "Guarded",
              format: ({ guarded }: (typeof rows)[number]) => signed(guarded),
            },
          ]
        : []),
      { key: "rho", label: twins > 0 ? "Masked" : "Guarded", format: ({ rho }) => signed(rho) },
      { key: "low", label: "95% from", format: ({ low }) => signed(low) },
      { key: "high", label: "to", format: ({ high }) => signed(high) },
      { key: "p", label: "p", format: ({ p }) => pValue(p) },
      { key: "verdict", label: "Verdict", format: (row) => verdictBadge(row) },
    ],
  });
}

export function subgroupSection({ byModel, byKind, twins }: FameStudy): Cells {
  if ([...byModel, ...byKind].every(({ masked }) => masked.rho === null)) return null;
  const minimum = byKind.length > 0 ? "Within one kind, 3 eligible tasks are enough." : "";
  return [
    md`## By model and kind of task

      The count of APIs, the interval, the p-value and the verdict are the ${publishedMeasure({ twins })} score's. Each p-value is corrected for the others in its
      table, by Holm's method; the intervals and verdicts are not. ${minimum}`,
    subgroupTable(byModel, "Model", twins),
    subgroupTable(byKind, "Kind", twins),
  ];
}

export function influenceSection({ influence, correlations: { masked }, twins }: FameStudy): Cells {
  const { rho: all, verdict } = masked;
  if (all === null || masked.n < 5) return null;
  const rhos = influence.flatMap(({ rho }) => rho ?? []);
  const span = range({ low: Math.min(...rhos), high: Math.max(...rhos) });
  const flips = influence.filter((each) => each.verdict !== verdict).length;
  const reading =
    flips === 0
      ? "No single API changes the verdict."
      : `The verdict is fragile: for ${count(flips, "API")}, leaving out just that one changes it.`;
  const rows = influence
    .map((each) => ({ ...each, change: each.rho === null ? null : each.rho - all }))
    .sort((a, b) => Math.abs(b.change ?? 2) - Math.abs(a.change ?? 2));
  return [
    md`## Does one API decide it?

      With each API left out in turn, the ${publishedMeasure({ twins })} score's ρ runs from ${span}. ${reading}`,
    table(rows, {
      caption: "The APIs that move ρ most",
      limit: 5,
      columns: [
        { key: "api", label: "Left out" },
        { key: "rho", label: "ρ", format: ({ rho }) => signed(rho, 3) },
        { key: "change", label: "Change", format: ({ change }) => signed(change, 3) },
        { key: "verdict", label: "Verdict", format: (row) => verdictBadge(row) },
      ],
    }),
  ];
}
