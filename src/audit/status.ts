import { currentConclusion } from "./conclude.js";
import { resolveRulings } from "./resolve.js";
import { rulingHistory, standingRulings } from "./rulings.js";
import type { Audit } from "./store.js";

/** How far an audit has come. It gives away no ruling. */
export interface AuditStatus {
  id: string;
  design: string;
  standing: "draft" | "concluded" | "signed-off";
  cells: number;
  ruled: number;
  disputed: number;
}

export function auditStatus(audit: Audit): AuditStatus {
  const { findings, disputed } = resolveRulings(standingRulings(rulingHistory(audit)));
  return {
    id: audit.plan.id,
    design: audit.plan.design,
    standing: currentConclusion(audit) ? "concluded" : "draft",
    cells: audit.evidence.length,
    ruled: audit.evidence.filter(({ id }) => findings.has(id)).length,
    disputed: audit.evidence.filter(({ id }) => disputed.has(id)).length,
  };
}
