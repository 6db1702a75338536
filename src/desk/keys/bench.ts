import type { Doc } from "../../records/corpus.js";
import type { Review } from "../../records/review.js";
import type { ReviewedKey } from "../../tasks/review/keys.js";

/** What one reviewer has before them. */
export interface Bench {
  api: string;
  docs: Doc[];
  who: Pick<Review, "reviewer" | "kind">;
  token: string;
  history: Review[];
  items: ReviewedKey[];
}

/** Past either end lies the list. */
export const keyPath = (item: ReviewedKey | undefined): string =>
  item ? `/key?id=${encodeURIComponent(item.key)}` : "/summary";

/** The next key without a decision, going round from the one named. */
export function nextOpen({ items }: Bench, after?: string): ReviewedKey | undefined {
  const from = items.findIndex(({ key }) => key === after) + 1;
  return [...items.slice(from), ...items.slice(0, from)].find(({ review }) => !review);
}
