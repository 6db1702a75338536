import { compareText, sha256 } from "./hash.js";

/** Shuffles by a hash of each item's name, so that no item's place depends on the page that it stands on. */
export function byTicket<T>(items: T[], name: (item: T) => string): T[] {
  const drawn = items.map((item) => ({ item, ticket: sha256(name(item)) }));
  return drawn.sort((a, b) => compareText(a.ticket, b.ticket)).map(({ item }) => item);
}

/**
 * Orders by flaws, and among equals takes the first of each kind, then the second of each, and so on.
 * So one item more or less changes at most one of the first few.
 */
export function inTurns<T extends { flaws: number; kind: number }>(items: T[]): T[] {
  const seen = new Map<string, number>();
  const placed = items.map((item) => {
    const group = `${item.flaws} ${item.kind}`;
    const turn = seen.get(group) ?? 0;
    seen.set(group, turn + 1);
    return { item, turn };
  });
  return placed
    .sort((a, b) => a.item.flaws - b.item.flaws || a.turn - b.turn || a.item.kind - b.item.kind)
    .map(({ item }) => item);
}
