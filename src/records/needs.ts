// What a newcomer needs from any API's docs, whatever these docs happen to say.

import { z } from "zod";
import { DESCRIPTIONS, SURFACES, type Surface } from "./surface.js";
import type { NeedWording } from "./surfaces/description.js";
import { citationSchema } from "./task.js";

const name = z.string().min(1);

export type NeedName = (typeof DESCRIPTIONS)[Surface]["general" | "operation"][number];

const NEED_NAMES = SURFACES.flatMap((surface): NeedName[] => [
  ...DESCRIPTIONS[surface].general,
  ...DESCRIPTIONS[surface].operation,
]);

const wordingsOn = (surface: Surface): Partial<Record<NeedName, NeedWording>> => DESCRIPTIONS[surface].needs;

/** A record may hold a need of any surface, so one that is not this surface's is worded as on the first that has it. */
export const wordingOf = (need: NeedName, surface: Surface): NeedWording =>
  [surface, ...SURFACES].map((each) => wordingsOn(each)[need]).find(Boolean) as NeedWording;

/** When a need is met, to follow "the docs give". */
export const definitionOf = (need: NeedName, surface: Surface): string => wordingsOn(surface)[need]?.definition ?? need;

export const NEED_STATES = ["stated", "contradicted", "missing", "not-applicable", "undetermined"] as const;
export type NeedState = (typeof NEED_STATES)[number];

/** Whether the docs are held to be at fault. */
export const isBlamed = (state: NeedState): boolean => state === "missing" || state === "contradicted";

/** Two passages of which a client cannot follow both. */
export const contradictionSchema = z.object({
  /** Prose against a spec, one passage against another, or an example against its own reference. */
  kind: z.enum(["spec", "pages", "example"]),
  /** What they disagree on, as a sentence. */
  reason: name,
  quotes: z.tuple([citationSchema, citationSchema]),
});
export type Contradiction = z.output<typeof contradictionSchema>;

export const needSchema = z.object({
  /** The need's name, and after a colon its operation's id: the same in every scan. */
  id: name,
  need: z.enum(NEED_NAMES),
  /** The method and path as the docs write them; null for a general need. */
  operation: name.nullable(),
  state: z.enum(NEED_STATES),
  /** What settled it: a spec's structure, the author's reading, or a rule for prose. */
  source: z.enum(["spec", "author", "rules"]),
  /** Why it is in this state, as a sentence. */
  reason: name,
  /** The passages that state or contradict it. A missing need of an operation cites where that is described. */
  citations: z.array(citationSchema),
  /** The URL of the page on which to mend it, where one suggests itself. */
  page: name.nullable(),
  /** Of a need that is stated for some inputs only: their share, and the names of the others. A contradicted one keeps its share. */
  share: z.number().min(0).max(1).optional(),
  lacking: z.array(z.string()).optional(),
  /** At least one where it is contradicted. */
  contradictions: z.array(contradictionSchema).optional(),
});
export type Need = z.output<typeof needSchema>;

/** All of a need that completeness reads. */
export type NeedStanding = Pick<Need, "operation" | "state" | "share">;

/** How far a need is met, from 0 to 1; null where it is left out of completeness. */
export function creditOf({ state, share }: Pick<Need, "state" | "share">): number | null {
  if (state === "not-applicable" || state === "undetermined") return null;
  return state === "stated" ? (share ?? 1) : 0;
}

const meanOf = (values: (number | null)[]): number | null => {
  const known = values.filter((value) => value !== null);
  return known.length === 0 ? null : known.reduce((sum, value) => sum + value, 0) / known.length;
};

/** The needs that count in one half of completeness, and the credit that they earn. */
export interface Half {
  counted: number;
  credit: number;
}
export type Halves = Record<"general" | "operations", Half>;

const NO_HALVES: Halves = { general: { counted: 0, credit: 0 }, operations: { counted: 0, credit: 0 } };

/** The halves with a need added to them, or taken from them. */
export function withNeed(halves: Halves, need: NeedStanding | undefined, times: 1 | -1 = 1): Halves {
  const earned = need ? creditOf(need) : null;
  if (earned === null) return halves;
  const half = need?.operation === null ? "general" : "operations";
  const { counted, credit } = halves[half];
  return { ...halves, [half]: { counted: counted + times, credit: credit + times * earned } };
}

export const halvesOf = (needs: readonly NeedStanding[]): Halves =>
  needs.reduce((halves, need) => withNeed(halves, need), NO_HALVES);

const shareOf = ({ counted, credit }: Half): number | null => (counted > 0 ? credit / counted : null);

/** The shares of the general needs and of the operations' needs that are met. */
export function sharesOf(needs: readonly NeedStanding[]): { general: number | null; operations: number | null } {
  const { general, operations } = halvesOf(needs);
  return { general: shareOf(general), operations: shareOf(operations) };
}

/** 100 × the mean of the two shares, or of the one that is known; null where no need is determined. */
export function completenessFrom({ general, operations }: Halves): number | null {
  const mean = meanOf([general, operations].map(shareOf));
  return mean === null ? null : 100 * mean;
}

export const completenessOf = (needs: readonly NeedStanding[]): number | null => completenessFrom(halvesOf(needs));

/** Completeness if every undetermined need proved to be missing. */
export function leastCompleteness(needs: readonly NeedStanding[]): number | null {
  return completenessOf(needs.map((need) => (need.state === "undetermined" ? { ...need, state: "missing" } : need)));
}

/** The share of the needs that apply which are undetermined. Each half weighs as it does in completeness. */
export function undeterminedShare(needs: readonly NeedStanding[], surface: Surface = "docs"): number {
  const half = (general: boolean): number | null =>
    meanOf(
      needs
        .filter(({ operation, state }) => (operation === null) === general && state !== "not-applicable")
        .map(({ state }) => Number(state === "undetermined")),
    );
  // Docs of which no operation was read leave that whole half unknown.
  const operations = half(false) ?? 1;
  return DESCRIPTIONS[surface].general.length === 0 ? operations : ((half(true) ?? 1) + operations) / 2;
}
