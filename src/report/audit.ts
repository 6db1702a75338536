import { currentConclusion } from "../audit/conclude.js";
import type { Conclusion } from "../audit/conclusion.js";
import { describeRate } from "../audit/paragraph.js";
import { supersededApis } from "../audit/provenance.js";
import { resolveRulings } from "../audit/resolve.js";
import { readRulings } from "../audit/rulings.js";
import { type AuditStatus, auditStatus } from "../audit/status.js";
import { type Audit, listAudits, openAudit } from "../audit/store.js";
import { type Cells, figures, md, type Page } from "../notebook/cells.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { count, percent } from "../util/text.js";
import { findingCells } from "./audit-findings.js";
import { needHeadline } from "./audit-needs.js";
import { checkCells, designCells, rulingCells, ticketCells } from "./audit-receipts.js";

export interface AuditPage {
  id: string;
  standing: AuditStatus["standing"];
  /** The audit's own reference model. */
  model: string | null;
  notices: string[];
  headline: string;
  page: Page;
  result: object;
}

/** A draft shows no ruling and no cell's stratum, since auditors may read it. */
function draftCells(audit: Audit, { cells, ruled, disputed }: AuditStatus): Cells {
  return [
    figures(
      { label: "To rule", value: cells },
      { label: "Ruled", value: ruled },
      { label: "Disputed", value: disputed },
    ),
    md`No rate is given until every cell is ruled and \`doclift audit conclude\` has been run on those rulings.`,
    designCells(audit),
  ];
}

function concludedCells(audit: Audit, conclusion: Conclusion): Cells {
  const { findings } = resolveRulings(readRulings(audit));
  return [
    findingCells(audit.plan, conclusion),
    rulingCells(audit, conclusion, findings),
    checkCells(conclusion),
    designCells(audit, conclusion),
    ticketCells(audit),
  ];
}

function headlineOf(status: AuditStatus, conclusion: Conclusion | undefined): string {
  if (!conclusion) return `Not concluded: ${status.ruled} of ${count(status.cells, status.noun)} ruled.`;
  if (conclusion.needs) return needHeadline(conclusion.needs);
  if (conclusion.ruled === 0) return "The sample holds no failed cell, so it gives no instrument-error rate.";
  const caution = conclusion.cautious ? ` Cautiously, it may reach ${percent(conclusion.cautious.high)}.` : "";
  return `Instrument-error rate ${describeRate(conclusion.errorRate)}, from ${count(conclusion.ruled, "ruled cell")}.${caution}`;
}

async function auditPage(snapshot: Snapshot, audit: Audit): Promise<AuditPage> {
  const { id, model, notices } = audit.plan;
  const status = auditStatus(audit);
  const conclusion = currentConclusion(audit);
  const superseded = (await supersededApis(snapshot, audit.plan)).length;
  const outdated = `This audit is of earlier verdicts than today's for ${superseded} of its ${count(audit.plan.apis.length, "API")}, after a rescan or regrade.`;
  return {
    id,
    standing: status.standing,
    model,
    notices: [...(conclusion?.notices ?? notices), ...(superseded > 0 ? [outdated] : [])],
    headline: headlineOf(status, conclusion),
    page: {
      title: `Audit: ${id}`,
      lead: `When ${status.noun === "need" ? "a need counts as missing or contradicted" : "a model fails a task"}, is the documentation at fault, or the instrument?`,
      cells: conclusion ? concludedCells(audit, conclusion) : draftCells(audit, status),
    },
    result: conclusion ?? { id, cells: status.cells, ruled: status.ruled, disputed: status.disputed },
  };
}

/** A page for each audit, drafts included. */
export function auditPages(snapshot: Snapshot): Promise<AuditPage[]> {
  const { workspace } = snapshot;
  return Promise.all(listAudits(workspace).map((id) => auditPage(snapshot, openAudit(workspace, id))));
}
