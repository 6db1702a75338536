import { join } from "node:path";
import { z } from "zod";
import { FORMAT, formatSchema } from "../records/format.js";
import { slug } from "../records/ids.js";
import { withLock } from "../records/lock.js";
import { readRecord, writeRecord } from "../records/record-file.js";
import type { Workspace } from "../records/workspace.js";
import { listFolder } from "../util/files.js";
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

/** Adds the cards that `held` lacks, in order of date. An undated card, such as a "before" column, stays before the next. */
export function mergeCards(held: readonly Card[], incoming: readonly Card[]): Card[] {
  const cards = [...held];
  let from = 0;
  for (const [nth, card] of incoming.entries()) {
    const same = (other: Card): boolean =>
      compareDates(card.date, other.date) === 0 && differingDimensions(card, other).length === 0;
    const known = cards.findIndex((other, at) => at >= from && same(other));
    const date = incoming.slice(nth).find((later) => later.date !== null)?.date ?? null;
    const later = cards.findIndex((other) => compareDates(other.date, date) > 0);
    const at = known >= 0 ? known : later >= 0 ? later : cards.length;
    if (known < 0) cards.splice(at, 0, card);
    from = at + 1;
  }
  return cards;
}

/** Adds cards to a project's history, and returns how many were new. */
export function saveCards(workspace: Workspace, project: string, cards: readonly Card[]): Promise<number> {
  return withLock(workspace, "the scorecards", () => {
    const history = findHistory(workspace, project) ?? { format: FORMAT, project, cards: [] };
    const merged = mergeCards(history.cards, cards);
    const path = join(workspace.root, SCORECARDS_FOLDER, `${slug(history.project)}.json`);
    if (merged.length > history.cards.length) writeRecord(path, historySchema, { ...history, cards: merged });
    return merged.length - history.cards.length;
  });
}
