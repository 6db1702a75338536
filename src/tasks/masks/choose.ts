import type { Doc } from "../../records/corpus.js";
import { groupBy } from "../../util/collections.js";
import { compareText } from "../../util/hash.js";
import type { Mask } from "./apply.js";
import type { Names } from "./names.js";
import { isInPath, isMarked } from "./position.js";
import { Tags, withTag } from "./tags.js";
import { isDistinctive, partsOf, type Token, tokensOf } from "./tokens.js";

/** How often the docs use one spelling of a name: set off as code, in running text, and in a host or media type. */
interface Uses {
  marked: number;
  bare: number;
  fixed: number;
}

function census(texts: string[], names: Names): { uses: Map<string, Uses>; inPaths: Set<string> } {
  const folded = new Set([...names.words].map((word) => word.toLowerCase()));
  const uses = new Map<string, Uses>();
  const inPaths = new Set<string>();
  const isName = (word: string): boolean => names.words.has(word) || names.segments.has(word);
  const count = (text: string, token: Token): void => {
    if (!folded.has(token.word.toLowerCase())) return;
    const own = uses.get(token.word) ?? { marked: 0, bare: 0, fixed: 0 };
    uses.set(token.word, own);
    own[token.fixed ? "fixed" : isMarked(text, token) ? "marked" : "bare"]++;
  };
  for (const text of texts) {
    for (const token of tokensOf(text, isName)) {
      count(text, token);
      for (const part of partsOf(text, token)) count(text, part);
      const isNew = !token.fixed && names.segments.has(token.word) && !inPaths.has(token.word);
      if (isNew && isInPath(text, token, isName)) inPaths.add(token.word);
    }
  }
  return { uses, inPaths };
}

/** A plain word must never be prose. Words joined by a hyphen may be either, so most of their uses decide. */
function isSafe(word: string, { marked, bare, fixed }: Uses = { marked: 0, bare: 0, fixed: 0 }): boolean {
  if (fixed > 0) return false;
  return isDistinctive(word) || bare <= (word.includes("-") ? marked : 0);
}

/** The spellings to mask, of a name that the contract writes as `given` and the docs as `found`. */
function spellingsOf(given: string[], found: string[], isHeader: boolean, uses: Map<string, Uses>): string[] {
  const all = [...new Set([...given, ...found])];
  if (isHeader) {
    // Its case is free, so one spelling left as it is would be a second right name.
    const isOwn = all.some((word) => word.includes("-") && isDistinctive(word));
    const safe = all.every((word) => (isOwn ? !uses.get(word)?.fixed : isSafe(word, uses.get(word))));
    return found.length > 0 && safe ? all : [];
  }
  const own = given.filter((word) => uses.has(word) && isSafe(word, uses.get(word)));
  const others = found.filter((word) => !own.includes(word) && isDistinctive(word) && isSafe(word, uses.get(word)));
  return own.length > 0 ? [...own, ...others] : [];
}

/**
 * Masks for those names that the docs show and that can be masked everywhere, in the order of their names.
 * No tag is one that the docs or `otherText` already hold.
 */
export function chooseMasks(names: Names, docs: readonly Doc[], seed: string, otherText = ""): Mask[] {
  const texts = docs.flatMap(({ url, title, text }) => [url, title, text]);
  const { uses, inPaths } = census(texts, names);
  const fold = (word: string): string => word.toLowerCase();
  const found = groupBy(uses.keys(), fold);
  const words = [...groupBy(names.words, fold)].flatMap(([name, given]) =>
    spellingsOf(given, found.get(name) ?? [], names.headers.has(name), uses),
  );
  const everywhere = new Set(words);
  const segments = [...inPaths].filter((word) => !everywhere.has(word)).map((word) => `/${word}`);
  const tags = new Tags(seed, [...texts, otherText]);
  return [...words, ...segments].sort(compareText).map((name) => [name, withTag(name, tags.of(name))]);
}
