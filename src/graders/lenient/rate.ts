import type { Mention } from "../../util/numerals.js";
import { NUMERAL, numbersIn, unlessCompared } from "../../util/numerals.js";
import type { Rate } from "../../util/rates.js";
import { ratesApart, ratesIn, UNIT } from "../../util/rates.js";

const OR_WINDOW = new RegExp(`^,? or (?:per )?${UNIT}`, "i");
const NO_RATE: Rate = { requests: Number.NaN, seconds: Number.NaN };

/** In "50 or 100 per minute" the 50 is a second rate. */
function alternativesTo(text: string, rates: Mention<Rate>[]): Mention<Rate>[] {
  return numbersIn(text).flatMap((number) => {
    const end = number.at + number.text.length;
    if (rates.some(({ at, text: words }) => at <= number.at && end <= at + words.length)) return [];
    const joined = (gap: string): boolean =>
      /^(?: requests| calls)?(?:,|,? or(?: maybe)?| to| and| ?[-–/]) ?$/i.test(gap);
    const rate = rates.find(({ at, text: words }) =>
      at > number.at
        ? joined(text.slice(end, at))
        : /^,? or (?:maybe )?$/i.test(text.slice(at + words.length, number.at)),
    );
    return rate ? [{ ...number, value: { requests: number.value, seconds: rate.value.seconds } }] : [];
  });
}

const WINDOW = new RegExp(String.raw`(?<![\w.-])(?:(${NUMERAL})[ -]?)?(${UNIT})`, "i");
const LABEL =
  /\b(?:requests?|calls?|number|of|time|period|window|interval|rate|limit|api|the|is|per|each|every|you|can|make|send|up to)\b/gi;

/** A count and a window apart, with nothing but labels around them: "Requests: 100, period: 1 minute". */
function labelledRate(text: string): Mention<Rate>[] {
  const [window, times, unit = ""] = WINDOW.exec(text) ?? [];
  if (window === undefined || /[-<>+?~] ?\d|\d[+?]|[a-z]\?/i.test(text)) return [];
  const count = /^\W*(\d[\d,]*)\W*$/.exec(text.replace(window, " ").replace(LABEL, " ").replace(/\s+/g, " "))?.[1];
  return ratesIn(`${count?.replace(/,$/, "") ?? ""} per ${times ?? 1} ${unit}`).map((rate) => ({ ...rate, text }));
}

export function ratesNamed(text: string): Mention<Rate>[] {
  const together = ratesIn(text);
  const joined = together.length > 0 ? together : ratesApart(text);
  const rates = (joined.length > 0 || text.length > 200 ? joined : labelledRate(text)).map((rate) => {
    const otherWindow = OR_WINDOW.exec(text.slice(rate.at + rate.text.length))?.[0];
    return otherWindow
      ? { ...rate, value: NO_RATE, text: rate.text + otherWindow }
      : unlessCompared(text, rate, NO_RATE);
  });
  return [...rates, ...alternativesTo(text, rates)];
}
