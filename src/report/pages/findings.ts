import { badge, type Cells, type Inline, link, md, type NotebookPage, note, verdict } from "../../notebook/cells.js";
import { MissingData } from "../../notebook/notebook.js";
import type { StudyRun } from "../../notebook/run.js";
import { type Column, table } from "../../notebook/table.js";
import { auditPath, studyPath } from "../paths.js";
import type { AuditPage } from "./audit/page.js";

const STANDINGS = {
  draft: { label: "Draft", tone: "bad", notice: "Draft: this audit is not concluded, and its figures may change." },
  concluded: { label: "Not signed off", tone: "unsure", notice: "This audit is concluded, but not signed off." },
  "signed-off": { label: "Signed off", tone: "good", notice: undefined },
} as const;

function otherSigner({ signedBy }: AuditPage): string | undefined {
  return signedBy && signedBy.kind !== "person" ? `a ${signedBy.kind}` : undefined;
}

export function auditNotices(audit: AuditPage): string[] {
  const signer = otherSigner(audit);
  const own = signer ? `This audit was signed off by ${signer}, not by a person.` : STANDINGS[audit.standing].notice;
  return [own ?? [], audit.notices].flat();
}

/** Away from the audit's own page, provisional scores are explained only where the finding counts one. */
export function briefNotices(audit: AuditPage): string[] {
  const counted = [...audit.apis.values()].some(({ drawn, grade }) => drawn.provisional?.length && grade?.overturned);
  return auditNotices(audit).filter((notice) => counted || notice !== audit.provisionalNotice);
}

/** Green only where people ruled and signed, and found the instrument sound. */
export function auditLine(audit: AuditPage): Inline {
  const { standing, headline, decidedBy, failure } = audit;
  const { label, tone } = STANDINGS[standing];
  const signer = otherSigner(audit);
  const others = (["model", "simulation"] as const).filter((kind) => decidedBy?.[kind]);
  const isQualified = signer || others.length > 0 || failure !== null;
  const badges = [
    badge(signer ? `${label} by ${signer}` : label, isQualified ? "unsure" : tone),
    ...others.map((kind) => badge(`${decidedBy?.person ? "Partly ruled" : "Ruled"} by a ${kind}`, "unsure")),
  ];
  return [badges.map((each) => [each, " "]), headline];
}

/** Those that no later audit has followed up. */
export function standingAudits(audits: readonly AuditPage[]): AuditPage[] {
  const followed = audits.flatMap(({ standing, follows }) => (standing === "draft" ? [] : follows));
  return audits.filter(({ id }) => !followed.includes(id));
}

export function failedAudits(audits: readonly AuditPage[]): AuditPage[] {
  return standingAudits(audits).filter(({ failure }) => failure !== null);
}

/** Goes above the scores and the studies, which take every verdict as it stands. */
export function failureCells(audits: AuditPage[]): Cells {
  return failedAudits(audits).map((audit) =>
    verdict(
      audit.failure ?? "",
      md`${audit.headline} ${briefNotices(audit).join(" ")}

      No score or study here is corrected for those errors. Read ${link(`the audit "${audit.id}"`, auditPath(audit.id))} first.`,
      "bad",
    ),
  );
}

function studyLine({ status, verdict, error }: StudyRun): Inline {
  if (error instanceof MissingData) return [badge("Not enough data"), " ", error.reason];
  if (status === "failed") return badge("Stopped with an error", "bad");
  return verdict && md`**${verdict.headline}**`;
}

export function studiesPage(runs: StudyRun[], audits: AuditPage[]): NotebookPage {
  return {
    title: "Studies",
    lead: "Each study tests whether the scores deserve trust, and ends in a plain verdict.",
    cells: [
      failureCells(audits),
      runs.map((run) => [
        md`## ${link(run.title, studyPath(run.name))}

      ${run.question}`,
        run.verdict ?? md`${studyLine(run)}`,
      ]),
    ],
  };
}

export function auditsPage(audits: AuditPage[]): NotebookPage {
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
export function findingsCells(runs: StudyRun[], audits: AuditPage[], studied?: string): Cells {
  const failed = failedAudits(audits);
  const ordered = [...failed, ...audits.filter((audit) => !failed.includes(audit))];
  // An audit tests the verdicts on which every study rests.
  const rows = [
    ...ordered.map((audit) => ({
      name: link(audit.page.title, auditPath(audit.id)),
      asks: audit.page.lead,
      finds: auditLine(audit),
    })),
    ...runs
      .filter((run) => run.verdict)
      .map((run) => ({
        name: link(run.title, studyPath(run.name)),
        asks: studied ? `${run.question} (Of ${studied} only.)` : run.question,
        finds: studyLine(run),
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
