// What a decision from a sheet or a page may replace.
import { type Review, standingReviews } from "../../records/review.js";
import { markOf, type Origin, type SheetRow, since, wayOut } from "../../records/revision.js";
import { excerpt } from "../../util/text.js";

const linesOn = (history: readonly Review[], key: string): Review[] => history.filter((line) => line.key === key);

/** What a sheet or a page says of the decisions that it shows. */
export const markOn = (history: readonly Review[], key: string): string => markOf(linesOn(history, key));

interface Weighed {
  /** The row was handed in as it is, and the key has been decided again since. */
  untouched?: boolean;
  conflict?: string;
}

export function weighEntry(
  history: readonly Review[],
  key: string,
  who: Pick<Review, "reviewer" | "kind">,
  origin: Origin | undefined,
  row: SheetRow | undefined,
): Weighed {
  if (!origin) return {};
  const lines = linesOn(history, key);
  const isOwn = ({ reviewer }: Review): boolean => reviewer === who.reviewer;
  const { unseen, handedIn } = since(lines, origin.mark, row, isOwn);
  if (handedIn === "last") return { untouched: unseen.length > 0 };
  const [now] = standingReviews(lines);
  // Between a person and a model, standing decides. A sheet without marks cannot tell what it saw of others.
  if (!now || now.kind !== who.kind || !(isOwn(now) || origin.mark)) return {};
  if (!unseen.includes(now) && !handedIn) return {};
  const stands = [now.decision, now.note && `"${excerpt(now.note, 80)}"`].filter(Boolean).join(", ");
  return {
    conflict: `${now.reviewer} has a decision on "${key}" that this ${origin.from} does not show: ${stands}. ${wayOut(origin)}`,
  };
}
