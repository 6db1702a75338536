import { basename, isAbsolute } from "node:path";
import { type Card, cardWarnings } from "../../import/scorecard/card.js";
import { type History, mergeCards, saveCards } from "../../import/scorecard/history.js";
import { commonProject } from "../../import/scorecard/project.js";
import { readCards } from "../../import/scorecard/read.js";
import type { Workspace } from "../../records/workspace.js";
import { InputError } from "../../util/errors.js";
import { count } from "../../util/text.js";
import { type CardSummary, compareCards, type ScorecardDelta, summaryOf } from "./delta.js";

/** A project's cards, oldest first, and the two that are compared unless others are chosen. */
export interface CardSeries {
  project: string | null;
  cards: Card[];
  pair: [Card | undefined, Card | undefined];
  warnings: string[];
}

/** Cards are published, and the folders of the machine that they were read on are not. */
function publicName(path: string, paths: readonly string[]): string {
  if (!isAbsolute(path)) return path;
  const shared = paths.some((other) => other !== path && basename(other) === basename(path));
  return shared ? path.split(/[\\/]/).slice(-2).join("/") : basename(path);
}

/** Reads scorecard files, oldest first. One file compares its last two cards; several compare the latest card of each of the last two. */
export async function readSeries(paths: readonly string[], renamed?: string): Promise<CardSeries> {
  const files: Card[][] = [];
  const warnings: string[] = [];
  for (const path of paths) {
    const file = await readCards(path, publicName(path, paths));
    files.push(file.cards.map((card) => ({ ...card, project: renamed ?? card.project })));
    warnings.push(...file.warnings);
  }
  const cards = files.reduce((held, own) => mergeCards(held, own), []);
  const latest = files.length > 1 ? files.map((own) => own.at(-1)) : cards;
  return { project: commonProject(files.flat()), cards, pair: [latest.at(-2), latest.at(-1)], warnings };
}

export function seriesOf({ project, cards: saved }: History): CardSeries {
  const cards = saved.map((card) => ({ ...card, project }));
  return { project, cards, pair: [cards.at(-2), cards.at(-1)], warnings: [] };
}

/** Adds cards to their project's history, for SQL and the report. `saved` counts those that were new. */
export async function saveScorecards(
  workspace: Workspace,
  { project, cards }: CardSeries,
): Promise<{ project: string; saved: number }> {
  if (project === null) throw new InputError("The cards name no project to save them under. Give one with --project.");
  return { project, saved: await saveCards(workspace, project, cards) };
}

export type SeriesDelta = ScorecardDelta & { history: CardSummary[] };

/** Compares two cards of a series. `from` and `to` count the cards from 1, oldest first. */
export function compareSeries(series: CardSeries, { from, to }: { from?: number; to?: number } = {}): SeriesDelta {
  const { cards, pair } = series;
  function numbered(number: number): Card {
    const card = cards[number - 1];
    if (card) return card;
    throw new InputError(
      `There is no card ${number}: there ${cards.length === 1 ? "is" : "are"} ${count(cards.length, "card")}, counted from 1, oldest first.`,
    );
  }
  const after = to === undefined ? pair[1] : numbered(to);
  const before = from === undefined ? (to === undefined ? pair[0] : cards[to - 2]) : numbered(from);
  if (!before || !after) {
    const only = `${after?.source} is the only measured card, and a delta needs two. Name the earlier file before it.`;
    throw new InputError(
      [to === undefined ? only : "No card comes before card 1. Choose a later one with --to.", ...series.warnings].join(
        " ",
      ),
    );
  }
  const delta = compareCards(before, after);
  const warnings = [...new Set([...delta.warnings, ...series.warnings, ...cards.flatMap(cardWarnings)])];
  return { ...delta, warnings, history: cards.map(summaryOf) };
}
