// The index's marks on audited grades, for commands that build no report.
import { fromConcluded } from "../../../audit/conclusion/cleared.js";
import type { Workspace } from "../../../records/workspace.js";
import type { Cohort } from "../../../score/cohort.js";
import type { Entry } from "../../formats.js";
import { auditMark, auditsOf } from "../profile/audits.js";
import { auditedApis } from "./rulings.js";

export type AuditMarks = readonly Pick<Entry, "api" | "audited">[];

export function auditMarks(workspace: Workspace, { apis, model }: Cohort): AuditMarks {
  const audits = fromConcluded(workspace, (audit, conclusion, findings) => [
    { model: audit.plan.model, apis: auditedApis(audit, conclusion, findings) },
  ]);
  return apis.map(({ score }) => ({ api: score.api, audited: auditMark(auditsOf(audits, score, model), score) }));
}
