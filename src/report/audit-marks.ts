// The index's marks on audited grades, for commands that build no report.
import { unlessDamaged } from "../audit/cleared.js";
import { currentConclusion } from "../audit/conclude.js";
import { resolveRulings } from "../audit/resolve.js";
import { readRulings } from "../audit/rulings.js";
import { listAudits, openAudit } from "../audit/store.js";
import type { Workspace } from "../records/workspace.js";
import type { Cohort } from "../score/cohort.js";
import { auditedApis } from "./audit-rulings.js";
import type { Entry } from "./formats.js";
import { auditMark, auditsOf } from "./profile-audits.js";

export type AuditMarks = readonly Pick<Entry, "api" | "audited">[];

export function auditMarks(workspace: Workspace, { apis, model }: Cohort): AuditMarks {
  const audits = unlessDamaged(() => listAudits(workspace)).flatMap((id) =>
    unlessDamaged(() => {
      const audit = openAudit(workspace, id);
      const conclusion = currentConclusion(audit);
      if (!conclusion) return [];
      const { findings } = resolveRulings(readRulings(audit));
      return [{ model: audit.plan.model, apis: auditedApis(audit, conclusion, findings) }];
    }),
  );
  return apis.map(({ score }) => ({ api: score.api, audited: auditMark(auditsOf(audits, score, model), score) }));
}
