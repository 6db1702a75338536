const FILLER = new Set(
  "a an and api are as at be by can do doe does for from how i if in is it its of on one or that the this to what when which with you your".split(
    " ",
  ),
);

/** Enough to match "limits" with "limited", and "creating" with "create". */
function stem(word: string): string {
  if (word.length < 4) return word;
  return word
    .replace(/ies$/, "y")
    .replace(/(?<![su])s$/, "")
    .replace(/(?<=\p{L}{3})(?:ation|ating|ated|ate|ing|ed|e)$/u, "");
}

/** The stems of a text's words, also of those inside `after_id`, `limit=10` and `pageSize`. */
export function wordsOf(text: string): string[] {
  const words = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").match(/[\p{L}\p{N}]+/gu) ?? [];
  return words
    .map((word) => word.toLowerCase())
    .filter((word) => !FILLER.has(word))
    .map(stem);
}

/** Docs often use another word of the same row. No row holds a number or a name that could be one API's answer. */
const KINDRED = [
  "remove delete destroy",
  "add create insert new",
  "update edit modify change",
  "look get retrieve fetch",
  "authentication authorization auth token credentials",
  "pagination paginated cursor offset",
  "size limit",
  "maximum max largest",
  "minimum min smallest",
  "base server host",
].map(wordsOf);

export function kinOf(words: readonly string[]): string[] {
  return KINDRED.filter((row) => row.some((word) => words.includes(word))).flat();
}
