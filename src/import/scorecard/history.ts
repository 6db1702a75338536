import { join } from "node:path";
import { z } from "zod";
import { FORMAT, formatSchema } from "../../records/format.js";
import { slug } from "../../records/ids.js";
import { withLock } from "../../records/lock.js";
import { readRecord, writeRecord } from "../../records/record-file.js";
import type { Workspace } from "../../records/workspace.js";
import { listFolder } from "../../util/files.js";
import { type Card, cardSchema, differingDimensions } from "./card.js";
import { compareDates } from "./order.js";
import { sameProject } from "./project.js";

export const SCORECARDS_FOLDER = "scorecards";

/** One project's cards, oldest first. */
export const historySchema = z.object({
  format: formatSchema,
  project: z.string().min(1),
  cards: z.array(cardSchema).min(1),
});
export type History = z.output<typeof historySchema>;

export function listHistories(workspace: Workspace): History[] {
  const folder = join(workspace.root, SCORECARDS_FOLDER);
  return listFolder(folder)
    .filter((name) => name.endsWith(".json"))
    .map((name) => readRecord(join(folder, name), historySchema));
}

export function findHistory(workspace: Workspace, project: string): History | undefined {
  const histories = listHistories(workspace);
  return (
    histories.find((each) => each.project === project) ?? histories.find((each) => sameProject(each.project, project))
  );
}

const isSame = (a: Card, b: Card): boolean =>
  compareDates(a.date, b.date) === 0 && differingDimensions(a, b).length === 0;

/** Where the cards end that no date shows to be later than the one at `at`, which `card` repeats. */
function endOfTie(cards: readonly Card[], at: number, { date }: Card): number {
  const isTied = (other: Card): boolean =>
    date === null || (other.date !== null && compareDates(other.date, date) === 0);
  return Math.max(at, cards.findLastIndex(isTied)) + 1;
}

/**
 * Adds the cards that `held` lacks, in order of date. An undated card, such as a "before" column, stays before the next.
 * Where dates cannot tell, the last card given is the latest, also if it returns to earlier scores. With `resaving`,
 * an old file that is given again is no such return.
 */
export function mergeCards(held: readonly Card[], incoming: readonly Card[], { resaving = false } = {}): Card[] {
  const cards = [...held];
  let from = 0;
  for (const [nth, card] of incoming.entries()) {
    const known = cards.findIndex((other, at) => at >= from && isSame(card, other));
    const date = incoming.slice(nth).find((later) => later.date !== null)?.date ?? null;
    const later = cards.findIndex((other) => compareDates(other.date, date) > 0);
    const at = known >= 0 ? known : later >= 0 ? later : cards.length;
    if (known < 0) cards.splice(at, 0, card);
    from = at + 1;
  }
  const latest = incoming.at(-1);
  if (!latest || cards[from - 1] === latest) return cards;
  const end = endOfTie(cards, from - 1, latest);
  const tied = cards.slice(from - 1, end);
  // A file that has held other scores since is a working file, and not an old one.
  const own = tied.findLast(({ source }) => source === latest.source);
  const isHeld = isSame(latest, tied.at(-1) as Card) || (resaving && own !== undefined && isSame(latest, own));
  return isHeld ? cards : cards.toSpliced(end, 0, latest);
}

/** Adds cards to a project's history, and returns how many were new. */
export function saveCards(workspace: Workspace, project: string, cards: readonly Card[]): Promise<number> {
  return withLock(workspace, "the scorecards", () => {
    const history = findHistory(workspace, project) ?? { format: FORMAT, project, cards: [] };
    const merged = mergeCards(history.cards, cards, { resaving: true });
    const path = join(workspace.root, SCORECARDS_FOLDER, `${slug(history.project)}.json`);
    if (merged.length > history.cards.length) writeRecord(path, historySchema, { ...history, cards: merged });
    return merged.length - history.cards.length;
  });
}
