import { nounOf } from "../records.js";
import { resolveRulings } from "../rulings/resolve.js";
import { readRulings } from "../rulings/rulings.js";
import { countedPart } from "../rulings/sequential.js";
import type { Audit } from "../store.js";
import { agreementOf } from "./agreement.js";
import { currentConclusion, isSigned, listAuditors, partyNotice } from "./conclude.js";
import type { Agreement, Conclusion } from "./conclusion.js";

/** How far an audit has come. It gives away no cell's ruling. */
export interface AuditStatus {
  id: string;
  design: string;
  /** What `cells` counts. */
  noun: "cell" | "need";
  standing: "draft" | "concluded" | "signed-off";
  /** What the conclusion needs: the whole sample, unless a sequential test has stopped. */
  cells: number;
  ruled: number;
  disputed: number;
  auditors: Conclusion["auditors"];
  agreement: Agreement;
  notices: string[];
}

/** Who has ruled, how far they agree and what is left. */
export function auditStatus(audit: Audit): AuditStatus {
  const rulings = readRulings(audit);
  const { findings, disputed } = resolveRulings(rulings);
  const { evidence } = countedPart(audit, findings);
  const unsigned = currentConclusion(audit) ? "concluded" : "draft";
  return {
    id: audit.plan.id,
    design: audit.plan.design,
    noun: nounOf(audit.plan),
    standing: isSigned(audit) ? "signed-off" : unsigned,
    cells: evidence.length,
    ruled: evidence.filter(({ id }) => findings.has(id)).length,
    disputed: evidence.filter(({ id }) => disputed.has(id)).length,
    auditors: listAuditors(rulings),
    agreement: agreementOf(rulings),
    notices: partyNotice(audit, findings),
  };
}
