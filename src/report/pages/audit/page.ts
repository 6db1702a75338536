import { computeConclusion, currentConclusion } from "../../../audit/conclusion/conclude.js";
import type { Conclusion } from "../../../audit/conclusion/conclusion.js";
import { describeControls, describeRate, provisionalNotice } from "../../../audit/conclusion/paragraph.js";
import { type AuditStatus, auditStatus } from "../../../audit/conclusion/status.js";
import type { Signoff } from "../../../audit/records.js";
import { supersededApis } from "../../../audit/rounds/provenance.js";
import { resolveRulings } from "../../../audit/rulings/resolve.js";
import { readRulings } from "../../../audit/rulings/rulings.js";
import { type Audit, listAudits, openAudit, readSignoff } from "../../../audit/store.js";
import { type Cells, figures, md, type NotebookPage } from "../../../notebook/cells.js";
import type { Snapshot } from "../../../snapshot/snapshot.js";
import { DocliftError } from "../../../util/errors.js";
import { count, percent } from "../../../util/text.js";
import { failureOf } from "./failure.js";
import { findingCells } from "./findings.js";
import { checkCells, designCells, rulingCells, ticketCells } from "./receipts.js";
import { type AuditedApi, auditedApis } from "./rulings.js";

export interface AuditPage {
  id: string;
  standing: AuditStatus["standing"];
  /** The audit's own reference model. */
  model: string | null;
  notices: string[];
  /** The one of `notices` that concerns only provisional scores. */
  provisionalNotice: string | false;
  headline: string;
  /** Null unless it is signed off. */
  signedBy: Pick<Signoff, "by" | "kind"> | null;
  /** Null in a draft. */
  decidedBy: Conclusion["decidedBy"] | null;
  /** What it found against the instrument, if that must come before any score. */
  failure: string | null;
  /** The audit before its correction round. */
  follows: string | undefined;
  /** Empty in a draft. */
  apis: ReadonlyMap<string, AuditedApi>;
  page: NotebookPage;
  result: object;
}

/** A draft shows no ruling and no cell's stratum, since auditors may read it. */
function draftCells(audit: Audit, { cells, noun, ruled, disputed }: AuditStatus): Cells {
  return [
    figures(
      { label: "To rule", value: cells },
      { label: "Ruled", value: ruled },
      { label: "Disputed", value: disputed },
    ),
    md`No rate is given until every ${noun} is ruled and \`doclift audit conclude\` has been run on those rulings.`,
    designCells(audit),
  ];
}

function concludedCells(
  audit: Audit,
  conclusion: Conclusion,
  apis: AuditPage["apis"],
  signed: string | undefined,
): Cells {
  return [
    findingCells(audit.plan, conclusion, signed),
    rulingCells(audit, conclusion, apis),
    checkCells(conclusion),
    designCells(audit, conclusion),
    ticketCells(audit),
  ];
}

function headlineOf(status: AuditStatus, conclusion: Conclusion | undefined): string {
  if (!conclusion) return `Not concluded: ${status.ruled} of ${count(status.cells, status.noun)} ruled.`;
  const { needs, controls } = conclusion;
  const { ruled, errorRate, cautious } = needs ?? conclusion;
  if (needs && ruled === 0) return "The sample holds no missing or contradicted need, so it gives no rate.";
  if (ruled === 0) {
    const none = "The sample holds no failed cell, so it gives no instrument-error rate.";
    return [none, ...describeControls(controls)].join(" ");
  }
  const [rate, unit] = needs ? ["Needs wrongly blamed on the docs:", "need"] : ["Instrument-error rate", "cell"];
  const caution = cautious ? ` Cautiously, it may reach ${percent(cautious.high)}.` : "";
  return `${rate} ${describeRate(errorRate)}, from ${count(ruled, `ruled ${unit}`)}.${caution}`;
}

/** Where the rulings no longer give a conclusion, the stored one is shown and `verifyAudit` names the fault. */
function inTodaysWords(audit: Audit, stored: Conclusion): Conclusion {
  try {
    return { ...stored, paragraph: computeConclusion(audit, stored.checks).paragraph };
  } catch (error) {
    if (error instanceof DocliftError) return stored;
    throw error;
  }
}

async function auditPage(snapshot: Snapshot, audit: Audit): Promise<AuditPage> {
  const { id, model, notices } = audit.plan;
  const status = auditStatus(audit);
  const stored = currentConclusion(audit);
  const conclusion = stored && inTodaysWords(audit, stored);
  const signoff = status.standing === "signed-off" ? readSignoff(audit) : undefined;
  const apis = conclusion ? auditedApis(audit, conclusion, resolveRulings(readRulings(audit)).findings) : new Map();
  const superseded = (await supersededApis(snapshot, audit.plan)).length;
  const outdated = `This audit is of earlier verdicts than today's for ${superseded} of its ${count(audit.plan.apis.length, "API")}, after a rescan or regrade.`;
  return {
    id,
    standing: status.standing,
    model,
    notices: [...(conclusion?.notices ?? notices), ...(superseded > 0 ? [outdated] : [])],
    provisionalNotice: provisionalNotice(audit.plan),
    headline: headlineOf(status, conclusion),
    signedBy: signoff ? { by: signoff.by, kind: signoff.kind } : null,
    decidedBy: conclusion?.decidedBy ?? null,
    failure: conclusion ? failureOf(conclusion) : null,
    follows: audit.plan.follows?.id,
    apis,
    page: {
      title: `Audit: ${id}`,
      lead:
        audit.plan.frame.units === 0
          ? "When a model passes a task, was its answer right?"
          : `When ${status.noun === "need" ? "a need counts as missing or contradicted" : "a model fails a task"}, is the documentation at fault, or the instrument?`,
      cells: conclusion
        ? concludedCells(audit, conclusion, apis, signoff && stored?.paragraph)
        : draftCells(audit, status),
    },
    result: stored ?? { id, cells: status.cells, ruled: status.ruled, disputed: status.disputed },
  };
}

/** A page for each audit, drafts included. */
export function auditPages(snapshot: Snapshot): Promise<AuditPage[]> {
  const { workspace } = snapshot;
  return Promise.all(listAudits(workspace).map((id) => auditPage(snapshot, openAudit(workspace, id))));
}
