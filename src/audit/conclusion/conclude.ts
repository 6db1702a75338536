import { existsSync } from "node:fs";
import { join } from "node:path";
import { FORMAT } from "../../records/format.js";
import { readRecord, writeRecord } from "../../records/record-file.js";
import type { StandingRuling } from "../../records/ruling.js";
import type { Workspace } from "../../records/workspace.js";
import { withSnapshot } from "../../snapshot/snapshot.js";
import { groupBy } from "../../util/collections.js";
import { CheckError, listSome } from "../../util/errors.js";
import { readBytes } from "../../util/files.js";
import { compareText, sha256 } from "../../util/hash.js";
import { type Progress, SILENT } from "../../util/progress.js";
import { count } from "../../util/text.js";
import { checkSnapshot } from "../check.js";
import { differ, drawFaults, refuseAltered } from "../design/integrity.js";
import { nounOf } from "../records.js";
import { inForce, type Resolution, resolveRulings } from "../rulings/resolve.js";
import { readRulings, rulingFiles } from "../rulings/rulings.js";
import { countedPart } from "../rulings/sequential.js";
import { type Audit, FILES, readSignoff, withAudit } from "../store.js";
import { agreementOf } from "./agreement.js";
import { type CheckSummary, type Conclusion, conclusionSchema } from "./conclusion.js";
import { estimate } from "./estimate.js";
import { noticesOf, paragraph } from "./paragraph.js";

export function fileHashes(audit: Audit): Record<string, string> {
  const files = [FILES.plan, FILES.sample, FILES.evidence, ...rulingFiles(audit)];
  return Object.fromEntries(files.map((file) => [file, sha256(readBytes(join(audit.folder, file)))]));
}

export function listAuditors(rulings: readonly StandingRuling[]): Conclusion["auditors"] {
  return [...groupBy(inForce(rulings), ({ auditor }) => auditor)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, own]) => {
      const adjudications = own.filter(({ role }) => role === "adjudicator").length;
      return { name, kind: own[0]?.kind ?? "person", rulings: own.length - adjudications, adjudications };
    });
}

function refuseUnfinished(audit: Audit, { findings, disputed }: Resolution): void {
  const { plan, evidence } = countedPart(audit, findings);
  const open = evidence.map(({ id }) => id).filter((id) => !findings.has(id));
  const unruled = open.filter((id) => !disputed.has(id));
  const split = open.filter((id) => disputed.has(id));
  const faults = [
    unruled.length > 0 &&
      `${unruled.length} of ${count(evidence.length, nounOf(plan))} ${unruled.length === 1 ? "is" : "are"} unruled (${listSome(unruled, 3)}). Rule with "doclift audit serve ${plan.id}", or in a sheet.`,
    split.length > 0 &&
      `The auditors disagree on ${count(split.length, nounOf(plan))} (${listSome(split, 3)}). Have that settled with "doclift audit serve ${plan.id} --adjudicate".`,
  ].filter(Boolean);
  if (faults.length === 0) return;
  const sequential =
    plan.limit !== undefined ? " Its limit is not certified so far, and its budget has not ended." : "";
  throw new CheckError(`The audit "${plan.id}" cannot be concluded.${sequential} ${faults.join(" ")}`);
}

/** Says so where a dispute that counts was settled by one of its own sides. */
export function partyNotice(audit: Audit, findings: Resolution["findings"]): string[] {
  const own = countedPart(audit, findings).evidence.filter(({ id }) => findings.get(id)?.byParty).length;
  if (own === 0) return [];
  return [
    `${count(own, "dispute")} ${own === 1 ? "was" : "were"} settled by one of the auditors who disagreed, not by a third.`,
  ];
}

/** The conclusion that an audit's files give. It refuses while a cell is unruled or disputed. */
export function computeConclusion(audit: Audit, checks: CheckSummary[]): Conclusion {
  const { plan } = audit;
  const rulings = readRulings(audit);
  const resolution = resolveRulings(rulings);
  refuseUnfinished(audit, resolution);
  const estimates = estimate(audit, resolution.findings);
  const facts: Omit<Conclusion, "paragraph"> = {
    format: FORMAT,
    id: plan.id,
    design: plan.design,
    model: plan.model,
    notices: [...noticesOf(plan, estimates.decidedBy), ...partyNotice(audit, resolution.findings)],
    ...estimates,
    agreement: agreementOf(rulings),
    checks,
    auditors: listAuditors(rulings),
    basis: fileHashes(audit),
  };
  return conclusionSchema.parse({ ...facts, paragraph: paragraph(plan, facts) });
}

export function storedConclusion({ folder }: Audit): Conclusion | undefined {
  const path = join(folder, FILES.conclusion);
  return existsSync(path) ? readRecord(path, conclusionSchema) : undefined;
}

/** The stored conclusion, unless the audit has changed since. */
export function currentConclusion(audit: Audit): Conclusion | undefined {
  const conclusion = storedConclusion(audit);
  return conclusion && !differ(conclusion.basis, fileHashes(audit)) ? conclusion : undefined;
}

/** Whether the audit is signed off, and still as it was signed. */
export function isSigned(audit: Audit): boolean {
  const signoff = readSignoff(audit);
  if (!signoff || !currentConclusion(audit)) return false;
  return signoff.conclusion === sha256(readBytes(join(audit.folder, FILES.conclusion)));
}

async function summariseChecks(workspace: Workspace, progress: Progress): Promise<CheckSummary[]> {
  const results = await withSnapshot(workspace, (snapshot) => checkSnapshot(snapshot, progress));
  return results.map((check) => ({ ...check, findings: check.findings.length }));
}

/** Estimates the instrument-error rate and writes `conclusion.json`. A signed-off conclusion is returned as it is. */
export function concludeAudit(workspace: Workspace, id: string, progress: Progress = SILENT): Promise<Conclusion> {
  return withAudit(workspace, id, async (audit) => {
    refuseAltered(audit, drawFaults(audit));
    if (readSignoff(audit)) {
      refuseAltered(audit, isSigned(audit) ? [] : ["it is no longer what was signed off"]);
      return readRecord(join(audit.folder, FILES.conclusion), conclusionSchema);
    }
    // Before the checks, which can take a while.
    refuseUnfinished(audit, resolveRulings(readRulings(audit)));
    const conclusion = computeConclusion(audit, await summariseChecks(workspace, progress));
    writeRecord(join(audit.folder, FILES.conclusion), conclusionSchema, conclusion);
    return conclusion;
  });
}
