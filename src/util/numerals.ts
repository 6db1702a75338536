/** A value named in a text, and where. */
export interface Mention<T> {
  value: T;
  text: string;
  at: number;
}

const UNITS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const SCALES: Record<string, number> = { hundred: 100, thousand: 1e3, k: 1e3, million: 1e6 };

const WORD = `(?:${[...UNITS, ...TENS, "hundred", "thousand", "million"].join("|")})\\b`;
const DIGITS = String.raw`(?:\d{1,3}(?:[,_' ]\d{3}(?!\d))+|\d+)(?:\.\d+)?`;

/** A number in digits or in English words. */
export const NUMERAL = String.raw`(?:${DIGITS}(?:k\b| (?:hundred|thousand|million)\b)?|\b${WORD}(?:(?:[ -]|(?<=hundred|thousand) and )${WORD}){0,8})`;

export function numeralValue(numeral: string): number {
  const text = numeral.toLowerCase();
  const digits = /^([\d,_' .]*\d) ?([a-z]*)$/.exec(text);
  if (digits) return Number((digits[1] as string).replace(/[,_' ]/g, "")) * (SCALES[digits[2] as string] ?? 1);
  let total = 0;
  let group = 0;
  for (const word of text.split(/[ -]/)) {
    const scale = SCALES[word];
    if (scale === 100) group = (group || 1) * scale;
    else if (scale) [total, group] = [total + (group || 1) * scale, 0];
    else if (word !== "and") group += UNITS.includes(word) ? UNITS.indexOf(word) : 20 + 10 * TENS.indexOf(word);
  }
  return total + group;
}

// Digits in a name, path, version or date (v2, /1.1, UTF-8, 4xx, 2024-01-05) are no number.
const STANDING_ALONE = new RegExp(
  String.raw`(?<![a-z\d_.]|[a-z]/|[a-z]-)((?<![\w)])-)?(${NUMERAL})(?![a-z\d_%]|\.\d)`,
  "gi",
);

export function numbersIn(text: string): Mention<number>[] {
  return [...text.matchAll(STANDING_ALONE)].map((found) => ({
    value: (found[1] ? -1 : 1) * numeralValue(found[2] as string),
    text: found[0],
    at: found.index,
  }));
}

const COMPARED =
  /(?:\b(?:(?:more|less|fewer|greater|higher|lower|larger|smaller) than|over|under|above|below|at least)|[<>])\s*$/i;
const CAPPED = /(?:\bno|\bnot|\bcannot|n't) (?:\w+ ){0,2}(?:(?:more|higher|greater|larger) than|over|above)\s*$/i;

/** "More than 100" names 100 without giving it, so it gets the value `inexact`. "No more than 100" gives it. */
export function unlessCompared<T>(text: string, mention: Mention<T>, inexact: T): Mention<T> {
  const before = text.slice(Math.max(0, mention.at - 40), mention.at);
  const comparison = CAPPED.test(before) ? "" : (COMPARED.exec(before)?.[0] ?? "");
  if (comparison === "") return mention;
  return { value: inexact, text: comparison + mention.text, at: mention.at - comparison.length };
}
