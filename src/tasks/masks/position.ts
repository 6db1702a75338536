// What a word's neighbours say of it. Each test reads only a few characters, so that a pass over the text stays linear.
import type { Span } from "../../util/span.js";

const REACH = 40;
const before = (text: string, { start }: Span, length = REACH): string =>
  text.slice(Math.max(0, start - length), start);
const after = (text: string, { end }: Span, length = REACH): string => text.slice(end, end + length);

const LINK_OPENS = /(?:\]\(<?|\]: +|\b(?:href|src)=["'])$/;
const SLASH_BEFORE = /(?:\/|%2[Ff])$/;
const SLASH_AFTER = /^(?:\\?\/|%2[Ff])/;
/** The other half of a pair: a bare word, with no more of a path beyond it. */
const FIRST_OF_PAIR = /(?:^|[^\w/.:$@}>%\\-])([A-Za-z]+)\/$/;
const SECOND_OF_PAIR = /^\/([A-Za-z]+)(?![\w/?-]|\.\w|\\[_/])/;
/** As in `and/or` or `SMS/MMS`, but not in `oauth2/token` or `orders/ID`. */
const PROSE_PAIR = /^(?:[A-Za-z][a-z]*\/[A-Za-z][a-z]*|[A-Z]+\/[A-Z]+)$/;

/** Whether the word is a segment of a path, absolute or relative, or of a link's target. */
export function isInPath(text: string, span: Span, isSegment: (word: string) => boolean): boolean {
  const [left, word, right] = [before(text, span), text.slice(span.start, span.end), after(text, span)];
  const isProseWith = (other?: string): boolean =>
    other !== undefined && PROSE_PAIR.test(`${word}/${other}`) && !isSegment(other);
  if (LINK_OPENS.test(left)) return !right.startsWith(":");
  if (SLASH_BEFORE.test(left)) {
    if (left.endsWith("</") && right.startsWith(">")) return false;
    const first = FIRST_OF_PAIR.exec(left)?.[1];
    if (!isProseWith(first) || /^(?:[/?]|\\\/|\.\w)/.test(right)) return true;
    return LINK_OPENS.test(left.slice(0, -`${first}/`.length));
  }
  // A host's last label, a placeholder, and a tag that closes itself.
  if (!SLASH_AFTER.test(right) || /[.:$@<]$/.test(left)) return false;
  return !isProseWith(SECOND_OF_PAIR.exec(right)?.[1]);
}

const CJK = String.raw`\u3000-\u9fff\uff00-\uffef`;
const OPENS = new RegExp(String.raw`(?:[\x60"'“{[(<=?&./${CJK}]|\| *|\*\*|%5[Bb]|, ?)$`);
const CLOSES = new RegExp(String.raw`^(?:\\*[\x60"'”}\]>/&:${CJK}]| *\||\*\*|%5[Dd]|\.\w|,\S)`);
const TAKES_VALUE = /^(?:=|\\?\[|%5[Bb])/;

/** Whether the word is set off as code: quoted, alone in a table's cell, or given a value. */
export function isMarked(text: string, span: Span): boolean {
  const right = after(text, span, 8);
  return TAKES_VALUE.test(right) || (CLOSES.test(right) && OPENS.test(before(text, span, 8)));
}

/** Before a masked word, it says that the mask holds only where the word `standsAsName`. */
export const AS_NAME = '"';

const NAME_OPENS = /(?:^|[`"'[]|(?:^|\n)# |mcp:\/\/)[\w./-]*$/;
const NAME_CLOSES = /^[\w./-]*(?:[`"'\])\n]|$)/;
const LONGEST_NAME = 140;

/** Whether the word is all or part of a name that stands alone: quoted, as a heading, or in a link to a tool. */
export function standsAsName(text: string, span: Span): boolean {
  const left = before(text, span, LONGEST_NAME);
  const opened = NAME_OPENS.exec(span.start > LONGEST_NAME ? ` ${left}` : left);
  return opened !== null && NAME_CLOSES.test(after(text, span, LONGEST_NAME));
}
