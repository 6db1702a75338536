// The sfc32 generator (Doty-Humphrey, PractRand), seeded from the SHA-256 of the seed's text.
import { createHash } from "node:crypto";

export type Seed = string | number;

/** Gives the next number in [0, 1), like `Math.random`. */
export type Random = () => number;

/** The same seed gives the same numbers; `7` and `"7"` are one seed. */
export function seededRandom(seed: Seed): Random {
  const digest = createHash("sha256").update(String(seed)).digest();
  const state = Int32Array.from([0, 4, 8, 12], (at) => digest.readInt32LE(at));
  return () => {
    const b = state[1] as number;
    const c = state[2] as number;
    const counter = state[3] as number;
    const next = ((state[0] as number) + b + counter) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + next;
    state[3] = counter + 1;
    return (next >>> 0) / 2 ** 32;
  };
}

/** A whole number from 0 up to, but not including, `count`. */
export function randomIndex(random: Random, count: number): number {
  return Math.floor(random() * count);
}

/** A standard normal draw (Box and Muller, 1958). */
export function randomNormal(random: Random): number {
  const radius = Math.sqrt(-2 * Math.log(1 - random()));
  return radius * Math.cos(2 * Math.PI * random());
}

/** Shuffles in place (Durstenfeld, 1964), and returns its argument. */
export function shuffleInPlace<Items extends { length: number; [index: number]: unknown }>(
  random: Random,
  items: Items,
): Items {
  for (let last = items.length - 1; last > 0; last--) {
    const other = randomIndex(random, last + 1);
    const kept = items[last];
    items[last] = items[other];
    items[other] = kept;
  }
  return items;
}
