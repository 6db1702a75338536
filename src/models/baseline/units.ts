import { sumBy } from "../../util/collections.js";
import { wordsOf } from "../words.js";

/** A clause or a line of the docs, with the line and the section that hold it. */
export interface Unit {
  text: string;
  words: Set<string>;
  line: string;
  section: string;
}

export interface Text {
  docs: string;
  units: Unit[];
  /** Rare words weigh more. */
  weightOf(word: string): number;
}

/** The reader never looks further down its ranking than this. */
const MOST_UNITS = 5;

let last: Text | undefined;

/** `docs` are fenced. */
export function read(docs: string): Text {
  if (last?.docs === docs) return last;
  const body = docs.slice(docs.indexOf("\n"), docs.lastIndexOf("\n"));
  const clausesOf = (line: string, section: string): Unit[] =>
    line.split(/(?<=[.;]) |, and /).map((text) => ({ text, words: new Set(wordsOf(text)), line, section }));
  const units = body
    .split(/^(?=#{1,6} )/m)
    .flatMap((section) => section.split("\n").flatMap((line) => clausesOf(line, section)))
    .filter(({ words }) => words.size > 0);
  const holders = new Map<string, number>();
  for (const { words } of units) for (const word of words) holders.set(word, (holders.get(word) ?? 0) + 1);
  last = { docs, units, weightOf: (word) => Math.log(1 + units.length / (holders.get(word) ?? 0.5)) };
  return last;
}

/** Gives the share of a question's weight that some words hold. */
export function measure({ weightOf }: Text, question: string): (words: ReadonlySet<string>) => number {
  const asked = [...new Set(wordsOf(question))];
  const whole = sumBy(asked, weightOf);
  return (words) => sumBy(asked, (word) => (words.has(word) ? weightOf(word) : 0)) / whole;
}

/** The units that share most with the question. */
export function ranked(text: Text, question: string): (Unit & { share: number })[] {
  const shareOf = measure(text, question);
  return text.units
    .map((unit) => ({ ...unit, share: shareOf(unit.words) }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share)
    .slice(0, MOST_UNITS);
}

/** The first match in the best units: its first group, or all of it. */
export function find(text: Text, question: string, pattern: RegExp): string | undefined {
  const match = ranked(text, question)
    .map((unit) => pattern.exec(unit.text))
    .find(Boolean);
  return match ? (match[1] ?? match[0]) : undefined;
}

export function findUrl(text: Text, question: string): string | undefined {
  const url = /https?:\/\/[^\s`|"')>]*[^\s`|"')>.,]/;
  return find(text, question, url) ?? find(text, `${question} https`, url);
}

export const HEADER = /\b(?!Content-|Accept-)(?:Authorization|[A-Z][A-Za-z]*(?:-[A-Z][A-Za-z]*)+)\b/;
