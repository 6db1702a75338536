import { kinOf, wordsOf } from "../../../models/words.js";

/** What to search for: the topic's own words, and at less weight, their kin. */
export function queryOf(topic: string): Map<string, number> {
  const own = wordsOf(topic);
  return new Map([...kinOf(own).map((word) => [word, 0.6] as const), ...own.map((word) => [word, 1] as const)]);
}
