import { locate } from "../../contract/pages/locate.js";
import type { Provenance } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import { type Review, standingReviews } from "../../records/review.js";
import type { Citation, Rejection } from "../../records/task.js";

/** A review that stands, with where its quote is in today's docs. */
export type Held = Review & { citation: Citation };

export interface Holding {
  held: Held[];
  lapsed: Rejection[];
}

const NOUNS = { accept: "acceptance", correct: "correction", drop: "drop", undo: "undo" };

export const lapse = ({ key, decision, reviewer }: Review, why: string): Rejection => ({
  id: key,
  source: "review",
  reason: `The ${NOUNS[decision]} by ${reviewer} has lapsed: ${why}. Review this key again.`,
});

/** The standing reviews whose quotes are still in the docs, on whatever page, and the others. */
export function holdingReviews(docs: Doc[], lines: readonly Review[]): Holding {
  const holding: Holding = { held: [], lapsed: [] };
  for (const review of standingReviews(lines)) {
    const onItsPage = locate(docs, review);
    const citation = typeof onItsPage === "string" ? locate(docs, { quote: review.quote }) : onItsPage;
    if (typeof citation === "string") holding.lapsed.push(lapse(review, "its quote is no longer in the docs"));
    else holding.held.push({ ...review, citation });
  }
  return holding;
}

export const confirmed = <P extends Provenance>(part: P): P => ({ ...part, confirmedBy: "researcher" });
