// Whether we, and not the site, kept a page out. Corpora without a receipt's `limit` tell it only by their wording.

import { groupBy } from "../util/collections.js";
import type { Corpus, Receipt } from "./corpus.js";

/** A sitemap may list 50,000 pages past the budget, and each fetch is kept for ever. */
export const MOST_LEFT_OF_A_REASON = 2000;

const OLDER_WORDING: Record<string, RegExp> = {
  "not-fetched": /\b(budget|limit|other queries|pages are read|after the crawl)\b/,
  unreadable: /\bthe limit of\b/,
};

export function isPastALimit({ limit, outcome, detail }: Receipt): boolean {
  return limit === undefined ? (OLDER_WORDING[outcome]?.test(detail ?? "") ?? false) : limit !== null;
}

/** Of a link that was not followed: whether a limit is why, and it may lead to docs. */
export function isCutOff({ limit, detail }: Receipt, findings: Corpus["findings"]): boolean {
  if (limit !== undefined) return limit === "cut-off";
  return Boolean(detail && findings.some(({ kind, message }) => kind === "budget-spent" && message.includes(detail)));
}

/** Whether the links past a limit were too many for a receipt each. */
export function hasUnlisted({ receipts, findings }: Corpus): boolean {
  if (!findings.some(({ kind }) => kind === "links-unlisted")) return false;
  const reasons = groupBy(receipts.filter(isPastALimit), ({ detail }) => detail);
  return [...reasons.values()].some(({ length }) => length >= MOST_LEFT_OF_A_REASON);
}
