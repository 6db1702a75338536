// What the published audits say of one API.

import type { z } from "zod";
import { areOurErrors } from "../../../audit/conclusion/cleared.js";
import type { RevisedGrade } from "../../../audit/conclusion/conclusion.js";
import { COUNTS_AS_ERROR } from "../../../audit/rulings/resolve.js";
import { badge, type Cells, type Inline, link, md, note } from "../../../notebook/cells.js";
import { table } from "../../../notebook/table.js";
import { slug } from "../../../records/ids.js";
import { surfaceStamped } from "../../../records/surface.js";
import type { ScoreLine } from "../../../score/score.js";
import { groupBy } from "../../../util/collections.js";
import { count, fixed } from "../../../util/text.js";
import type { IndexEntry, profileSchema } from "../../formats.js";
import { auditPath } from "../../paths.js";
import type { AuditPage } from "../audit/page.js";
import { type AuditedApi, KIND_LABELS, type Ruled, ruledBy, rulingBadge } from "../audit/rulings.js";
import { auditLine, auditNotices } from "../findings.js";
import { describeGrade } from "../labels.js";

type Scored = Pick<ScoreLine, "api" | "surface" | "scan" | "status" | "grade" | "score">;

type Audited = Pick<AuditPage, "model" | "apis">;

export interface ApiAudit<A extends Audited = AuditPage> extends AuditedApi {
  audit: A;
  /** Whether it audited the very score that is published. */
  current: boolean;
}

export function auditsOf<A extends Audited>(audits: readonly A[], today: Scored, model: string | null): ApiAudit<A>[] {
  return audits.flatMap((audit) => {
    const own = audit.apis.get(today.api);
    if (own?.surface !== surfaceStamped(today.surface)) return [];
    const { scan, status, score } = own.drawn;
    const isSameScore = status === today.status && Math.abs((score ?? 0) - (today.score ?? 0)) < 1e-9;
    return { ...own, audit, current: scan === today.scan && (audit.model ?? model) === model && isSameScore };
  });
}

/** A rescan that gives the overturned grade again has not cleared it. */
export function auditMark(audits: readonly ApiAudit<Audited>[], { grade, status }: Scored): IndexEntry["audited"] {
  const overturning = audits.filter((each) => each.grade?.overturned);
  if (overturning.some(({ current }) => current)) return "overturned";
  if (audits.some((each) => each.current && each.grade)) return "stands";
  return overturning.some(({ drawn }) => drawn.grade === grade && drawn.status === status)
    ? "overturned-earlier"
    : null;
}

/** The rulings on a scan's cells and needs, by id. */
export function rulingsOn(audits: readonly ApiAudit[], scan: string): Map<string, Ruled[]> {
  const ruled = audits.flatMap((each) => each.ruled).filter(({ item }) => item.scan === scan);
  return groupBy(ruled, ({ item }) => item.id);
}

export function rulingMarks(rulings: readonly Ruled[] = []): Inline {
  return rulings.map(({ finding }) => [
    " ",
    rulingBadge(finding),
    finding.kind !== "person" && [" ", badge(KIND_LABELS[finding.kind])],
  ]);
}

function findingOf({ audit, drawn, grade, ruled, current }: ApiAudit): Inline {
  const name = link(`The audit "${audit.id}"`, auditPath(audit.id));
  const blamed = ruled.filter(({ item }) => ["failure", "need", "unreachable"].includes(item.subject));
  const errors = blamed.filter(({ finding }) => COUNTS_AS_ERROR.headline(finding)).length;
  // A provisional score has no letter.
  const shown = (result: RevisedGrade["before"]): string =>
    drawn.provisional?.length && result.score !== null ? fixed(result.score) : describeGrade(result, false);
  const which = current ? "this grade" : `an earlier result, ${shown(drawn)} in ${drawn.scan}`;
  const tally =
    blamed.length > 0 &&
    ` Of ${count(blamed.length, "fault")} held against these docs and ruled on, ${errors || "none"} counted as the instrument's own error.`;
  if (!grade) return [name, ruled.length > 0 ? ` did not judge ${which}.` : " did not sample this API.", tally];
  const revised =
    grade.overturned &&
    grade.asPasses !== null &&
    grade.dropped !== null &&
    ` The result would be ${shown(grade.asPasses)} with those errors counted in the docs' favour, and ${shown(grade.dropped)} with them left out.`;
  return [name, grade.overturned ? md` **overturned** ${which}.` : ` upheld ${which}.`, tally, revised];
}

/** What an owner must know before changing the docs. */
export function auditWarnings(audits: readonly ApiAudit[], { audited }: IndexEntry): Cells {
  return audits.map((each) => {
    const { audit, drawn, grade, ruled, current } = each;
    const hasErrors = grade?.overturned || ruled.some(({ finding }) => COUNTS_AS_ERROR.headline(finding));
    const applies = current
      ? hasErrors || (!grade && audit.failure !== null)
      : audited === "overturned-earlier" && grade?.overturned;
    const wider = !grade && audit.failure !== null && ` Over all APIs: ${audit.headline}`;
    const tone = current && grade?.overturned ? "bad" : "unsure";
    const notices = audit.notices.filter((notice) => drawn.provisional?.length || notice !== audit.provisionalNotice);
    return applies === true && note([findingOf(each), wider, " ", notices.join(" ")], tone);
  });
}

export function auditCells(audits: readonly ApiAudit[]): Cells {
  if (audits.length === 0) return undefined;
  return [
    md`## Audits`,
    audits.map((each) => {
      const rows = each.ruled.map(({ item, finding, href }) => ({
        finding,
        href,
        subject: item.task ?? item.need?.id ?? item.subject,
        ruling: finding.ruling,
        cause: finding.cause,
        by: ruledBy(finding),
      }));
      return [
        md`${findingOf(each)}\n\nOver all APIs: ${auditLine(each.audit)}`,
        rows.length > 0 &&
          table(rows, {
            download: false,
            limit: rows.length,
            columns: [
              { key: "subject", label: "Evidence", format: (row) => link(row.subject, row.href) },
              { key: "ruling", label: "Ruling", format: (row) => rulingBadge(row.finding) },
              { key: "cause", label: "Cause" },
              { key: "by", label: "By" },
            ],
          }),
      ];
    }),
    audits.some(({ ruled, current }) => current && ruled.some((each) => areOurErrors([each]))) &&
      md`No fix is asked for what was ruled an instrument error.`,
  ];
}

export function auditsJson(audits: readonly ApiAudit[]): z.output<typeof profileSchema>["audits"] {
  return audits.map(({ audit, drawn, current, grade, ruled }) => ({
    id: slug(audit.id),
    standing: audit.standing,
    notices: auditNotices(audit),
    scan: drawn.scan,
    current,
    grade: grade ?? null,
    rulings: ruled.map(({ item: { id, subject, task = null }, finding: { ruling, cause, kind }, href }) => ({
      id,
      subject,
      task,
      ruling,
      cause,
      kind,
      evidence: href,
    })),
  }));
}
