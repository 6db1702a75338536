import { groupBy } from "../../util/collections.js";
import { kinOf, wordsOf } from "../words.js";
import { measure, type Text, type Unit } from "./units.js";

/** How far before a value its label may stand, as in "default `20`". */
const LABEL_LENGTH = 16;

const wordsIn = (units: Unit[]): Set<string> => new Set(units.flatMap(({ words }) => [...words]));

/** The lines that hold what the question quotes, best first by how well they and their sections fit all of it. */
function linesFor(text: Text, question: string, quoted: string): string[] {
  const [fits, holds] = [measure(text, question), measure(text, quoted)];
  const scored = [...groupBy(text.units, ({ section }) => section).values()].flatMap((section) => {
    const around = fits(wordsIn(section));
    return [...groupBy(section, ({ line }) => line)].map(([line, units]) => {
      const words = wordsIn(units);
      return { line, held: holds(words), score: around + fits(words) };
    });
  });
  return scored
    .filter(({ held }) => held > 0.5)
    .sort((a, b) => b.held + b.score - (a.held + a.score))
    .map(({ line }) => line);
}

/**
 * Answers a question that quotes a part of the docs, from the line that holds it: a value that the question does not
 * give itself, and if possible one that follows a word of the question.
 */
export function findDetail(text: Text, question: string, pattern: RegExp): string | undefined {
  const quoted = question.match(/"[^"]+"/g)?.join(" ");
  if (quoted === undefined) return undefined;
  const said = wordsOf(question);
  const labels = new Set([...said, ...kinOf(said)]);
  for (const line of linesFor(text, question, quoted)) {
    const values = [...line.matchAll(new RegExp(pattern, "g"))]
      .map((match) => ({
        value: match[1] ?? match[0],
        label: wordsOf(line.slice(Math.max(0, match.index - LABEL_LENGTH), match.index).replace(/.*[`,(]\s/, "")),
      }))
      .filter(({ value }) => !wordsOf(value).every((word) => said.includes(word)));
    const best = values.find(({ label }) => label.some((word) => labels.has(word))) ?? values[0];
    if (best) return best.value;
  }
  return undefined;
}
