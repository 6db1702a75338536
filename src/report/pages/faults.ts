import { verifyAudit } from "../../audit/conclusion/verify.js";
import type { CheckResult } from "../../checks/run.js";
import { badge, type Cells, md } from "../../notebook/cells.js";
import { table } from "../../notebook/table.js";
import { slug } from "../../records/ids.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { count } from "../../util/text.js";
import type { AuditPage } from "./audit/page.js";

/** A way in which the workspace's files contradict themselves. */
export interface Fault {
  path: string;
  message: string;
}

/** What forbids publishing: a failed check, or an audit that does not follow from its own files. */
export function faultsOf(snapshot: Snapshot, checks: CheckResult[], audits: AuditPage[]): Fault[] {
  const failed = checks.filter(({ passed }) => !passed);
  return [
    ...failed.flatMap(({ name, findings }) =>
      findings.map(({ scan, cell, message }) => ({
        path: scan === undefined ? "." : `artifacts/${slug(scan)}`,
        message: `the check ${name} fails${cell === undefined ? "" : ` for ${cell}`}: ${message}`,
      })),
    ),
    ...audits
      .filter(({ standing }) => standing !== "draft")
      .flatMap(({ id }) => verifyAudit(snapshot, id).map((message) => ({ path: `audits/${slug(id)}`, message }))),
  ];
}

export function checksCells(checks: CheckResult[]): Cells {
  const rows = checks.map(({ name, description, findings }) => ({
    Check: name,
    Subject: description,
    Result: findings.length,
  }));
  const result = ({ Result }: { Result: number }): ReturnType<typeof badge> =>
    Result === 0 ? badge("nothing found", "good") : badge(count(Result, "warning"), "unsure");
  return [
    md`## Mechanical checks

      The site is published only if no check fails. A warning is no failure; \`doclift check\` lists each one. Checks of
      citations, prompts and graders have nothing to examine in imported results.`,
    table(rows, { download: false, columns: ["Check", "Subject", { key: "Result", format: result }] }),
  ];
}
