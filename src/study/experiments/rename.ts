import type { Doc } from "../../records/corpus.js";
import type { Citation, Question, Task } from "../../records/task.js";
import { type Random, randomIndex } from "../../stats/random.js";
import { rewriteTruth } from "../../tasks/masks/rewrite.js";
import { sumBy } from "../../util/collections.js";
import { type Material, withText } from "./material.js";

/** Words in an API's name that are no part of its brand. */
const GENERIC = /^(apis?|docs?|rest|http|graphql|v\d+)$/i;
/** A brand this long is replaced inside other words too, as in `getoutline.com`. */
const DISTINCTIVE_LENGTH = 6;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/gu;

interface Brand {
  pattern: RegExp;
  alias: string;
}

const isLower = (letter = ""): boolean => letter !== letter.toUpperCase();
const isUpper = (letter = ""): boolean => letter !== letter.toLowerCase();

function wordsOf(name: string): string[] {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? [];
  const own = words.filter((word) => !GENERIC.test(word));
  return own.length > 0 ? own : words;
}

/** A word that can be spoken, of the given length, and that the docs do not already use. */
function inventWord(length: number, taken: string, random: Random): string {
  let word = "";
  for (let attempt = 0; attempt < 100 && taken.includes(word); attempt++) {
    const letters = Array.from({ length }, (_, at) => (at % 2 === 0 ? "bdfgklmnprstvz" : "aeiou"));
    word = letters.map((choices) => choices[randomIndex(random, choices.length)]).join("");
  }
  return word;
}

/** Whether a match stands alone, or is one hump of a camel-case name. */
function isWholeWord(text: string, start: number, end: number): boolean {
  const [before, first, last, after] = [text[start - 1], text[start], text[end - 1], text[end]];
  const joinedBefore = isLower(before) ? isLower(first) : isUpper(before) && !isLower(text[start + 1]);
  const joinedAfter = isLower(after)
    ? isLower(last) || isUpper(last)
    : isUpper(after) && isUpper(last) && !isLower(text[end + 1]);
  return !joinedBefore && !joinedAfter;
}

/** The alias in the match's own case and separators. It is as long, so every citation keeps its span. */
function spell(match: string, alias: string): string {
  let at = 0;
  let upper = false;
  return match.replace(LETTER_OR_DIGIT, (original) => {
    upper = isUpper(original) || (upper && !isLower(original) && at > 1);
    const letters = alias.slice(at, at + original.length);
    at += original.length;
    return upper ? letters.toUpperCase() : letters;
  });
}

export function renameText(text: string, brands: readonly Brand[]): { text: string; mentions: number } {
  let mentions = 0;
  for (const { pattern, alias } of brands) {
    text = text.replace(pattern, (match: string, start: number, whole: string) => {
      if (alias.length < DISTINCTIVE_LENGTH && !isWholeWord(whole, start, start + match.length)) return match;
      mentions++;
      return spell(match, alias);
    });
  }
  return { text, mentions };
}

function renameQuestion<Q extends Question>(asked: Q, rename: (text: string) => string, pages: Map<string, Doc>): Q {
  const cite = (citation: Citation): Citation => {
    const page = pages.get(citation.page);
    return page ? { ...citation, page: page.hash, quote: page.text.slice(citation.start, citation.end) } : citation;
  };
  // A choice's options, and a yes or no, are the instrument's own words.
  const fixed = asked.grader === "choice" || asked.grader === "support";
  return {
    ...rewriteTruth(asked, rename),
    question: rename(asked.question),
    ...(!fixed && { reference: rename(asked.reference) }),
    citation: cite(asked.citation),
    ...(asked.alsoCited && { alsoCited: asked.alsoCited.map(cite) }),
  };
}

export function inventBrands(docs: readonly Doc[], names: readonly string[], random: Random): Brand[] {
  const taken = docs.map(({ text }) => text.toLowerCase()).join("\n");
  return names
    .map(wordsOf)
    .filter((words) => words.length > 0)
    .map((words) => ({
      pattern: new RegExp(words.join("[-_. ]?"), "giu"),
      alias: inventWord(words.join("").length, taken, random),
    }))
    .sort((a, b) => b.alias.length - a.alias.length);
}

/** Swaps each of the names for an invented word, in the docs, the questions and the ground truth alike. */
export function renameBrand(
  docs: readonly Doc[],
  tasks: readonly Task[],
  names: readonly string[],
  random: Random,
): Material {
  const brands = inventBrands(docs, names, random);
  const renamed = docs.map((doc) => ({ doc, ...renameText(doc.text, brands) }));
  const pages = new Map(renamed.map(({ doc, text }) => [doc.hash, withText(doc, text)]));
  const rename = (text: string): string => renameText(text, brands).text;
  return {
    docs: docs.map(({ hash }) => pages.get(hash) as Doc),
    tasks: tasks.map((task) => ({
      ...renameQuestion(task, rename, pages),
      ...(task.pair && { pair: renameQuestion(task.pair, rename, pages) }),
    })),
    changed: sumBy(renamed, ({ mentions }) => mentions),
  };
}
