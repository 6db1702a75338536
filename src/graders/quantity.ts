// What belongs to a number without changing it: its separators, its unit, a status code's phrase.
import { STATUS_CODES } from "node:http";
import { NUMERAL, numeralValue } from "../util/numerals.js";

const EXPONENTIAL = String.raw`\d+(?:\.\d+)?e[-+]?\d+`;
export const AMOUNT = `(?:${EXPONENTIAL}|${NUMERAL})`;

export function amountOf(amount: string): number {
  if (new RegExp(`^${EXPONENTIAL}$`, "i").test(amount)) return Number(amount);
  // "Fifty fifty" is no way to write 100.
  const isSum = /ty[ -]\w+ty\b|(?<!ty|hundred|thousand|million|and) (?!hundred|thousand|million|and)[a-z]/i.test(
    amount,
  );
  return isSum ? Number.NaN : numeralValue(amount);
}

const SYMBOL =
  /^(?:%|percent|[kmgt]i?b|[kmg]bps|[mµμn]?s|secs?|min|h|hr|px|rp[smh]|usd|eur|gbp|people|children|media|second|minute|hour|day|week|month|year|byte|item|request|result|character)$/i;
const PLURAL = /^[a-z][a-z-]*[^\Wsu]s$/i;
/** Words that would change or qualify the number, though they stand where a unit's could. */
export const QUALIFIER = String.raw`(?:times|tops|perhaps|(?:dozen|hundred|thousand|million|billion|pair|third|quarter|tenth|halve)s?|\w+wards|thereabouts|seems|sounds|looks|was|has|does|fails|exceeds|varies|depends|guesses|sometimes|more|fewer|less|extra|additional|odd|ish|plus|minus|or|and|to|not|no|is|maybe|\w+ly)`;
/** These open a clause, or scale the number, where a word before a unit only says what is counted. */
const NO_MODIFIER = "(?:but|unless|if|though|although|that|which|it|this|never|[km])";
const QUALIFIES = new RegExp(`^(?:${QUALIFIER}|${NO_MODIFIER})$`, "i");

/** "items", "MB", "line items per page". */
export function isUnit(text: string): boolean {
  const [, counted = "", per = ""] = /^(.*?)(?: ?(?:\bper |\/ ?)([a-z]+(?: [a-z]+)?))?$/i.exec(text) ?? [];
  const words = counted === "" ? [] : counted.split(" ");
  if ([...words, ...per.split(" ")].some((word) => QUALIFIES.test(word))) return false;
  const noun = words.at(-1);
  if (noun === undefined) return per !== "";
  const isNoun = SYMBOL.test(noun) || PLURAL.test(noun);
  return isNoun && words.length <= 3 && words.slice(0, -1).every((word) => /^[a-z][\w-]*$/i.test(word));
}

/** Phrases of RFC 9110 and of its forerunners that Node.js does not have, and the usual ones for throttling. */
const OTHER_PHRASES: Record<number, string[]> = {
  413: ["Content Too Large", "Payload Too Large", "Request Entity Too Large"],
  422: ["Unprocessable Content", "Unprocessable Entity"],
  429: ["Rate Limited", "Rate Limit Exceeded"],
};

export function isReasonPhrase(status: number, text: string): boolean {
  const phrases = [STATUS_CODES[status], ...(OTHER_PHRASES[status] ?? [])];
  const said = text.replace(/^["'](.*)["']$/, "$1").toLowerCase();
  return phrases.some((phrase) => phrase?.toLowerCase() === said);
}
