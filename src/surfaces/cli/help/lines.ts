import type { Span } from "../../../util/span.js";

/** A line of help. Its span and `text` leave out the indentation. */
export interface Line extends Span {
  text: string;
  indent: number;
  /** The line before it is blank, or there is none. */
  opens: boolean;
}

const TAB = 8;
const BOX_TITLE = /^[╭┌]─+ (.+?) ─*[╮┐]$/;
/** With the star that marks a required input inside one. */
const BOX = /^│ \*|[\u2500-\u257F]/g;
/** These bound the time that reading takes. */
const MOST = { lines: 8000, characters: 2000 };

/** Whether some of a page lies past what is read. */
export function isOverlong(page: string): boolean {
  const lines = page.split("\n");
  return lines.length > MOST.lines || lines.some(({ length }) => length > MOST.characters);
}

/** The lines that are not blank. A box's title becomes a heading, and its border spaces. */
export function linesOf(page: string): Line[] {
  const lines: Line[] = [];
  let [offset, opens] = [0, true];
  for (const whole of page.split("\n", MOST.lines)) {
    const raw = whole.slice(0, MOST.characters);
    const title = BOX_TITLE.exec(raw)?.[1];
    const plain = raw.replace(BOX, (border) => " ".repeat(border.length));
    const text = plain.trim();
    const lead = plain.length - plain.trimStart().length;
    const indent = [...plain.slice(0, lead)].reduce((at, char) => (char === "\t" ? at + TAB - (at % TAB) : at + 1), 0);
    const span = { start: offset + lead, end: offset + lead + text.length };
    if (text) lines.push({ ...span, opens, ...(title ? { text: `${title}:`, indent: 0 } : { text, indent }) });
    opens = text === "";
    offset += whole.length + 1;
  }
  return lines;
}

/** Splits at each separator that stands outside brackets. `separator` is sticky. */
export function splitOutside(text: string, separator: RegExp): string[] {
  const parts: string[] = [];
  let [from, depth] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const char = text[at] as string;
    if ("[<({".includes(char)) depth++;
    else if ("]>)}".includes(char)) depth = Math.max(0, depth - 1);
    if (depth > 0 || at < from) continue;
    separator.lastIndex = at;
    const found = separator.exec(text)?.[0];
    if (!found) continue;
    parts.push(text.slice(from, at));
    from = at + found.length;
  }
  return [...parts, text.slice(from)].filter((part) => part !== "");
}

export const wordsOutside = (text: string): string[] => splitOutside(text, /\s+/y);

/** Wrapped lines as one. A word that was broken after its hyphen is whole again. */
export const unwrap = (texts: readonly string[]): string =>
  texts
    .join("\n")
    .replace(/(?<=\w-)\n(?=\w)/g, "")
    .replace(/\s+/g, " ")
    .trim();
