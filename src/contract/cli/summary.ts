import type { Line } from "../../surfaces/cli/help/lines.js";
import { unwrap } from "../../surfaces/cli/help/lines.js";
import type { Help } from "../../surfaces/cli/help/read.js";
import { STARTS_WITH_FLAG } from "../../surfaces/cli/help/term.js";

const ABOUT = /^(?:|name|description|about|summary|overview)$/i;
/** A manual's running head, or a pointer to more help. */
const ASIDE = /^\S+\(\d\w*\)\s|^(?:run|use|see|try) ["'`].*help/i;

/** The paragraphs in which a page says what its command does. */
export function paragraphsOf({ sections }: Help): string[] {
  const paragraphs: Line[][] = [];
  for (const { heading, lines } of sections.filter((section) => ABOUT.test(section.heading))) {
    const end = lines.findIndex(
      ({ text, indent }) =>
        STARTS_WITH_FLAG.test(text) &&
        (indent > 0 || /\s{2}/.test(text)) &&
        !/^description$/i.test(heading) &&
        (/\s{2}/.test(text) || !text.includes(". ")),
    );
    for (const [at, line] of lines.slice(0, end < 0 ? undefined : end).entries()) {
      const text = /^name$/i.test(heading) ? line.text.replace(/^.*? [-–—] /, "") : line.text;
      if (at === 0 || line.opens) paragraphs.push([]);
      paragraphs.at(-1)?.push({ ...line, text });
    }
  }
  return paragraphs.map((lines) => unwrap(lines.map(({ text }) => text))).filter((text) => !ASIDE.test(text));
}

export const firstSentence = (text: string): string => text.split(/(?<=[a-z)]{2}[.!?])\s+(?=[A-Z])/)[0] ?? text;
