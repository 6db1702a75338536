import type { Citation } from "../../records/task.js";

/** Letters and digits only, with a space around each word, so that markup and spacing do not matter. */
const wordsOnly = (text: string): string => ` ${(text.match(/[\p{L}\p{N}]+/gu) ?? []).join(" ")} `;

/** A parameter's line opens with its name, which another's description may merely mention. */
const opensWith = (line: string, name: string): boolean =>
  (/[\w$.[\]-]*\w[\w.[\]-]*/.exec(line.replaceAll("\\", ""))?.[0] ?? "")
    .split(/\[\]\.|\./)
    .at(-1)
    ?.replace(/\[\]$/, "") === name;

/** The first line of the passages that is about `name` and holds all of `texts`. */
export function lineGiving(passages: Citation[], name: string, texts: string[]): Citation | undefined {
  for (const passage of passages) {
    for (const { 0: line, index } of passage.quote.matchAll(/\S.*/g)) {
      if (!opensWith(line, name) || !texts.every((text) => wordsOnly(line).includes(wordsOnly(text)))) continue;
      const start = passage.start + index;
      return { ...passage, start, end: start + line.length, quote: line };
    }
  }
  return undefined;
}
