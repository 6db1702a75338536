// Cuts text into the words that could be names, in one pass.
import type { Span } from "../../util/span.js";

/** Letters and digits, joined by single underscores or hyphens, which Markdown may have escaped. */
const WORD = String.raw`[A-Za-z\d]+(?:\\{0,2}[_-][A-Za-z\d]+)*`;
const HOST = String.raw`(?<=:\\?/\\?/)[A-Za-z\d][\w.-]*`;
const SUBTYPE = String.raw`[\w.+*-]{0,100}`;
const TYPE = String.raw`(?:application|text|multipart)\\?/(?=[\w*])|(?:image|audio|video|font)\\?/(?=\*|x-|[a-z]{0,9}\d)`;
/** Not a link's target, and not the start of a longer path. */
const MEDIA_TYPE = String.raw`(?<![\w/.-]|\]\()(?:${TYPE})(?!${SUBTYPE}\\?/)${SUBTYPE}`;
/** These end in letters or digits that are no part of the word after them. */
const ESCAPE = String.raw`%[0-7][\dA-Fa-f]|\\u[\dA-Fa-f]{4}|\\x[\dA-Fa-f]{2}`;
const TOKEN = new RegExp(`(${HOST}|${MEDIA_TYPE})|${ESCAPE}|(${WORD})`, "g");
const WORDS = new RegExp(WORD, "g");

export interface Token extends Span {
  /** Without escapes. */
  word: string;
  /** Set where it lies in a host or a media type, which no mask may change. */
  fixed: boolean;
}

/** A tag that goes into a text, after the name that it spans. */
export interface Insertion extends Span {
  name: string;
  tag: string;
}

const tokenAt = (raw: string, start: number, fixed: boolean): Token => ({
  word: raw.includes("\\") ? raw.replaceAll("\\", "") : raw,
  start,
  end: start + raw.length,
  fixed,
});

/** `isName` decides whether `\next_page` is a line break before `ext_page`, as it is taken to be, or a name. */
export function* tokensOf(text: string, isName: (word: string) => boolean = () => false): Generator<Token> {
  for (const { 1: fixed, 2: raw, index } of text.matchAll(TOKEN)) {
    if (fixed) for (const inner of fixed.matchAll(WORDS)) yield tokenAt(inner[0], index + inner.index, true);
    if (!raw) continue;
    const token = tokenAt(raw, index, false);
    const escaped = text[index - 1] === "\\" && /^[nrt][A-Za-z]/.test(raw) && !isName(token.word);
    yield escaped ? tokenAt(raw.slice(1), index + 1, false) : token;
  }
}

/** What hyphens join, as `page_size` and `based` in `page_size-based`. None where there is no hyphen. */
export function partsOf(text: string, { word, start, end, fixed }: Token): Token[] {
  if (!word.includes("-")) return [];
  return [...text.slice(start, end).matchAll(/[^-]*[^\\-]/g)].map((part) =>
    tokenAt(part[0], start + part.index, fixed),
  );
}

export const wordsOf = (text: string): string[] =>
  [...tokensOf(text)].flatMap(({ word, fixed }) => (fixed ? [] : word));

/** Whether its shape alone shows it to be a name: `page_size`, `pageSize`, `X-Api-Key`, but not `limit` or `opt-in`. */
export const isDistinctive = (word: string): boolean => /_|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|-[A-Z]|^[xX]-/.test(word);
