import { auditNotices } from "../report/pages/findings.js";
import type { Report } from "../report/publish/build.js";
import { count } from "../util/text.js";

const SETBACKS = { done: "done", "missing-data": "not enough data", failed: "stopped with an error" };

export function reportJson({ path, cohort, entries, notices, studies, audits, companions }: Report): object {
  return {
    path,
    model: cohort.model,
    notices,
    apis: entries.length,
    studies: studies.map(({ name, status, verdict }) => ({ name, status, verdict: verdict?.headline ?? null })),
    audits: audits.map(({ id, standing, headline }) => ({ id, standing, headline })),
    companions: companions.map(reportJson),
  };
}

export function reportText({ title, path, cohort, entries, notices, studies, audits, companions }: Report): string {
  const scored = entries.filter(({ status }) => status === "scored").length;
  const apis = new Set(entries.map(({ api }) => api)).size;
  const whole = `${apis < entries.length ? `${entries.length} surfaces of ` : ""}${count(apis, "API")}`;
  return [
    ...companions.map((companion) => `${reportText(companion)}\n`),
    title,
    `${scored} of ${whole} scored. Reference model: ${cohort.model ?? "none"}.`,
    ...notices,
    ...audits.map((audit) =>
      [`Audit ${audit.id} (${audit.standing}): ${audit.headline}`, ...auditNotices(audit)].join(" "),
    ),
    ...studies.map(({ name, status, verdict }) => `Study ${name}: ${verdict?.headline ?? SETBACKS[status]}`),
    `Report: ${path}`,
  ].join("\n");
}
