import { type Cells, chart, count, type FameStudy, type Measure, md, sideBySide, table } from "doclift";
import { type Axis, intervalChart, scatterChart } from "./charts.js";
import { describeRho, MEASURE_NAMES, pValue, range, signed, verdictBadge } from "./wording.js";

/** Without twins the masked score is the guarded score, and without a corpus the full score is too. Neither is repeated. */
export function shownMeasures({ points, twins }: FameStudy): Measure[] {
  const differs = points.some(({ score, masked }) => score !== masked);
  return [
    "raw",
    "guarded",
    ...(twins > 0 ? (["masked"] as const) : []),
    "lift",
    "adjustedLift",
    ...(differs ? (["score"] as const) : []),
  ];
}

export function twinProse({ twins, points, correlations: { guarded, masked } }: FameStudy): Cells {
  if (twins === 0) return null;
  const alike = points.every((point) => point.fame === null || (point.guarded === null) === (point.masked === null));
  const cover =
    alike || guarded.rho === null || masked.rho === null
      ? ""
      : `Their ρ are over different APIs, ${guarded.n} and ${masked.n}, so the gap between them is not the masks' doing alone.`;
  return md`The **guarded score** drops the tasks that models knew, as the published method does. The **masked score**,
    which the index shows, puts ${count(twins, "masked twin")} in their place: the same task on docs whose names carry a
    tag. ${cover}`;
}

export function correlationTable(study: FameStudy): Cells {
  const rows = shownMeasures(study).map((name) => ({ measure: MEASURE_NAMES[name], ...study.correlations[name] }));
  return table(rows, {
    caption: "Spearman's ρ with fame",
    columns: [
      { key: "measure", label: "Measure" },
      { key: "n", label: "APIs" },
      { key: "rho", label: "ρ", format: ({ rho }) => signed(rho, 3) },
      { key: "low", label: "95% from", format: ({ low }) => signed(low) },
      { key: "high", label: "to", format: ({ high }) => signed(high) },
      { key: "p", label: "p", format: ({ p }) => pValue(p) },
      { key: "verdict", label: "Verdict", format: (row) => verdictBadge(row) },
      { key: "needed", label: "APIs needed" },
    ],
  });
}

export function correlationChart(study: FameStudy): Cells {
  const rows = shownMeasures(study).map((name) => ({ label: MEASURE_NAMES[name], ...study.correlations[name] }));
  if (rows.every(({ rho }) => rho === null)) return null;
  const spec = intervalChart(
    rows.map((row) => ({ ...row, value: row.rho })),
    { title: "Spearman's ρ with fame", domain: [-1, 1], band: study.margin },
  );
  return chart(spec, {
    alt: rows.map((row) => `${row.label}: ${describeRho(row)}.`).join(" "),
    caption: `Each measure's ρ with fame. Decorrelated takes the thick 90% interval to lie within the shaded ±${study.margin}, and correlated takes the thin 95% interval to miss 0.`,
  });
}

export function dropProse({ drop, correlations: { raw, guarded } }: FameStudy): Cells {
  const { estimate, low, high } = drop;
  if (estimate === null) return null;
  const moved = md`The guard takes ρ from ${signed(raw.rho)} to ${signed(guarded.rho)}`;
  if (low === null || high === null)
    return md`${moved}. The APIs are too few, or too alike, to put an interval on that.`;
  const reading =
    low <= 0 && high >= 0 ? "so these data do not show that the guard changes it" : "which is more than chance";
  return md`${moved}: a change of ${signed(-estimate)} (95% interval ${range({ low: -high, high: -low })}, from a paired
    bootstrap over APIs), ${reading}.`;
}

const SHARE_AXIS: Axis = { title: "Fame", domain: [0, 1], format: "%" };

/** Stars and downloads span orders of magnitude. */
function outsideAxis(points: FameStudy["points"]): Axis {
  const fames = points.flatMap(({ fame }) => fame ?? []);
  const highest = Math.max(...fames);
  if (highest < 1000 || fames.some((fame) => fame < 0)) return { title: "Fame" };
  const powers = Array.from({ length: Math.floor(Math.log10(highest)) }, (_, power) => 10 ** (power + 1));
  return { title: "Fame", logarithmicTicks: [0, ...powers] };
}

export function scatterPlots({ points, correlations, fameSource, templates, twins }: FameStudy): Cells {
  const fameAxis = fameSource === "outside" ? outsideAxis(points) : SHARE_AXIS;
  const plot = (measure: Measure, domain?: [number, number]): Cells => {
    const name = MEASURE_NAMES[measure];
    const dots = points.map((point) => ({ name: point.api, x: point.fame, y: point[measure] }));
    const title = `${name}: ρ = ${signed(correlations[measure].rho)}`;
    const spec = scatterChart(dots, title, fameAxis, { title: name, domain });
    return (
      correlations[measure].n > 0 &&
      chart(spec, { alt: `${name} against fame: ${describeRho(correlations[measure])}.` })
    );
  };
  if (correlations.guarded.n + correlations.masked.n + correlations.lift.n === 0) return null;
  return [
    md`## API by API

      The **raw score** counts every task, so it credits the docs with anything that the model knew already. The **guarded
      score** counts only the tasks that the guard leaves. **Weighted lift** is the share of the model's headroom that the
      docs fill, less the known answers that they break. **Adjusted lift** also allows for the cohort's rate of broken
      answers, for each template's difficulty and for luck in the closed-book answers.
      ${templates < 5 ? "These APIs share fewer than five templates, so it can make little or no allowance for difficulty." : ""}`,
    sideBySide(plot("raw", [0, 100]), plot("guarded", [0, 100])),
    twins > 0 && plot("masked", [0, 100]),
    sideBySide(plot("lift"), plot("adjustedLift", [0, 1])),
  ];
}
