// How alike two texts are, by their words and by their runs of three characters.

const STOP_WORDS = new Set(
  "a an and are as at be by for from in is it its of on or that the this to was were with".split(" "),
);
const NUMBER_WORDS = new Map(
  [
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty",
    "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
  ].flatMap((series) => series.split(" ").map((word, value) => [word, String(value)] as const)),
);

/** The words that carry meaning, without case, accents or plural endings, and with small numbers as digits. */
export function contentWords(text: string): string[] {
  const plain = text
    .normalize("NFKD")
    .replace(/\p{M}|(?<=\d),(?=\d{3})|(?<=\d)(st|nd|rd|th)\b/gu, "")
    .toLowerCase();
  return (plain.match(/\p{L}+|\p{N}+/gu) ?? [])
    .filter((word) => !STOP_WORDS.has(word))
    .map((word) => NUMBER_WORDS.get(word) ?? (word.length > 3 && word.endsWith("s") ? word.slice(0, -1) : word));
}

export const isNumber = (word: string): boolean => /^\d/.test(word);

/** The share of the words that are among the others. */
export function wordShare(words: readonly string[], others: ReadonlySet<string>): number {
  return words.length === 0 ? 0 : words.filter((word) => others.has(word)).length / words.length;
}

/** The share of the words' trigrams that occur in the others, which forgives spelling and spacing. */
export function trigramShare(words: readonly string[], others: readonly string[]): number {
  const [text, within] = [words.join(""), others.join("")];
  if (text.length < 3) return wordShare(words, new Set(others));
  let found = 0;
  for (let at = 0; at + 3 <= text.length; at++) if (within.includes(text.slice(at, at + 3))) found++;
  return found / (text.length - 2);
}
