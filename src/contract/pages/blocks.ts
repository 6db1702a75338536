import type { Doc } from "../../records/corpus.js";
import type { Span } from "../../util/span.js";

/** A stretch of a page's text. `text` is always the page's text from `start` to `end`. */
export interface TextSpan extends Span {
  text: string;
}

interface Placed extends TextSpan {
  /** The headings above, outermost first, without markup. A heading's own title is the last. */
  headings: string[];
}

export type Block =
  | (Placed & { kind: "heading"; level: number })
  | (Placed & { kind: "paragraph" })
  | (Placed & { kind: "item"; indent: number })
  /** `cells` and `header` keep their markup. `table` is where the table's header starts. */
  | (Placed & { kind: "row"; cells: string[]; header: string[]; table: number })
  /** The span leaves out the fences. */
  | (Placed & { kind: "code"; language: string });

const FENCE = /^[ \t>]*(?:[-*] +)?(`{3,20}|~{3,20})[ \t]{0,4}([\w+#-]{0,30})[^`]{0,500}$/;
const HEADING = /^ {0,3}(#{1,6})[ \t]+(\S.*)$/;
/** Only MDX indents headings. Elsewhere such a line is a comment in indented code. */
const MDX_HEADING = /^ *(#{1,6})[ \t]+(\S.*)$/;
const COMPONENT = /^ *<[A-Z]/m;
const UNDERLINE = /^(?:={3,}|-{3,})$/;
const ITEM = /^([ \t]*)(?:[-*+]|\d{1,3}[.)])[ \t]+\S/;
/** An MDX component or HTML element that opens or closes on a line of its own. */
const LONE_TAG = /^<\/?[A-Za-z][^<>]*>$/;
const LONGEST_TITLE = 400;
const RULE_CELL = /^:?-+:?$/;

/** Markdown as it reads: no emphasis, backticks, escapes or link targets, and single spaces. */
export function plain(markdown: string): string {
  return markdown
    .replace(/!?\[([^[\]]{0,300})\]\([^()\s]{0,500}(?: "[^"]{0,200}")?\)/g, "$1")
    .replace(/\\([!-/:-@[-`{-~])|\*\*|`|<\/?(?:br|code|strong|em|b|p) ?\/?>/g, (found, escaped?: string) =>
      found.startsWith("<br") ? " " : (escaped ?? ""),
    )
    .replace(/(?<![^\s(])([*_])(?=\S)([^*_\n]{1,80})\1(?![\w*])/g, "$2")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

export function linesOf({ start: from, text }: Pick<TextSpan, "start" | "text">): TextSpan[] {
  let start = from;
  return text.split("\n").map((whole) => {
    const line = whole.trimEnd();
    const span = { start, end: start + line.length, text: line };
    start += whole.length + 1;
    return span;
  });
}

function cellsOf(line: string): string[] {
  const inner = line.trim().replace(/^\||(?<!\\)\|$/g, "");
  return inner.split(/(?<!\\)\|/).map((cell) => cell.trim());
}

const isTableRule = (line = ""): boolean => line.includes("|") && cellsOf(line).every((cell) => RULE_CELL.test(cell));

/**
 * Reads line by line, since MDX indents its prose inside components, which a CommonMark parser takes for code.
 * Each method reads the construct that starts at line `at`, and returns the line after it.
 */
class BlockReader {
  readonly blocks: Block[] = [];
  private readonly lines: TextSpan[];
  private readonly page: string;
  private readonly headingLine: RegExp;
  private outline: { level: number; title: string }[] = [];
  private headings: string[] = [];

  constructor(page: string) {
    this.page = page;
    this.headingLine = COMPONENT.test(page) ? MDX_HEADING : HEADING;
    this.lines = linesOf({ start: 0, text: page });
    for (let at = 0; at < this.lines.length; ) at = this.read(at);
  }

  private line(at: number): string {
    return this.lines[at]?.text ?? "";
  }

  private place(first: number, last = first): Placed {
    const line = this.lines[first] as TextSpan;
    const start = line.end - line.text.trimStart().length;
    const { end } = this.lines[last] as TextSpan;
    return { start, end, text: this.page.slice(start, end), headings: this.headings };
  }

  private read(at: number): number {
    const line = this.line(at);
    if (line === "" || UNDERLINE.test(line)) return at + 1;
    const fence = FENCE.exec(line);
    if (fence) return this.code(at, fence[1] as string, fence[2] as string);
    const heading = this.headingLine.exec(line);
    if (heading) return this.heading(at, (heading[1] as string).length, heading[2] as string);
    if (this.startsTable(at)) return this.table(at);
    const underline = this.line(at + 1);
    if (UNDERLINE.test(underline) && this.line(at - 1) === "" && !ITEM.test(line)) {
      return this.heading(at, underline.startsWith("=") ? 1 : 2, line);
    }
    return this.prose(at);
  }

  private startsTable(at: number): boolean {
    return this.line(at).includes("|") && isTableRule(this.line(at + 1));
  }

  private code(at: number, fence: string, language: string): number {
    const closes = (line: string): boolean => /^[ \t>]*[`~]+$/.test(line) && line.includes(fence);
    let end = at + 1;
    while (end < this.lines.length && !closes(this.line(end))) end++;
    if (end > at + 1)
      this.blocks.push({ kind: "code", language: language.toLowerCase(), ...this.place(at + 1, end - 1) });
    return end + 1;
  }

  private heading(at: number, level: number, markdown: string): number {
    const title = plain(markdown.slice(0, LONGEST_TITLE).replace(/\{#[\w-]+\}$/, "")).replace(/ ?[#¶\u200b]{1,6}$/, "");
    this.outline = [...this.outline.filter((outer) => outer.level < level), { level, title }];
    this.headings = this.outline.map((each) => each.title);
    this.blocks.push({ kind: "heading", level, ...this.place(at) });
    return at + 1;
  }

  private table(at: number): number {
    const header = cellsOf(this.line(at));
    const table = this.place(at).start;
    let row = at + 2;
    for (; this.line(row).includes("|"); row++) {
      this.blocks.push({ kind: "row", header, table, cells: cellsOf(this.line(row)), ...this.place(row) });
    }
    return row;
  }

  private prose(at: number): number {
    const isTag = (index: number): boolean => LONE_TAG.test(this.line(index).trim());
    const interrupts = (index: number): boolean => {
      const line = this.line(index);
      return (
        line === "" ||
        [FENCE, this.headingLine, ITEM, UNDERLINE].some((start) => start.test(line)) ||
        this.startsTable(index)
      );
    };
    let last = at;
    while (!isTag(at) && !isTag(last + 1) && !interrupts(last + 1)) last++;
    const indent = ITEM.exec(this.line(at))?.[1]?.length;
    const place = this.place(at, last);
    this.blocks.push(indent === undefined ? { kind: "paragraph", ...place } : { kind: "item", indent, ...place });
    return last + 1;
  }
}

const cache = new WeakMap<object, Block[]>();

/** A page's Markdown as headings, paragraphs, list items, table rows and code, in order. */
export function blocksOf(doc: Pick<Doc, "text">): Block[] {
  const blocks = cache.get(doc) ?? new BlockReader(doc.text).blocks;
  cache.set(doc, blocks);
  return blocks;
}

const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|etc|max|approx|^\d{1,3}))[.!?](?:\*\*|[)"])?(?=\s)|[。！？]/gi;

export function sentencesOf(span: TextSpan): TextSpan[] {
  const ends = [...span.text.matchAll(SENTENCE_END)].map((found) => found.index + found[0].length);
  return [...ends, span.text.length].flatMap((to, index) => {
    const rest = span.text.slice(ends[index - 1] ?? 0, to).trimStart();
    const start = span.start + to - rest.length;
    const text = rest.trimEnd();
    return text === "" ? [] : [{ start, end: start + text.length, text }];
  });
}
