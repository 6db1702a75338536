// The draw is a pure function of the frame, the seed and the sizes, so anyone can repeat it.
import { hash } from "node:crypto";
import { groupBy } from "../../util/collections.js";
import { compareText } from "../../util/hash.js";
import type { Drawn, Plan, Stratum, Unit } from "../records.js";

export function ticket(seed: string, id: string): string {
  return hash("sha256", `${seed}:${id}`);
}

/** What each stratum gets first: two units, so that it has a variance, or all that it has. */
export function firstShare(stratum: Pick<Stratum, "units">): number {
  return Math.min(2, stratum.units);
}

/** The units for each stratum. Each further unit goes to the highest failed cells ÷ (2 × drawn + 1), ties by name. */
export function allocate(strata: readonly Stratum[], size: number): Map<string, number> {
  const shares = strata
    .map((stratum) => ({ ...stratum, drawn: Math.min(size, firstShare(stratum)) }))
    .sort((a, b) => compareText(a.name, b.name));
  let left = shares.reduce((rest, { drawn }) => rest - drawn, size);
  for (; left > 0; left--) {
    let best: (typeof shares)[number] | undefined;
    for (const share of shares) {
      if (share.drawn === share.units) continue;
      // Cross-multiplied, so that a tie is a tie.
      if (!best || share.cells * (2 * best.drawn + 1) > best.cells * (2 * share.drawn + 1)) best = share;
    }
    if (!best) break;
    best.drawn++;
  }
  return new Map(shares.map(({ name, drawn }) => [name, drawn]));
}

type Ticketed = Unit & { ticket: string };

const byTicket = (a: Ticketed, b: Ticketed): number => compareText(a.ticket, b.ticket);

/** Each stratum's lowest tickets, in one pass that holds at most twice the sample. */
function lowestTickets(frame: Iterable<Unit>, seed: string, wanted: Map<string, number>): Ticketed[] {
  const piles = new Map([...wanted].map(([name, size]) => [name, { size, kept: [] as Ticketed[], cutoff: "g" }]));
  for (const unit of frame) {
    const pile = piles.get(unit.stratum);
    const drawn = ticket(seed, unit.id);
    if (!pile || drawn > pile.cutoff) continue;
    pile.kept.push({ ...unit, ticket: drawn });
    if (pile.kept.length <= 2 * pile.size) continue;
    pile.kept = pile.kept.sort(byTicket).slice(0, pile.size);
    pile.cutoff = pile.kept.at(-1)?.ticket ?? "";
  }
  return [...piles.values()].flatMap(({ kept, size }) => kept.sort(byTicket).slice(0, size));
}

/** The sample after rounds of the given total sizes, by round and then by ticket. */
export function drawSample(
  frame: Iterable<Unit>,
  strata: readonly Stratum[],
  seed: string,
  sizes: readonly number[],
): Drawn[] {
  const rounds = sizes.map((size) => allocate(strata, size));
  const units = lowestTickets(frame, seed, rounds.at(-1) ?? new Map());
  return [...groupBy(units, (unit) => unit.stratum)]
    .flatMap(([stratum, own]) =>
      own.map((unit, rank) => ({ ...unit, round: 1 + rounds.findIndex((round) => rank < (round.get(stratum) ?? 0)) })),
    )
    .sort((a, b) => a.round - b.round || byTicket(a, b));
}

/** The control samples: the lowest tickets of each control frame. */
export function drawControls(frame: Iterable<Unit>, { seed, controls }: Pick<Plan, "seed" | "controls">): Drawn[] {
  const wanted = new Map(controls?.samples.map(({ name, size }) => [name, size]));
  return lowestTickets(frame, seed, wanted).map((unit) => ({ ...unit, round: 1, control: true }));
}
