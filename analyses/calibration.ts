import {
  type CalibrationStudy,
  type Cells,
  calibrationStudy,
  chart,
  count,
  MissingData,
  md,
  note,
  notebook,
  table,
} from "doclift";
import { calibrationVerdict, TOLERATED_BIAS } from "./parts/calibration-verdict.js";
import { quantity } from "./parts/charts.js";
import { GET_RESULTS, MEASURE_NAMES, plain, signed, whole } from "./parts/wording.js";

const size = (description: string, max: number) =>
  ({ description: `${description}; 0 follows the cohort`, default: 0, min: 0, max, whole: true }) as const;

function biasChart({ estimators }: CalibrationStudy): Cells {
  const values = estimators.map(({ world, estimator, bias }) => ({ world, Estimator: MEASURE_NAMES[estimator], bias }));
  const legend = { field: "Estimator", type: "nominal", sort: null, title: null } as const;
  const reach = Math.max(0.8, ...values.map(({ bias }) => Math.abs(bias ?? 0)));
  const x = quantity("bias", { title: "Bias in ρ with fame", domain: [-reach, reach] });
  return chart(
    {
      width: 520,
      height: 260,
      layer: [
        {
          data: { values: [{ from: -TOLERATED_BIAS, to: TOLERATED_BIAS }] },
          mark: { type: "rect", color: "currentColor", opacity: 0.08 },
          encoding: { x: { ...x, field: "from" }, x2: { field: "to" } },
        },
        {
          data: { values },
          mark: { type: "point", filled: true, size: 80, opacity: 1 },
          encoding: {
            x,
            y: {
              field: "world",
              type: "nominal",
              sort: null,
              title: null,
              scale: { paddingInner: 0.3, paddingOuter: 0.15 },
              axis: { grid: true, tickBand: "extent" },
            },
            yOffset: { field: "Estimator", sort: null },
            color: legend,
            shape: legend,
          },
        },
      ],
    },
    {
      alt: "The bias of each estimator in each simulated world, as in the table that follows.",
      caption: `Simulated bias in each world. An estimator free of fame would sit at 0; the band is ±${TOLERATED_BIAS}.`,
    },
  );
}

function estimatorTable(rows: CalibrationStudy["estimators"], cohorts: number): Cells {
  const share = (value: number): string => (cohorts < 100 ? `${Math.round(value * cohorts)}/${cohorts}` : whole(value));
  return table(rows, {
    caption: "Simulated: each estimator in each world",
    columns: [
      { key: "world", label: "World" },
      { key: "estimator", label: "Estimator", format: ({ estimator }) => MEASURE_NAMES[estimator] },
      { key: "bias", label: "Bias", format: ({ bias }) => signed(bias) },
      { key: "biasError", label: "± error", digits: 2 },
      { key: "coverage", label: "Coverage", format: ({ coverage }) => share(coverage) },
      { key: "cleared", label: "Cleared", format: ({ cleared }) => share(cleared) },
      { key: "power", label: "Power", format: ({ power }) => share(power) },
      { key: "accuracy", label: "Accuracy", digits: 2 },
    ],
  });
}

function marksTable({ resemblance: { consistency, retention, easiness } }: CalibrationStudy): Cells {
  const marks = [
    [
      "Closed-book consistency",
      consistency,
      "0.9",
      "0.4 in fuzzy",
      "needs closed-book replicates, with answers that vary",
    ],
    ["Retention", retention, "1", "0.75 in harm", ""],
    ["Easiness of known templates", easiness, "0", "0.7 in easy", "needs five shared templates, not all equally known"],
  ] as const;
  const rows = marks.map(([mark, value, crisp, other, lack]) => ({
    Mark: mark,
    "This cohort": value === null ? `unknown: ${retention === null ? "needs ten known answers" : lack}` : plain(value),
    "In crisp": crisp,
    Elsewhere: other,
  }));
  return table(rows, { caption: "The marks that tell the worlds apart" });
}

export default notebook({
  title: "Calibration",
  question: "Which estimator finds a link with fame when there is one, and only then, on data like these?",
  parameters: {
    cohorts: size("cohorts simulated for each figure", 10_000),
    apis: size("APIs in each", 10_000),
    tasks: size("tasks for each API", 1000),
    replicates: size("replicates", 100),
    dependence: { description: "the true correlation that power is measured at", default: 0.4, min: 0.05, max: 1 },
  },
  run({ cohort, seed, parameters, progress, show }) {
    const lifts = cohort.apis.filter(({ score }) => score.lift !== null).length;
    if (lifts === 0) {
      throw new MissingData("No API has a weighted lift, so there is nothing to compare the worlds with.", GET_RESULTS);
    }
    const study = calibrationStudy(cohort, { ...parameters, seed, progress });
    const { cohorts, apis, tasks, replicates, dependence } = study.design;
    const answered = cohort.apis.filter(({ results }) => results.runs.length > 0).length;

    show(
      md`## Five simulated worlds

        In each world, answers go through the real scoring code, and the true quality of the docs is known.

        - **Crisp**: a model knows a task or does not.
        - **Fuzzy**: it knows some tasks some of the time.
        - **Easy**: the tasks that it knows are also the easy ones to look up.
        - **Harm**: the docs break a quarter of the answers that it knew.
        - **Combined**: fuzzy, easy and harm together.

        Each figure comes from ${count(cohorts, "cohort")} of ${count(apis, "API")}, with ${count(tasks, "task")} and
        ${count(replicates, "replicate")}. **Bias** is an estimator's ρ with fame less that of true quality.
        **Coverage** is how often its 95% interval holds the true 0, and **cleared** how often it is rightly declared
        decorrelated. **Power** is how often it finds a true correlation of ${dependence}, which means little where the
        bias is large. **Accuracy** is its ρ with true quality.`,
      biasChart(study),
      estimatorTable(study.estimators, cohorts),
      cohorts < 100 &&
        note(md`Shares of ${count(cohorts, "cohort")} are rough: they can be off by about ${Math.round(100 / Math.sqrt(cohorts))} points.
          For finer ones run \`doclift study calibration --param cohorts=200\`.`),
      md`## Which world is this cohort in?

        These marks come from the cohort's own answers. Real data can differ from all five worlds.`,
      answered < apis &&
        note(
          `This cohort has answers for ${count(answered, "API")} and the simulated ones ${apis}, so expect less power than is shown.`,
        ),
      marksTable(study),
      md`## Verdict`,
      calibrationVerdict(study, lifts),
    );
    const resembled = study.estimators.filter(({ world }) => study.resemblance.judgedIn.includes(world));
    return { result: study, summary: [marksTable(study), estimatorTable(resembled, cohorts)] };
  },
});
