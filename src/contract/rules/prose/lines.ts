import type { Span } from "../../../util/span.js";
import { type Block, plain } from "../../pages/blocks.js";

/** A line of a page as it reads, with where it stands in the page's text. */
export interface Line extends Span {
  text: string;
  /** The index of its block. */
  at: number;
  kind: Block["kind"];
}

const LONGEST_LINE = 2000;
const ENTITIES: Record<string, string> = {
  lt: "<",
  gt: ">",
  amp: "&",
  quot: '"',
  nbsp: " ",
  "#123": "{",
  "#125": "}",
  "#x20": " ",
};
/** HTML and components. A path's `<id>` or `<name>` is none of these. */
const TAG =
  /<\/?(?:span|div|a|i|b|u|kbd|samp|small|mark|sup|pre|code|h[1-6]|li|dt|dd|summary|details|Badge|Tag|Pill)(?: [^<>]{0,300})?>/g;
const EMPHASIS = /(?<![\w/*])(\*{1,3}|_{1,2})(?=[^\s*_])([^*]{1,200}?)(?<=\S)\1(?![\w*])/g;
/** Sphinx writes a path parameter as `(int: id)`. */
const TYPED = /\( ?(?:\w{1,20} ?: ?)(\w{1,60}) ?\)/g;

/** Markdown as it reads, without the badges, anchors and entities that sites wrap an operation in. */
export function readable(markdown: string): string {
  return plain(
    markdown
      .slice(0, LONGEST_LINE)
      .replace(/<Badge [^<>]{0,100}?text="(\w{1,20})"[^<>]{0,100}>/g, " $1 ")
      .replace(TAG, " "),
  )
    .replace(EMPHASIS, "$2")
    .replace(/&(#?\w{2,4});/g, (all, name: string) => ENTITIES[name] ?? all)
    .replace(TYPED, "{$1}")
    .replace(/ ?\{:? ?[#.][^{}]{0,100}\}$|[\u200b¶]| ?\\$| #$/g, "")
    .replace(/^(?:> ?){0,3}(?:#{1,6} |[-*+] |\d{1,3}[.)] )?/, "")
    .trim();
}

/** Each line of a block. A table's row is one line, with its cells between tabs. */
export function linesOf(block: Block, at: number): Line[] {
  const { kind } = block;
  if (kind === "row") {
    const text = block.cells
      .map((cell) =>
        cell
          .split(/<br ?\/?>/)
          .map(readable)
          .join("\n"),
      )
      .join("\t");
    return [{ text, start: block.start, end: block.end, at, kind }];
  }
  return [...block.text.matchAll(/\S[^\n]*/g)].flatMap(({ 0: raw, index }) => {
    const text = kind === "code" ? raw.slice(0, LONGEST_LINE).trimEnd().replaceAll("\t", "  ") : readable(raw);
    const start = block.start + index;
    return text === "" ? [] : [{ text, start, end: start + raw.length, at, kind }];
  });
}
