import type { Doc } from "../../records/corpus.js";
import type { Rate } from "../../records/truth.js";
import { isCode, type Passage } from "./passages.js";

export const TOPICS = [
  "auth-scheme",
  "auth-header",
  "auth-param",
  "pagination-style",
  "page-size-param",
  "default-page-size",
  "max-page-size",
  "rate-limit",
  "rate-limit-status",
  "error-message-field",
  "base-url",
] as const;
export type Topic = (typeof TOPICS)[number];

export type Value = string | number | Rate;

/**
 * How far a claim reaches: the whole API; one plan, environment or method among several; one operation;
 * or only an example.
 */
export type Reach = "general" | "variant" | "operation" | "example";

export interface Place {
  doc: Doc;
  start: number;
  end: number;
  reach: Reach;
}

/** One value that one passage gives for one topic. */
export interface Claim extends Place {
  topic: Topic;
  value: Value;
}

const VARIANT =
  /\b(?:plans?|tiers?|free|paid|pro|premium|starter|business|enterprise|trial|sandbox|staging|test|testing|production|live|self-hosted|hosted|cloud|local(?:ly|host)?|regions?|eu|europe\w*|(?:un)?authenticated|anonymous|burst|read|write|legacy|v\d|per (?:ip|user|account|key|token|app\w*|org\w*)|also|alternatively|other|some|certain|except|unless|if you)\b|^for\b|\bfor (?:the )?[\w-]+ (?:endpoints?|requests|api|accounts|users)\b/i;
/** A heading that leaves the subject as wide as the API. */
const WIDE_HEADING =
  /^(?:[\d.]+ )?(?:(?:api|rest|request|rate|usage|general|default|and|&|the|page|size|base|urls?|limits?|limiting|throttling|quotas?|pagination|paging|lists?|results|errors?|handling|responses?|format|overview|introduction|basics|conventions|reference|notes|getting|started|quick ?start|guide|faq|parameters|authentication|authorization)(?: |$)){1,5}$/i;

export function reachOf(passage: Passage): Reach {
  if (isCode(passage)) return "example";
  if (passage.operation !== undefined) return "operation";
  const isWide = passage.block.headings.length <= 1 || WIDE_HEADING.test(passage.heading);
  return isWide && !VARIANT.test(passage.words.replace(/(?<!\S)\S*\/\S*/g, "")) ? "general" : "variant";
}

const LONGEST_TABLE_QUOTE = 900;

/** Where a passage stands. A row is quoted from its table's header where that is near, since units sit there. */
export function placeOf(passage: Passage, reach = reachOf(passage)): Place {
  const { doc, block, start, end } = passage;
  const withHeader = block.kind === "row" && end - block.table <= LONGEST_TABLE_QUOTE;
  return { doc, start: withHeader ? block.table : start, end, reach };
}

export function claimsAt(place: Place, topic: Topic, values: Value[]): Claim[] {
  const { doc, start, end, reach } = place;
  return values.map((value) => ({ doc, start, end, reach, topic, value }));
}

/** The first group that each match of the patterns captured. */
export function captures(text: string, ...patterns: RegExp[]): string[] {
  return patterns.flatMap((pattern) =>
    [...text.matchAll(pattern)].flatMap((found) => found.slice(1).find(Boolean) ?? []),
  );
}

/** A sentence that denies or retires something is no evidence for it. */
export const DENIAL =
  /\b(?:(?:not|n't|never|no longer|cannot) (?:be |yet |currently )?(?:support|accept|use|offer|avail|send|sent|pass|put|work|implement|paginat|allow|provid)\w*|unsupported|no more(?! than)|deprecated|was removed|there is no|has no|formerly|previously|used to be)\b|n't (?:support|accept|use|offer|send|pass|put)|不支持|已废弃/i;

/** A sentence less what it sets aside, as in "X, not Y" or "X instead of Y". */
export function affirmed(text: string): string {
  const clauses = text
    .replace(/\]\([^()\s]{0,500}\)/g, "]")
    .split(/[;,] | but /)
    .filter((clause) => !DENIAL.test(clause));
  return clauses.join(", ").replace(/\b(?:instead of|rather than|unlike|not(?! exceed))\b[^,.]*/gi, "");
}
