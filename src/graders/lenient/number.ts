import type { Mention } from "../../util/numerals.js";
import { numbersIn, unlessCompared } from "../../util/numerals.js";

/** A list's numbering, a footnote, a standard's number, the window of a rate, or "one" as a word. */
function isIncidental(text: string, { text: numeral, at }: Mention<number>): boolean {
  const before = text.slice(Math.max(0, at - 40), at);
  const after = text.slice(at + numeral.length, at + numeral.length + 20);
  return (
    (/(?:^|\n)\s*$/.test(before) && /^\d$/.test(numeral) && /^[.)] +\S/.test(after)) ||
    (/[\w.] ?\[\^?$/.test(before) && /^\d$/.test(numeral) && after.startsWith("]")) ||
    /\b(?:RFC|ISO|OAuth|version|section) $/i.test(before) ||
    (/\b(?:per|every|each) $/i.test(before) && /^[ -](?:sec|min|hour|day)/i.test(after)) ||
    (/^one$/i.test(numeral) && /^ (?:page|request|call|response|of|go|time)\b/i.test(after))
  );
}

export function numbersNamed(text: string): Mention<number>[] {
  return numbersIn(text.replaceAll("%", " "))
    .filter((mention) => !isIncidental(text, mention))
    .map((mention) => unlessCompared(text, mention, Number.NaN));
}
