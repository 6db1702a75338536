import { z } from "zod";
import { keyword, parseNumber } from "../../tables/values.js";
import { sumBy } from "../../util/collections.js";
import { didYouMean, InputError } from "../../util/errors.js";
import { excerpt } from "../../util/text.js";
import { DIMENSION_NAMES, dimensionTitle } from "./dimensions.js";

export const TOP_SCORE = 3;
export const SCALE = 30;
export const SEVERITIES = ["critical", "high", "medium", "low"] as const;
export const CONFIDENCES = ["high", "medium", "low"] as const;
/** Each rating with the lowest scaled score that earns it. */
export const BANDS = [
  ["human-only", 0],
  ["agent-tolerant", 8],
  ["agent-ready", 15],
  ["agent-first", 23],
] as const;
export type Rating = (typeof BANDS)[number][0];

const score = z.int().min(0).max(TOP_SCORE);
const text = z.string().nullable();

const findingSchema = z.object({
  dimension: z.string(),
  target: score.nullable(),
  severity: z.enum(SEVERITIES).nullable(),
  fix: text,
});
export type CardFinding = z.output<typeof findingSchema>;

/** One scoring of one project, from whichever form it was written in. */
export const cardSchema = z.object({
  project: text,
  date: text,
  /** The file, and the place in it where it holds several cards. */
  source: z.string(),
  dimensions: z.array(
    z.object({ name: z.string(), score: score.nullable(), confidence: z.enum(CONFIDENCES).nullable() }),
  ),
  clusters: z.array(
    z.object({ name: z.string(), dependencies: z.array(z.string()), findings: z.array(findingSchema) }),
  ),
  /** Findings that belong to no cluster. */
  findings: z.array(findingSchema),
  /** The totals that the card states. They are only ever checked. */
  printed: z.object({
    raw: z.number().optional(),
    max: z.number().optional(),
    scaled: z.number().optional(),
    rating: z.string().optional(),
  }),
  /** What was noticed in reading it. */
  warnings: z.array(z.string()),
});
export type Card = z.output<typeof cardSchema>;
export type Cluster = Card["clusters"][number];

/** With nothing scored there is no scaled score or rating. */
export interface Totals {
  raw: number;
  max: number;
  scaled: number | null;
  rating: Rating | null;
}

export function totalsFrom(raw: number, max: number): Totals {
  // Math.round takes halves up, and 7.5 and 22.5 decide a band.
  const scaled = max === 0 ? null : Math.round((SCALE * raw) / max);
  return { raw, max, scaled, rating: BANDS.findLast(([, least]) => scaled !== null && scaled >= least)?.[0] ?? null };
}

export function totalsOf(dimensions: readonly { score: number | null }[]): Totals {
  const scores = dimensions.flatMap((dimension) => dimension.score ?? []);
  return totalsFrom(sumBy(scores, Number), TOP_SCORE * scores.length);
}

export function scoreIn(card: Card, dimension: string): number | null {
  return card.dimensions.find(({ name }) => name === dimension)?.score ?? null;
}

/** The dimensions whose scores differ. A row that is left out equals one marked N/A. */
export function differingDimensions(a: Card, b: Card): string[] {
  const names = new Set([...a.dimensions, ...b.dimensions].map(({ name }) => name));
  return [...names].filter((name) => scoreIn(a, name) !== scoreIn(b, name));
}

/** Reads `2`, `2/3` or `N/A`. */
export function parseScore(written: unknown, where: string): number | null {
  const word = typeof written === "object" && written ? JSON.stringify(written) : String(written ?? "").trim();
  if (/^(|n\/?a|null|not applicable|failed)$/i.test(word)) return null;
  const value = score.safeParse(parseNumber(word.replace(/\s*\/\s*3$/, "")));
  if (value.success) return value.data;
  throw new InputError(
    `${where}: the score "${excerpt(word, 40)}" is out of range. A score is 0, 1, 2 or 3 out of 3, or N/A where the dimension cannot apply.`,
  );
}

export function oneOf<T extends string>(choices: readonly T[], written: unknown): T | null {
  return choices.find((choice) => typeof written === "string" && keyword(written) === keyword(choice)) ?? null;
}

export function checkDimensions(card: Card): Card {
  const names = card.dimensions.map(({ name }) => name);
  const twice = names.find((name, at) => names.indexOf(name) !== at);
  if (twice) throw new InputError(`${card.source} scores ${dimensionTitle(twice)} twice. Delete one of the two.`);
  return card;
}

function printedMismatch({ printed, dimensions, source }: Card): string[] {
  const totals = totalsOf(dimensions);
  const numbers = (["raw", "max", "scaled"] as const).some((key) => (printed[key] ?? totals[key]) !== totals[key]);
  const rating = printed.rating !== undefined && keyword(printed.rating) !== keyword(totals.rating ?? "");
  if (!numbers && !rating) return [];
  const show = (said: Card["printed"] | Totals): string =>
    [
      said.raw !== undefined && [said.raw, said.max].filter((part) => part !== undefined).join("/"),
      said.raw === undefined && said.max !== undefined && `a maximum of ${said.max}`,
      typeof said.scaled === "number" && `${said.scaled} of ${SCALE}`,
      said.rating?.toLowerCase(),
    ]
      .filter(Boolean)
      .join(", ");
  const partial = (printed.max ?? 0) > totals.max ? " Rows seem to be left out; add them to compare whole cards." : "";
  return [
    `${source}: the printed total (${show(printed)}) disagrees with the rows, which give ${show(totals)}. The rows are used.${partial}`,
  ];
}

/** All that a reader should know before trusting a card. */
export function cardWarnings(card: Card): string[] {
  const unknown = card.dimensions.filter(({ name }) => !DIMENSION_NAMES.includes(name));
  return [
    ...printedMismatch(card),
    ...unknown.map(
      ({ name }) =>
        `${card.source}: "${name}" is no Agent Surface dimension, but counts in the totals.${didYouMean(name, DIMENSION_NAMES)}`,
    ),
    ...card.warnings,
  ];
}
