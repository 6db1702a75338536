import { wordsOf } from "../../../models/words.js";

/** Words that frame a question, and would match every page. */
const FRAME =
  /\bthe (?:(?!\bthe\b).){1,80}? API\b(?! key)|^Write the \w+ request|for this goal|Include any [^.]*\.|^Can you use/g;

/** Docs often use another word of the same row. No row holds a number or a name that could be one API's answer. */
const KINDRED = [
  "remove delete destroy",
  "add create insert new",
  "update edit modify change",
  "look get retrieve fetch",
  "authentication authorization auth token credentials",
  "pagination paginated cursor offset",
  "size limit",
  "maximum max",
  "base server host",
].map(wordsOf);

/** What to search for: the question's own words, and at less weight, their kin. */
export function queryOf(question: string): Map<string, number> {
  const own = wordsOf(question.replace(FRAME, " "));
  const kin = KINDRED.filter((row) => row.some((word) => own.includes(word))).flat();
  return new Map([...kin.map((word) => [word, 0.6] as const), ...own.map((word) => [word, 1] as const)]);
}
