import { type Cells, link, md, type NotebookPage, note } from "../../notebook/cells.js";
import { table } from "../../notebook/table.js";
import { slug } from "../../records/ids.js";
import type { Cohort } from "../../score/cohort.js";
import type { Bank } from "../../tasks/banks.js";
import { distinct } from "../../util/collections.js";
import { count } from "../../util/text.js";

export const bankPath = (id: string): string => `task-banks/${slug(id)}.json`;

function bankCells({ id, version, description, hash, templates }: Bank, { apis }: Cohort): Cells {
  const others = distinct(apis.flatMap(({ scan }) => scan.stamp.banks?.[id] ?? [])).filter((used) => used !== version);
  const rows = templates.map((template) => ({
    Template: template.id,
    Question: String(template.question ?? "").replace("{goal}", String(template.goal ?? "{goal}")),
    APIs: apis.filter(({ results }) => results.tasks.some((task) => task.template === template.id)).length,
  }));
  return [
    md`## ${id} ${version}

      ${description} ${link(`${count(templates.length, "template")}, as JSON`, bankPath(id))}; hash \`${hash.slice(0, 12)}\`.`,
    others.length > 0 &&
      note(`Some scans used another version of this bank: ${others.join(", ")}. Each profile names its own.`),
    table(rows, {
      download: false,
      limit: rows.length,
      columns: [
        { key: "Template", format: (row) => md`\`${row.Template}\`` },
        "Question",
        { key: "APIs", label: "APIs asked" },
      ],
    }),
  ];
}

export function banksPage(banks: Bank[], cohort: Cohort): NotebookPage {
  const scanned = cohort.apis.filter(({ scan }) => scan.taskSet !== undefined);
  const elsewhere = cohort.apis.filter(({ scan }) => scan.kind !== "scan").length;
  return {
    title: "Task banks",
    lead: "The templates from which a scan's questions are made. Each answer is cited to a passage of the docs.",
    cells: [
      elsewhere > 0 &&
        note(
          `The results of ${count(elsewhere, "API")} were imported or simulated, and their questions did not come from these banks.`,
        ),
      banks.map((bank) => bankCells(bank, { ...cohort, apis: scanned })),
    ],
  };
}
