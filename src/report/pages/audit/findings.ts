// What an audit found: the rate, its causes and the grades.

import type { Conclusion, Overturned } from "../../../audit/conclusion/conclusion.js";
import {
  countUngraded,
  describeBound,
  describeInterval,
  describeLimit,
  particulars,
} from "../../../audit/conclusion/paragraph.js";
import { type Plan, provisionalApis, surfaceIn } from "../../../audit/records.js";
import { badge, type Cells, chart, details, type Figure, facts, figures, md, quote } from "../../../notebook/cells.js";
import { table } from "../../../notebook/table.js";
import { shownScore } from "../../../score/shown.js";
import { count, percent } from "../../../util/text.js";
import { apiLink } from "../../paths.js";
import { describeGrade } from "../labels.js";
import { needGradeCells } from "./needs.js";

const CONTROL_NAMES = {
  pass: "Control: passes",
  excluded: "Control: excluded tasks",
  permitted: "Control: permitted answers",
};

function overturnedFigure(overturned: Overturned): Figure {
  const ungraded = countUngraded(overturned);
  const caveat = ungraded > 0 ? `${ungraded} of these APIs had no grade; ` : "";
  const value = `${overturned.count} of ${overturned.sampled}`;
  return { label: "Grades overturned", value, detail: caveat + describeBound(overturned) };
}

function controlFigure({ name, errors, ruled, errorRate }: Conclusion["controls"][number]): Figure {
  const detail = `${errors} of ${ruled} wrong or unsure; ${describeInterval(errorRate)}`;
  return { label: CONTROL_NAMES[name], value: percent(errorRate.estimate), detail };
}

function rateFigures(conclusion: Conclusion): Figure[] {
  const { errorRate, cautious, errors, ruled } = conclusion.needs ?? conclusion;
  const [label, what] = conclusion.needs
    ? ["Needs wrongly blamed", "missing or contradicted needs"]
    : ["Instrument-error rate", "failed cells"];
  const caution = cautious ? `; cautiously, ${percent(cautious.low)} to ${percent(cautious.high)}` : "";
  return [
    { label, value: percent(errorRate.estimate), detail: describeInterval(errorRate) + caution },
    { label: "Errors found", value: `${errors} of ${ruled}`, detail: `${what} ruled` },
  ];
}

function keyFigures(conclusion: Conclusion): Figure[] {
  const { ruled, overturned, sequential, controls } = conclusion;
  if (ruled === 0 && controls.length > 0) {
    return [...controls.map(controlFigure), ...(overturned ? [overturnedFigure(overturned)] : [])];
  }
  const certificate = sequential && {
    label: `Below ${describeLimit(sequential.limit)}`,
    value: sequential.certified ? "Certified" : "Not certified",
    detail: "sequential test, 95% confidence",
  };
  return [
    ...(certificate ? [certificate] : []),
    ...rateFigures(conclusion),
    ...(overturned ? [overturnedFigure(overturned)] : []),
  ];
}

function rateCells(conclusion: Conclusion, { follows }: Plan): Cells {
  const rates = [
    { counted: "Headline", ...conclusion },
    { counted: "Without unsure rulings", ...conclusion.withoutUnsure },
    { counted: "Without model slips", ...conclusion.withoutSlips },
    ...(follows ? [{ counted: "Before the correction", errors: null, ...follows }] : []),
    ...conclusion.controls.map((control) => ({ counted: CONTROL_NAMES[control.name], ...control })),
  ].map(({ counted, errors, errorRate: { estimate, low, high } }) => ({ counted, errors, estimate, low, high }));
  const axis = { format: "%", title: "Share that are instrument errors" };
  return [
    md`## The instrument-error rate

    Each ruled cell is weighted by its chance of being drawn, so the rate can differ from the plain share. The headline
    counts an unsure ruling as an error. It also counts a model's slip on clear docs, which no fix to the instrument cures.`,
    chart(
      {
        width: 440,
        height: { step: 30 },
        data: { values: rates },
        encoding: { y: { field: "counted", type: "nominal", sort: null, title: null } },
        layer: [
          {
            mark: { type: "rule", strokeWidth: 2 },
            encoding: { x: { field: "low", type: "quantitative", axis, scale: { zero: true } }, x2: { field: "high" } },
          },
          {
            mark: { type: "point", filled: true, size: 90, opacity: 1 },
            encoding: { x: { field: "estimate", type: "quantitative" } },
          },
        ],
      },
      { alt: "Each rate with its 95% interval. The table below holds the values." },
    ),
    table(rates, {
      caption: "Each rate with its 95% interval",
      columns: [
        { key: "counted", label: "Counted" },
        { key: "errors", label: "Errors" },
        { key: "estimate", label: "Rate", format: (row) => percent(row.estimate) },
        { key: "low", label: "Low", format: (row) => percent(row.low) },
        { key: "high", label: "High", format: (row) => percent(row.high) },
      ],
    }),
  ];
}

