// The grades that an audit of missing and contradicted needs reached.

import type { Conclusion } from "../../../audit/conclusion/conclusion.js";
import { type Plan, surfaceIn } from "../../../audit/records.js";
import { badge, type Cells, md } from "../../../notebook/cells.js";
import { table } from "../../../notebook/table.js";
import { apiLink } from "../../paths.js";
import { describeGrade } from "../labels.js";

type Needs = NonNullable<Conclusion["needs"]>;

export function needGradeCells({ grades }: Needs, provisional: Set<string>, plan: Plan): Cells {
  // Only where all of an API's needs were drawn can its grade be said to stand.
  const held = plan.design === "api" ? "stands" : "not overturned";
  const rows = grades.map(({ api, before, dropped, asPasses, overturned }) => ({
    api,
    published: describeGrade(before, provisional.has(api)),
    dropped: describeGrade(dropped, provisional.has(api)),
    stated: describeGrade(asPasses, provisional.has(api)),
    outcome: overturned ? "overturned" : dropped ? held : "no grade",
  }));
  const tone = (outcome: string): "bad" | "good" | "neutral" =>
    outcome === "overturned" ? "bad" : outcome === "stands" ? "good" : "neutral";
  return [
    md`## Grades

    A grade is overturned if its letter changes when the needs that were ruled to be wrongly blamed are left out of
    completeness. A need that nobody ruled stays as it was.`,
    table(rows, {
      caption: "The grades that the sample reached",
      columns: [
        { key: "api", label: "API", format: (row) => apiLink(row.api, surfaceIn(plan, row.api)) },
        { key: "published", label: "As drawn" },
        { key: "dropped", label: "Errors left out" },
        { key: "stated", label: "Errors as stated" },
        { key: "outcome", label: "Grade", format: (row) => badge(row.outcome, tone(row.outcome)) },
      ],
    }),
  ];
}
