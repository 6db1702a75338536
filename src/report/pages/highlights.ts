// What a stranger sees beside the ranking: one fix, one delta and one audit.

import type { ScanDelta } from "../../delta/scans/types.js";
import { signed } from "../../delta/scorecards/wording.js";
import { describePoints } from "../../evidence/fixes/words.js";
import { type Inline, link } from "../../notebook/cells.js";
import { nameOn } from "../../records/surface.js";
import { compareText } from "../../util/hash.js";
import { count, excerpt, fixed } from "../../util/text.js";
import { type IndexEntry, surfaceOfEntry } from "../formats.js";
import { apiLink, auditPath } from "../paths.js";
import type { AuditPage } from "./audit/page.js";
import { ruledIn } from "./audit/rulings.js";
import { briefNotices, failedAudits, standingAudits } from "./findings.js";
import type { ProfileReader } from "./profile/profiles.js";

export interface Highlight {
  label: string;
  headline: Inline;
  text: string;
}

export type Highlights = Record<"fix" | "delta" | "audit", Highlight | undefined>;

const LONGEST_REASON = 240;

const sentences = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join(" ");

const entryLink = (entry: IndexEntry): Inline =>
  apiLink(entry.api, surfaceOfEntry(entry), nameOn(entry.api, surfaceOfEntry(entry)));

function fixHighlight(firm: IndexEntry[], read: ProfileReader): Highlight | undefined {
  // A failed task alone may be the reader's slip, so only what the docs omit or contradict is held up.
  const [best] = firm
    .filter(({ completeness, audited }) => (completeness ?? 100) < 100 && !audited?.startsWith("overturned"))
    .flatMap((entry) => read(entry).fixes.map((fix) => ({ entry, ...fix })))
    .filter(({ needs, points }) => needs.length > 0 && (points ?? 0) > 0)
    .sort((a, b) => (b.points ?? 0) - (a.points ?? 0));
  return (
    best && {
      label: "The costliest gap in the docs",
      headline: [entryLink(best.entry), `: ${best.title} (${describePoints(best)})`],
      text: `${excerpt(best.why, LONGEST_REASON)} Fix: ${best.write}`,
    }
  );
}

function describeDelta({ split, fixes, regressions, undecided }: ScanDelta): string {
  const resolved = fixes.filter(({ state }) => state === "resolved").map(({ title }) => title);
  return sentences(
    split && `Changes to the docs account for ${signed(split.docs + split.completeness + split.discovery, 1)} points.`,
    resolved.length > 0 && `Resolved: ${excerpt(resolved.join("; "), LONGEST_REASON)}.`,
    regressions[0] && `Regression: ${regressions[0]}`,
    undecided[0] && `Undecided: ${undecided[0]}`,
  );
}

function deltaHighlight(firm: IndexEntry[], deltas: readonly ScanDelta[]): Highlight | undefined {
  const entryOf = ({ api, after }: ScanDelta): IndexEntry | undefined =>
    firm.find((each) => each.api === api && each.scan === after.scan);
  const [latest] = deltas
    .filter((delta) => entryOf(delta) && delta.change !== null && delta.before.provisional.length === 0)
    .sort((a, b) => compareText(b.after.createdAt, a.after.createdAt));
  if (!latest) return undefined;
  const { before, after, change } = latest;
  return {
    label: "The latest rescan",
    headline: [
      entryLink(entryOf(latest) as IndexEntry),
      `: from ${fixed(before.score)} to ${fixed(after.score)} (${signed(change, 1)})`,
    ],
    text: describeDelta(latest),
  };
}

/** One that failed, else the one with the most rulings. */
function auditHighlight(audits: readonly AuditPage[]): Highlight | undefined {
  const size = (audit: AuditPage): number => ruledIn(audit).length;
  const concluded = standingAudits(audits).filter(({ standing }) => standing !== "draft");
  const [audit] = [...failedAudits(audits), ...concluded.sort((a, b) => size(b) - size(a))];
  return (
    audit && {
      label: concluded.length > 1 ? `One of ${count(concluded.length, "audit")}` : "The audit",
      headline: [link(audit.id, auditPath(audit.id)), `: ${audit.failure ?? audit.headline}`],
      text: sentences(audit.failure && audit.headline, ...briefNotices(audit)),
    }
  );
}

export function highlightsOf(entries: IndexEntry[], read: ProfileReader, audits: readonly AuditPage[]): Highlights {
  const firm = entries.filter(({ status, provisional }) => status === "scored" && provisional.length === 0);
  return { fix: fixHighlight(firm, read), delta: deltaHighlight(firm, read.deltas), audit: auditHighlight(audits) };
}
