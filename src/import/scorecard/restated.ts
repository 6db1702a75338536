// A table of before and after often leaves out the rows that did not change, and stands beside the whole card.
import { type Card, scoreIn, totalsOf } from "./card.js";
import { dimensionTitle } from "./dimensions.js";
import type { CardTable } from "./markdown/tables.js";
import { compareDates, stage } from "./order.js";

const TOTALS = ["raw", "max", "scaled"] as const;

const statesTotals = ({ printed }: Card): boolean => TOTALS.some((key) => printed[key] !== undefined);

function addsUp({ printed, dimensions }: Card): boolean {
  const totals = totalsOf(dimensions);
  return TOTALS.every((key) => (printed[key] ?? totals[key]) === totals[key]);
}

const isPartOf = (part: Card, whole: Card): boolean =>
  part.dimensions.every(({ name, score }) => scoreIn(whole, name) === score);

/** The table with the rows that only `other` has, where its printed totals, or else its date, bear that out. */
function filledFrom(table: CardTable, other: CardTable): CardTable | undefined {
  const whole = other.cards.find((each) => table.cards.some((card) => isPartOf(card, each)));
  if (!whole || table.cards.length < 2) return undefined;
  const named = new Set(table.cards.flatMap(({ dimensions }) => dimensions.map(({ name }) => name)));
  const rows = whole.dimensions.filter(({ name, score }) => !named.has(name) && score !== null);
  if (rows.length === 0) return undefined;
  const titles = rows.map(({ name }) => dimensionTitle(name)).join(", ");
  const cards = table.cards.map((card) => {
    const guess = `${card.source} leaves out ${titles}, taken to be as in ${whole.source}. Add the rows to be sure.`;
    const warnings = statesTotals(card) ? card.warnings : [...card.warnings, guess];
    return { ...card, dimensions: [...card.dimensions, ...rows], warnings };
  });
  const isBorneOut = cards.some(statesTotals) ? cards.every(addsUp) : compareDates(table.date, other.date) === 0;
  return isBorneOut ? { ...table, cards } : undefined;
}

/** Whether `whole` is only the last column of `table` again, and no later scoring that came out the same. */
function restates(whole: CardTable | undefined, table: CardTable): whole is CardTable {
  if (whole?.cards.length !== 1 || table.cards.length < 2 || compareDates(whole.date, table.date) !== 0) return false;
  const [card, last] = [whole.cards[0] as Card, table.cards.at(-1) as Card];
  const [its, ours] = [stage(whole), stage(table)];
  return isPartOf(card, last) && isPartOf(last, card) && its !== 0 && (its ?? 0) <= (ours ?? 1);
}

/** A file's tables, each with the rows that its neighbours supply, and each scoring once. */
export function wholeTables(written: readonly CardTable[]): CardTable[] {
  const tables = [...written];
  // Down the file and up again, since a filled table may supply the next.
  for (const at of [...tables.keys(), ...[...tables.keys()].reverse()]) {
    for (const other of [tables[at - 1], tables[at + 1]]) {
      const table = tables[at] as CardTable;
      tables[at] = (other && filledFrom(table, other)) ?? table;
    }
  }
  const merged = new Set<CardTable>();
  const joined = tables.map((table, at) => {
    const whole = [tables[at + 1], tables[at - 1]].find((other) => restates(other, table) && !merged.has(other));
    if (!whole) return table;
    merged.add(whole);
    const [card, last] = [whole.cards[0] as Card, table.cards.at(-1) as Card];
    const clusters = card.clusters.length > 0 ? card.clusters : last.clusters;
    // A wrong total under either must still be reported.
    const kept = addsUp(last) ? card : last;
    return { ...table, cards: table.cards.with(-1, { ...kept, date: card.date ?? last.date, clusters }) };
  });
  return joined.filter((table) => !merged.has(table));
}