function causeCells({ causes, needs }: Conclusion): Cells {
  const values = causes.map(({ ruling, cause, cells }) => ({ ruling, cause: cause ?? "no cause given", cells }));
  return [
    md`## Causes`,
    chart(
      {
        width: 440,
        height: { step: 24 },
        data: { values },
        mark: "bar",
        encoding: {
          y: { field: "cause", type: "nominal", sort: "-x", title: null },
          x: {
            field: "cells",
            type: "quantitative",
            title: needs ? "Ruled needs" : "Ruled cells",
            axis: { tickMinStep: 1, format: "d" },
          },
          color: { field: "ruling", type: "nominal", title: null, legend: { orient: "top" } },
        },
      },
      {
        alt: values.map(({ ruling, cause, cells }) => `${ruling}, ${cause}: ${cells}`).join("; "),
        caption: "Counts in the sample, not weighted.",
      },
    ),
  ];
}

function gradeCells(
  overturned: Overturned,
  { withoutSlips, unreachable }: Conclusion,
  provisional: Set<string>,
  plan: Plan,
): Cells {
  const rows = overturned.apis.map((api, at) => ({
    api: api.api,
    published: describeGrade(api.before, provisional.has(api.api)),
    asPasses: describeGrade(api.asPasses, provisional.has(api.api)),
    dropped: describeGrade(api.dropped, provisional.has(api.api)),
    overturned: api.overturned,
    withoutSlips: withoutSlips.overturned?.apis[at]?.overturned ?? false,
  }));
  const outcome = (changed: boolean): ReturnType<typeof badge> =>
    changed ? badge("overturned", "bad") : badge("stands", "good");
  return [
    md`## Grades

    A grade is overturned if its letter or status changes when the instrument errors are counted as passes, or when
    they are dropped.`,
    table(rows, {
      caption: "The sampled grades",
      columns: [
        { key: "api", label: "API", format: (row) => apiLink(row.api, surfaceIn(plan, row.api)) },
        { key: "published", label: "As drawn" },
        { key: "asPasses", label: "Errors as passes" },
        { key: "dropped", label: "Errors dropped" },
        { key: "overturned", label: "Grade", format: (row) => outcome(row.overturned) },
        { key: "withoutSlips", label: "Without slips", format: (row) => outcome(row.withoutSlips) },
      ],
    }),
    unreachable.ruled > 0 &&
      md`${count(unreachable.ruled, "API")} had unreachable docs. There the verdict itself was ruled, apart from the
      rate: ${unreachable.errors} did not hold.`,
  ];
}

function lowGradeCells({ lowGrades, design }: Conclusion, plan: Plan): Cells {
  const rows = lowGrades.map((row) => ({ ...row, properties: row.properties.join(". ") }));
  return [
    md`## What the low grades say of the docs

    Each grade of C or below that the sample reached. ${design === "api" ? "Every failed cell of these APIs was ruled." : "Only the sampled cells were ruled, so the counts are a part of each API's failures."}`,
    table(rows, {
      caption: "Low grades, decoded",
      limit: rows.length,
      columns: [
        { key: "api", label: "API", format: (row) => apiLink(row.api, surfaceIn(plan, row.api)) },
        {
          key: "grade",
          label: "Grade",
          format: (row) => `${row.provisional ? "provisional" : row.grade}\u00A0(${shownScore(row.score)})`,
        },
        { key: "properties", label: "What is wrong with the docs", format: (row) => row.properties || "Nothing found" },
        { key: "errors", label: "Errors" },
        {
          key: "decoded",
          label: "Mainly the docs",
          format: (row) => (row.decoded ? badge("yes", "good") : badge("no", "bad")),
        },
      ],
    }),
  ];
}

/** `signed` is the paragraph that was signed off, which may be in an earlier release's words. */
export function findingCells(plan: Plan, conclusion: Conclusion, signed: string | undefined): Cells {
  const provisional = provisionalApis(plan);
  return [
    figures(...keyFigures(conclusion)),
    quote(conclusion.paragraph, "The conclusion, computed from the rulings"),
    facts(particulars(plan, conclusion)),
    signed !== undefined && signed !== conclusion.paragraph && details("The words that were signed off", quote(signed)),
    conclusion.ruled > 0 && [rateCells(conclusion, plan), causeCells(conclusion)],
    conclusion.needs &&
      conclusion.needs.ruled > 0 && [causeCells(conclusion), needGradeCells(conclusion.needs, provisional, plan)],
    !conclusion.needs && conclusion.overturned && gradeCells(conclusion.overturned, conclusion, provisional, plan),
    conclusion.lowGrades.length > 0 && lowGradeCells(conclusion, plan),
  ];
}
