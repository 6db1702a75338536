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
  verdict,
} from "doclift";
import { quantity } from "./parts/charts.js";
import { GET_RESULTS, listed, MEASURE_NAMES, plain, signed, whole } from "./parts/wording.js";

/** A bias below this is small beside the margin of a fame study. */
const TOLERATED_BIAS = 0.1;

const size = (description: string, max: number) =>
  ({ description: `${description}; 0 follows the cohort`, default: 0, min: 0, max, whole: true }) as const;

function biasChart({ estimators }: CalibrationStudy): Cells {
  const values = estimators.map(({ world, estimator, bias }) => ({ world, Estimator: MEASURE_NAMES[estimator], bias }));
  const legend = { field: "Estimator", type: "nominal", sort: null, title: null } as const;
  const x = quantity("bias", { title: "Bias in ρ with fame", domain: [-0.8, 0.8] });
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
      caption: `Simulated. An estimator free of fame would sit at 0; the band is ±${TOLERATED_BIAS}.`,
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
    ["Closed-book consistency", consistency, "0.9", "0.4 in fuzzy", "needs two closed-book replicates"],
    ["Retention", retention, "1", "0.75 in harm", ""],
    ["Easiness of known templates", easiness, "0", "0.7 in easy", "needs five shared templates"],
  ] as const;
  const rows = marks.map(([mark, value, crisp, other, lack]) => ({
    Mark: mark,
    "This cohort": value === null ? `unknown: ${retention === null ? "needs ten known answers" : lack}` : plain(value),
    "In crisp": crisp,
    Elsewhere: other,
  }));
  return table(rows, { caption: "The marks that tell the worlds apart" });
}

function calibrationVerdict({
  resemblance: { worlds, judgedIn, hasTemplates },
  worstBias,
  design,
}: CalibrationStudy): Cells {
  const describe = (rows: typeof worstBias): string =>
    listed(rows.map(({ estimator, bias }) => `${MEASURE_NAMES[estimator].toLowerCase()} (${signed(bias)})`));
  const safe = worstBias.filter(({ bias }) => Math.abs(bias) <= TOLERATED_BIAS);
  const unsafe = worstBias.slice(safe.length);
  const close = worstBias.filter(({ bias, error }) => Math.abs(Math.abs(bias) - TOLERATED_BIAS) < 2 * (error ?? 0));
  const sentences = [
    `These data ${worlds.length > 1 ? "could come from" : "resemble"} the ${listed(worlds, "or")} world.`,
    judgedIn.length > worlds.length &&
      `Biases can cancel there by luck, so each estimator is judged by its worst in ${listed(judgedIn)}.`,
    safe.length > 0 && `The bias stays within ±${TOLERATED_BIAS} for ${describe(safe)}.`,
    unsafe.length > 0 && `The bias goes beyond ±${TOLERATED_BIAS} for ${describe(unsafe)}.`,
    close.length > 0 &&
      `Simulation error could put ${describe(close)} on either side of that bar; more cohorts would tell.`,
    safe.length === 0 && design.replicates < 2 && "Closed-book replicates would help.",
    safe.length === 0 && !hasTemplates && "Templates that APIs share would let adjusted lift allow for difficulty.",
  ];
  const explanation = sentences.filter(Boolean).join(" ");
  if (safe.length === 0) return verdict("No estimator is safe here", explanation, "bad");
  // Among those that will do, the order of their small biases is mostly noise.
  const names = Object.entries(MEASURE_NAMES).filter(([name]) => safe.some(({ estimator }) => estimator === name));
  return verdict(
    `Trust the ${listed(
      names.map(([, name]) => name.toLowerCase()),
      "or",
    )}`,
    explanation,
    "good",
  );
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
    if (cohort.apis.every(({ score }) => score.lift === null)) {
      throw new MissingData("No API has a weighted lift, so there is nothing to compare the worlds with.", GET_RESULTS);
    }
    const study = calibrationStudy(cohort, { ...parameters, seed, progress });
    const { cohorts, apis, tasks, replicates, dependence } = study.design;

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
        note(md`Shares of ${count(cohorts, "cohort")} are rough: they can be off by ${Math.round(100 / Math.sqrt(cohorts))} points.
          For finer ones run \`doclift study calibration --param cohorts=200\`.`),
      md`## Which world is this cohort in?

        These marks come from the cohort's own answers. Real data can differ from all five worlds.`,
      cohort.apis.length < apis &&
        note(`With only ${count(cohort.apis.length, "API")}, the marks are rough and the power is below that shown.`),
      marksTable(study),
      md`## Verdict`,
      calibrationVerdict(study),
    );
    const resembled = study.estimators.filter(({ world }) => study.resemblance.judgedIn.includes(world));
    return { result: study, summary: [marksTable(study), estimatorTable(resembled, cohorts)] };
  },
});
