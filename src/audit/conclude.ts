import { existsSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../records/collections.js";
import { CheckError, listSome } from "../records/errors.js";
import { listFolder, readBytes, readRecord, writeRecord } from "../records/files.js";
import { FORMAT } from "../records/format.js";
import { canonicalJson, compareText, sha256 } from "../records/hash.js";
import { count } from "../records/text.js";
import type { Workspace } from "../records/workspace.js";
import { type Conclusion, conclusionSchema } from "./conclusion.js";
import { estimate } from "./estimate.js";
import { drawFaults } from "./integrity.js";
import { paragraph, rulingNotices } from "./paragraph.js";
import { type Resolution, resolveRulings } from "./resolve.js";
import { rulingHistory, type StandingRuling, standingRulings } from "./rulings.js";
import { type Audit, FILES, withAudit } from "./store.js";

function fileHashes({ folder }: Audit): Record<string, string> {
  const rulings = listFolder(join(folder, FILES.rulings)).filter((name) => name.endsWith(".jsonl"));
  const files = [FILES.plan, FILES.sample, FILES.evidence, ...rulings.map((name) => `${FILES.rulings}/${name}`)];
  return Object.fromEntries(files.map((file) => [file, sha256(readBytes(join(folder, file)))]));
}

function listAuditors(rulings: readonly StandingRuling[]): Conclusion["auditors"] {
  return [...groupBy(rulings, ({ auditor }) => auditor)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, own]) => {
      const adjudications = own.filter(({ role }) => role === "adjudicator").length;
      return { name, kind: own[0]?.kind ?? "person", rulings: own.length - adjudications, adjudications };
    });
}

function refuseUnfinished({ plan, evidence }: Audit, { findings, disputed }: Resolution): void {
  const open = evidence.map(({ id }) => id).filter((id) => !findings.has(id));
  const unruled = open.filter((id) => !disputed.has(id));
  const refusal = `The audit "${plan.id}" cannot be concluded:`;
  if (unruled.length > 0) {
    throw new CheckError(
      `${refusal} ${unruled.length} of ${count(evidence.length, "cell")} ${unruled.length === 1 ? "is" : "are"} unruled (${listSome(unruled, 3)}). Fill in a sheet from "doclift audit sheet" and hand it to "doclift audit rule".`,
    );
  }
  if (open.length > 0) {
    throw new CheckError(
      `${refusal} the auditors disagree on ${count(open.length, "cell")} (${listSome(open, 3)}). Have an adjudicator rule on them, with --adjudicate.`,
    );
  }
}

/** The conclusion that an audit's files give. It refuses while a cell is unruled or disputed. */
export function computeConclusion(audit: Audit): Conclusion {
  const { plan } = audit;
  const rulings = standingRulings(rulingHistory(audit));
  const resolution = resolveRulings(rulings);
  refuseUnfinished(audit, resolution);
  const estimates = estimate(audit, resolution.findings);
  const facts: Omit<Conclusion, "paragraph"> = {
    format: FORMAT,
    id: plan.id,
    design: plan.design,
    model: plan.model,
    notices: [...plan.notices, ...rulingNotices(estimates.decidedBy)],
    ...estimates,
    auditors: listAuditors(rulings),
    basis: fileHashes(audit),
  };
  return conclusionSchema.parse({ ...facts, paragraph: paragraph(plan, facts) });
}

/** The stored conclusion, unless the audit has changed since. */
export function currentConclusion(audit: Audit): Conclusion | undefined {
  const path = join(audit.folder, FILES.conclusion);
  if (!existsSync(path)) return undefined;
  const conclusion = readRecord(path, conclusionSchema);
  return canonicalJson(conclusion.basis) === canonicalJson(fileHashes(audit)) ? conclusion : undefined;
}

/** Estimates the instrument-error rate from the rulings, and writes `conclusion.json`. */
export function concludeAudit(workspace: Workspace, id: string): Promise<Conclusion> {
  return withAudit(workspace, id, (audit) => {
    const faults = drawFaults(audit);
    if (faults.length > 0) {
      throw new CheckError(`${audit.folder} was altered: ${faults.join("; ")}. Restore the files as they were drawn.`);
    }
    const conclusion = computeConclusion(audit);
    writeRecord(join(audit.folder, FILES.conclusion), conclusionSchema, conclusion);
    return conclusion;
  });
}
