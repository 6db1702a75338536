// What a word's neighbours say of it. Each test reads only a few characters, so that a pass over the text stays linear.

interface Span {
  start: number;
  end: number;
}

const REACH = 40;
const before = (text: string, { start }: Span, length = REACH): string =>
  text.slice(Math.max(0, start - length), start);
const after = (text: string, { end }: Span, length = REACH): string => text.slice(end, end + length);

const LINK_OPENS = /(?:\]\(<?|\]: +|\b(?:href|src)=["'])$/;
const SLASH_BEFORE = /(?:\/|%2[Ff])$/;
const SLASH_AFTER = /^(?:\\?\/|%2[Ff])/;
/** The other half of `and/or`: a bare word, with no more of a path beyond it. */
const FIRST_OF_PAIR = /(?:^|[^\w/.:$@}>%\\-])([A-Za-z][a-z]*)\/$/;
const SECOND_OF_PAIR = /^\/([A-Za-z][a-z]*)(?![\w/?-]|\.\w|\\[_/])/;

/** Whether the word is a segment of a path, absolute or relative, or of a link's target. */
export function isInPath(text: string, span: Span, isSegment: (word: string) => boolean): boolean {
  const [left, right] = [before(text, span), after(text, span)];
  if (LINK_OPENS.test(left)) return !right.startsWith(":");
  const mayBeProse = /^[A-Za-z][a-z]*$/.test(text.slice(span.start, span.end));
  if (SLASH_BEFORE.test(left)) {
    if (left.endsWith("</") && right.startsWith(">")) return false;
    const first = FIRST_OF_PAIR.exec(left);
    if (!first || !mayBeProse || /^(?:[/?]|\\\/|\.\w)/.test(right)) return true;
    return isSegment(first[1] as string) || LINK_OPENS.test(left.slice(0, -(first[1] as string).length - 1));
  }
  // A host's last label, a placeholder, and a tag that closes itself.
  if (!SLASH_AFTER.test(right) || /[.:$@<]$/.test(left)) return false;
  const second = SECOND_OF_PAIR.exec(right)?.[1];
  return second === undefined || !mayBeProse || isSegment(second);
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
