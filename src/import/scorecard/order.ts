import { sumBy } from "../../util/collections.js";
import { compareText } from "../../util/hash.js";
import { type Card, differingDimensions, scoreIn } from "./card.js";
import { dimensionTitle } from "./dimensions.js";
import type { CardTable } from "./markdown/tables.js";

/** Negative if `a` is the earlier. Zero where either has no date, or where only one has a time on the same day. */
export function compareDates(a: string | null, b: string | null): number {
  if (!a || !b) return 0;
  if (a.length === 10 || b.length === 10) return compareText(a.slice(0, 10), b.slice(0, 10));
  const utc = (date: string): number => Date.parse(/(Z|[+-]\d\d:?\d\d)$/.test(date) ? date : `${date}Z`);
  return Math.sign(utc(a) - utc(b)) || 0;
}

/** Where a title puts its table among the others. */
export function stage({ title }: CardTable): number | undefined {
  const number = /\b(?:pass|round|iteration|run)\s*#?(\d+)/i.exec(title)?.[1];
  if (number) return Number(number);
  if (/\b(before|baseline|initial|previous)\b/i.test(title)) return 0;
  return /\b(after|post|re-?score|re-?audit|current|latest)\b/i.test(title) ? 1 : undefined;
}

/** How badly `later` starts where `earlier` ended. Only a table with a "before" column can tell. */
function gap(earlier: CardTable, later: CardTable): number {
  const [start, next] = later.cards;
  return start && next ? differingDimensions(earlier.cards.at(-1) as Card, start).length : Number.NaN;
}

function compareChain(a: CardTable, b: CardTable): number {
  const [forward, backward] = [gap(a, b), gap(b, a)];
  return Math.sign(forward - backward) || Number(backward === 0) - Number(forward === 0);
}

/** Negative where the file runs from oldest to newest, by the best evidence that it gives; zero where it gives none. */
function direction(tables: readonly CardTable[]): number {
  const pairs = tables.slice(1).map((table, at) => [tables[at] as CardTable, table] as const);
  const tests = [
    (a: CardTable, b: CardTable): number => compareDates(a.date, b.date),
    (a: CardTable, b: CardTable): number => Math.sign(Number(stage(a)) - Number(stage(b))) || 0,
    compareChain,
  ];
  return tests.map((test) => sumBy(pairs, ([a, b]) => test(a, b))).find(Boolean) ?? 0;
}

function breakInChain(ended: Card, starts: Card): string {
  const show = (card: Card, name: string): string => String(scoreIn(card, name) ?? "N/A");
  const moves = differingDimensions(ended, starts).map(
    (name) => `${dimensionTitle(name)} is ${show(starts, name)} here and was ${show(ended, name)} there`,
  );
  return `${starts.source} does not start where the card before it ended (${ended.source}): ${moves.join("; ")}.`;
}

/** The cards of a file's tables, oldest first. A "before" column that repeats the last card is that card. */
export function chronological(path: string, tables: readonly CardTable[]): { cards: Card[]; warnings: string[] } {
  const sign = direction(tables);
  const ordered = (sign < 0 ? [...tables] : tables.toReversed()).sort((a, b) => compareDates(a.date, b.date));
  const cards: Card[] = [];
  for (const table of ordered) {
    const [start, ...rest] = table.cards as [Card, ...Card[]];
    const last = cards.at(-1);
    if (!last || rest.length === 0) cards.push(start);
    else if (differingDimensions(last, start).length > 0) {
      cards.push({ ...start, warnings: [breakInChain(last, start)] });
    }
    cards.push(...rest);
  }
  const unsure = `${path} does not say which of its cards is the latest; the first is taken to be. Date their headings.`;
  return { cards, warnings: sign === 0 && tables.length > 1 ? [unsure] : [] };
}
