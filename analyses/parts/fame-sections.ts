import {
  type Cells,
  type Cohort,
  chart,
  count,
  type FameStudy,
  type Measure,
  md,
  percent,
  sideBySide,
  table,
} from "doclift";
import { intervalChart, quantity, scatterChart } from "./charts.js";
import { describeRho, MEASURE_NAMES, pValue, range, signed, verdictBadge } from "./wording.js";

/** Without a corpus the full score is the guarded score, and would only repeat it. */
function shownMeasures({ points }: FameStudy): Measure[] {
  const differs = points.some(({ score, guarded }) => score !== guarded);
  return ["raw", "guarded", "lift", "adjustedLift", ...(differs ? (["score"] as const) : [])];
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
    caption: `Each measure's ρ with its 95% interval. The shaded band is the margin of ±${study.margin}.`,
  });
}

export function dropProse({ drop, correlations: { raw, guarded } }: FameStudy): Cells {
  if (drop.estimate === null) return null;
  const moved = md`The guard takes ρ from ${signed(raw.rho)} to ${signed(guarded.rho)}`;
  if (drop.low === null || drop.high === null) return md`${moved}. The APIs are too few to put an interval on that.`;
  const unclear = drop.low <= 0 && drop.high >= 0;
  const reading = unclear ? "so these data do not show that the guard changes it" : "which is more than chance";
  return md`${moved}: a drop of ${signed(drop.estimate)} (95% interval ${range(drop)}, from a paired bootstrap over
    APIs), ${reading}.`;
}

export function scatterPlots({ points, correlations }: FameStudy): Cells {
  const plot = (measure: Measure, domain?: [number, number]): Cells => {
    const name = MEASURE_NAMES[measure];
    const dots = points.map((point) => ({ api: point.api, x: point.fame, y: point[measure] }));
    const title = `${name}: ρ = ${signed(correlations[measure].rho)}`;
    const spec = scatterChart(dots, title, { title: "Fame", domain: [0, 1], format: "%" }, { title: name, domain });
    return (
      correlations[measure].n > 0 &&
      chart(spec, { alt: `${name} against fame: ${describeRho(correlations[measure])}.` })
    );
  };
  if (correlations.guarded.n + correlations.lift.n === 0) return null;
  return [
    md`## API by API

      The **raw score** counts every task, so it credits the docs with what the model knew already. The **guarded
      score** counts only the tasks that no model knew. **Weighted lift** is the share of the model's headroom that the
      docs fill, less the known answers that they break. **Adjusted lift** also allows for the cohort's rate of broken
      answers, for each template's difficulty and for luck in the closed-book answers.`,
    sideBySide(plot("raw", [0, 100]), plot("guarded", [0, 100])),
    sideBySide(plot("lift"), plot("adjustedLift", [0, 1])),
  ];
}

function fameHistogram(apis: { fame: number | null; group: string }[]): Cells {
  const values = apis.flatMap(({ fame, group }) => (fame === null ? [] : { group, fame: Math.min(fame, 0.999) }));
  return chart(
    {
      width: 520,
      height: 150,
      data: { values },
      mark: "bar",
      encoding: {
        x: { ...quantity("fame", { title: "Fame", format: "%" }), bin: { extent: [0, 1], step: 0.1 } },
        y: { aggregate: "count", title: "APIs", axis: { tickMinStep: 1 } },
        color: { field: "group", title: null, scale: { domain: ["Scored", "Dropped out"] } },
      },
    },
    { alt: "A histogram of fame, for the scored APIs and for those that dropped out." },
  );
}

export function dropouts(cohort: Cohort, { medianFame }: FameStudy): Cells {
  const scores = cohort.apis.map(({ score }) => score);
  const dropped = scores.filter(({ status }) => status !== "scored").sort((a, b) => (b.fame ?? -1) - (a.fame ?? -1));
  if (dropped.length === 0) return md`## Who dropped out\n\nNobody: every API is scored.`;
  const comparison = Object.values(medianFame).includes(null)
    ? ""
    : `Their median fame is ${percent(medianFame.dropped, 0)}, against ${percent(medianFame.scored, 0)} for the scored APIs.`;
  return [
    md`## Who dropped out

      ${dropped.length} of ${count(scores.length, "API")} went unscored, and the guarded score's ρ says nothing about
      them. An API that the models know well has few tasks left, so the guard tends to remove the most famous.
      ${comparison}`,
    scores.some(({ fame }) => fame !== null) &&
      fameHistogram(
        scores.map(({ fame, status }) => ({ fame, group: status === "scored" ? "Scored" : "Dropped out" })),
      ),
    table(dropped, {
      caption: "APIs without a score, most famous first",
      limit: 15,
      columns: [
        { key: "api", label: "API" },
        { key: "fame", label: "Fame", format: ({ fame }) => percent(fame, 0) },
        { key: "tasks", label: "Tasks" },
        { key: "eligible", label: "Eligible" },
        { key: "raw", label: "Raw", digits: 1 },
        { key: "status", label: "Status" },
      ],
    }),
  ];
}
