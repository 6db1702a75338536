import { badge, type Cells, type Inline, link, md, note, type Page } from "../notebook/cells.js";
import { MissingData } from "../notebook/notebook.js";
import type { StudyRun } from "../notebook/run.js";
import { type Column, table } from "../notebook/table.js";
import type { AuditPage } from "./audit.js";
import { auditPath, studyPath } from "./paths.js";

const STANDINGS = {
  draft: { label: "Draft", tone: "bad", notice: "Draft: this audit is not concluded, and its figures may change." },
  concluded: { label: "Not signed off", tone: "unsure", notice: "This audit is concluded, but not signed off." },
  "signed-off": { label: "Signed off", tone: "good", notice: undefined },
} as const;

export function auditNotices(audit: AuditPage): string[] {
  return [STANDINGS[audit.standing].notice ?? [], audit.notices].flat();
}

function auditLine({ standing, headline }: AuditPage): Inline {
  return [badge(STANDINGS[standing].label, STANDINGS[standing].tone), " ", headline];
}

function studyLine({ status, verdict, error }: StudyRun): Inline {
  if (error instanceof MissingData) return [badge("Not enough data"), " ", error.reason];
  if (status === "failed") return badge("Stopped with an error", "bad");
  return verdict && md`**${verdict.headline}**`;
}

export function studiesPage(runs: StudyRun[]): Page {
  return {
    title: "Studies",
    lead: "Each study tests whether the scores deserve trust, and ends in a plain verdict.",
    cells: runs.map((run) => [
      md`## ${link(run.title, studyPath(run.name))}

      ${run.question}`,
      run.verdict ?? md`${studyLine(run)}`,
    ]),
  };
}

export function auditsPage(audits: AuditPage[]): Page {
  return {
    title: "Audits",
    lead: "An audit samples failed answers and rules on each: did the docs fail, or did the instrument?",
    cells: [
      audits.length === 0 && note("No audit is published, so the instrument's error rate is not known."),
      audits.map((audit) => md`## ${link(audit.page.title, auditPath(audit.id))}\n\n${auditLine(audit)}`),
    ],
  };
}

/** The conclusions in brief, for the front page. */
export function findingsCells(runs: StudyRun[], audits: AuditPage[]): Cells {
  const rows = [
    ...runs
      .filter((run) => run.verdict)
      .map((run) => ({ name: link(run.title, studyPath(run.name)), asks: run.question, finds: studyLine(run) })),
    ...audits.map((audit) => ({
      name: link(audit.page.title, auditPath(audit.id)),
      asks: audit.page.lead,
      finds: auditLine(audit),
    })),
  ];
  const column = (key: keyof (typeof rows)[number], label: string): Column<(typeof rows)[number]> => ({
    key,
    label,
    format: (row) => row[key],
  });
  const columns = [column("name", "Test"), column("asks", "Question"), column("finds", "Finding")];
  return rows.length > 0 && [md`## Can the scores be trusted?`, table(rows, { columns, download: false })];
}
