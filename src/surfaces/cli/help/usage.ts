// The usage lines: how the program calls itself, and what may follow.
import type { Span } from "../../../util/span.js";
import type { Line } from "./lines.js";
import type { Section } from "./sections.js";

export interface Usage extends Span {
  text: string;
}

const OR = /^or:\s+/i;
/** Words beside a usage line, or in brackets after it. */
const REMARK = /(?<=\S)\s{2,}(?:#.*|\p{L}\p{Ll}+ \p{Ll}.*)$| \(\p{L}\p{Ll}+ [^()|]+\)$/u;

/** The usage lines, each with its continuations, and the prose that follows them under no heading of its own. */
export function usagesOf({ lines }: Section): { usages: Usage[]; rest: Line[] } {
  const [first] = lines;
  const program = first?.text.split(/\s/)[0];
  const usages: Usage[] = [];
  const taken = lines.findIndex((line) => {
    const text = line.text.replace(OR, "").replace(/^\$ /, "").replace(REMARK, "");
    const last = usages.at(-1);
    const isAnother =
      line.indent > 0 || first?.indent === 0 ? line.text.replace(OR, "").split(/\s/)[0] === program : false;
    if (!last || (isAnother && !(line.opens && line.indent < (first as Line).indent)))
      usages.push({ text, start: line.start, end: line.end });
    else if (
      !line.opens &&
      line.indent > 0 &&
      /^[[<{(|.-]|^[\w-]+(?: [[<{(.].*| [\w-]+){0,3}$/.test(text) &&
      !/^-.*\S\s{2}/.test(line.text)
    )
      Object.assign(last, { text: `${last.text} ${text}`, end: line.end });
    else return true;
    return false;
  });
  return { usages, rest: taken < 0 ? [] : lines.slice(taken) };
}

/** The plain words that start a usage line. */
export function leadingWords({ text }: Usage): string[] {
  const words = text.split(/\s+/);
  // A program that calls itself by a title may have capitals in each of its words.
  const later = /^\p{Lu}\p{Ll}/u.test(text) ? /^\w[\w.-]*$/ : /^[a-z_][\w.:/|-]*$/;
  const isPlain = (word: string, at: number): boolean =>
    at === 0 ? /^[\w./~]/.test(word) : later.test(word) || (at === 1 && word === "-m");
  const end = words.findIndex((word, at) => !isPlain(word, at));
  return end < 0 ? words : words.slice(0, end);
}
