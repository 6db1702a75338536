import { type Cells, count, type FameStudy, md, table } from "doclift";
import { shownMeasures } from "./fame-sections.js";
import { MEASURE_NAMES, publishedMeasure, pValue, range, signed, verdictBadge } from "./wording.js";

export function heldOutSection(study: FameStudy): Cells {
  const { heldOut, correlations } = study;
  if (!heldOut || heldOut.masked.rho === null) return null;
  const rows = shownMeasures(study).map((name) => ({
    measure: MEASURE_NAMES[name],
    allTasks: correlations[name].rho,
    ...heldOut[name],
  }));
  return [
    md`## Fame from other tasks

      Fame and score come from the same tasks, so arithmetic ties them: a lucky closed-book answer raises fame and also
      changes what is scored. Here a random half of each API's tasks gives its fame, and the other half its scores, with
      3 eligible tasks as the minimum. Halves are noisier, which pulls every ρ towards 0.`,
    table(rows, {
      caption: "Spearman's ρ with fame from a held-out half",
      columns: [
        { key: "measure", label: "Measure" },
        { key: "allTasks", label: "ρ, all tasks", format: ({ allTasks }) => signed(allTasks) },
        { key: "rho", label: "ρ, held out", format: ({ rho }) => signed(rho) },
        { key: "low", label: "95% from", format: ({ low }) => signed(low) },
        { key: "high", label: "to", format: ({ high }) => signed(high) },
        { key: "n", label: "APIs" },
        { key: "verdict", label: "Verdict", format: (row) => verdictBadge(row) },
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
  const minimum = byKind.length > 0 ? "Within one kind, an API needs only 3 eligible tasks." : "";
  return [
    md`## By model and kind of task

      The interval, p-value and verdict are the ${publishedMeasure({ twins })} score's. Each p-value is corrected for the number of rows in its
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
