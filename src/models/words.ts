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
