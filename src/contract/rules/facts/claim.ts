import type { Doc } from "../../../records/corpus.js";
import type { Rate } from "../../../util/rates.js";
import type { Span } from "../../../util/span.js";
import { type FactPassage, isCode } from "./passages.js";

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
export type FactTopic = (typeof TOPICS)[number];

export type ClaimValue = string | number | Rate;

/**
 * How far a claim reaches: the whole API; one plan, environment or method among several; one operation;
 * or only an example.
 */
export type Reach = "general" | "variant" | "operation" | "example";

export interface ClaimSite extends Span {
  doc: Doc;
  reach: Reach;
  /** It stands in a spec's own structure, and was not read from words. */
  isDeclared?: boolean;
  /** The headings that alone keep it from speaking for the whole API. */
  under?: string[] | undefined;
}

/** One value that one passage gives for one topic. */
export interface Claim extends ClaimSite {
  topic: FactTopic;
  value: ClaimValue;
}

const VARIANT =
  /\b(?:plans?|tiers?|free|paid|pro|premium|starter|business|enterprise|trial|sandbox|staging|test|testing|production|live|self-hosted|hosted|cloud|local(?:ly|host)?|regions?|eu|europe\w*|(?:un)?authenticated|anonymous|burst|read|write|legacy|v\d|(?:per|for an?|for each) (?:ip|user|account|token|workspace|project|team|app\w*|org\w*)|also|alternatively|other|some|certain|except|unless|if you)\b|^for\b|\bfor (?:the )?[\w-]+ (?:endpoints?|requests|api|accounts|users)\b/i;
/** Words that leave a heading's subject as wide as the API. Any other may name a resource or a plan. */
const WIDE_WORDS = new Set(
  `a about advanced and api are authentication authorization base basics best can common concepts conventions default
  defaults details do does error errors fair faq faqs first format general getting good guide handling how i important
  information introduction is know large limit limiting limits list listing lists make making many maximum much my notes
  of overview page pages paginating pagination paging parameters policy practices questions quick quickstart quota
  quotas rate reference request requests response responses rest result results send sets size sizes start started
  steps summary the things throttling through tips to troubleshooting url urls usage use using what with working works
  your`.split(/\s+/),
);
/** A sentence may say for itself that it holds everywhere. */
const EVERYWHERE =
  /\b(?:all|every) (?:api |list )?(?:endpoints?|lists?)\b(?! (?:in|of|under|on|below|above|that)\b)|\bacross the api\b/i;

function isWideHeading(heading: string): boolean {
  const words = heading.toLowerCase().match(/\p{L}[\p{L}\d]*/gu) ?? [];
  return words.length > 0 && words.every((word) => WIDE_WORDS.has(word));
}

const isQualified = ({ words }: FactPassage): boolean => VARIANT.test(words.replace(/(?<!\S)\S*\/\S*/g, ""));

export function reachOf(passage: FactPassage): Reach {
  const { block, heading, words } = passage;
  if (isCode(passage)) return "example";
  if (passage.operation !== undefined) return "operation";
  const isWide =
    block.headings.length <= 1 || isWideHeading(heading) || (EVERYWHERE.test(words) && !VARIANT.test(heading));
  return isWide && !isQualified(passage) ? "general" : "variant";
}

const LONGEST_TABLE_QUOTE = 900;

/** Where a passage stands. A row is quoted from its table's header where that is near, since units sit there. */
export function placeOf(passage: FactPassage, reach = reachOf(passage)): ClaimSite {
  const { doc, block, start, end } = passage;
  const withHeader = block.kind === "row" && end - block.table <= LONGEST_TABLE_QUOTE;
  const headings = block.headings.filter((heading) => !isWideHeading(heading));
  const isPlain =
    reach === "variant" &&
    block.kind !== "row" &&
    !isQualified(passage) &&
    headings.every((each) => /^\p{ASCII}*$/u.test(each) && !VARIANT.test(each));
  const under = isPlain && reachOf(passage) === "variant" ? headings : undefined;
  return { doc, start: withHeader ? block.table : start, end, reach, under };
}

export function claimsAt(place: ClaimSite, topic: FactTopic, values: ClaimValue[]): Claim[] {
  const { doc, start, end, reach, isDeclared, under } = place;
  return values.map((value) => ({ doc, start, end, reach, isDeclared, under, topic, value }));
}

/** The first group that each match of the patterns captured. */
export function captures(text: string, ...patterns: RegExp[]): string[] {
  // Most texts hold no match, and `matchAll` would copy the pattern for each.
  return patterns
    .filter((pattern) => text.search(pattern) >= 0)
    .flatMap((pattern) => [...text.matchAll(pattern)].flatMap((found) => found.slice(1).find(Boolean) ?? []));
}

/** A sentence that denies or retires something is no evidence for it. */
export const DENIAL =
  /\b(?:(?:not|n't|never|no longer|cannot) (?:be |yet |currently )?(?:support|accept|use|offer|avail|send|sent|pass|put|work|implement|paginat|allow|provid)\w*|unsupported|no more(?! than)|deprecated|was removed|there is no|has no|formerly|previously|used to be)\b|n't (?:support|accept|use|offer|send|pass|put)|不支持|已废弃/i;

/** What once held, in a sentence that does not go on to say what holds now. */
export const FORMER =
  /^(?!.*\b(?:now|today|currently)\b).*\b(?:used to (?:be|allow)|previously (?:was|\d)|was previously|formerly|(?:old|previous|former) (?:\w+ ){1,3}(?:was|were))\b/i;

/** What follows these words illustrates, and states nothing of the API. */
export const ILLUSTRATION = /\b(?:for example|for instance|suppose)\b|\be\.g\./i;

/** A sentence less what it sets aside, as in "X, not Y" or "X instead of Y". */
export function affirmed(text: string): string {
  const clauses = text
    .replace(/\]\([^()\s]{0,500}\)/g, "]")
    .split(/[;,] | but /)
    .filter((clause) => !DENIAL.test(clause));
  return clauses.join(", ").replace(/\b(?:instead of|rather than|unlike|not(?! exceed))\b[^,.]*/gi, "");
}
