// Markdown as the pieces that an edit removes whole.
import { STATUS_CODES } from "node:http";
import { type Block, blocksOf, plain, sentencesOf, type TextSpan } from "../../../../contract/pages/blocks.js";
import type { Account } from "../../../../records/contract.js";
import type { Doc } from "../../../../records/corpus.js";
import type { Citation } from "../../../../records/task.js";

export interface Cut {
  start: number;
  end: number;
  /** What takes its place. */
  text?: string;
}

/** Whole lines. Code has its fences, and an entry (a list item or a definition) all that is indented under it. */
export interface Piece extends TextSpan {
  kind: "heading" | "paragraph" | "code" | "row" | "entry";
  block: Block;
  /** The block and those under it. */
  blocks: Block[];
}

export interface Section extends Cut {
  title: string;
  level: number;
  parent: Section | undefined;
}

export const REQUEST_LINE = /^[\s`*>#-]{0,8}(?:GET|POST|PUT|PATCH|DELETE)[\s`*]{1,8}(?:https?:\/\/|[A-Z_]{0,20}\/)/;
const DEFINITION = /^(?:.*\n)?: +\S/;
const PART = /^(?:http |example |sample )?(?:requests?|endpoint|url|examples?|definition|usage)\b.{0,12}$/i;
const GENERAL = /paginat|rate.?limit|\berrors?\b|authenticat|authoriz|overview|introduction|getting started|认证|错误/i;

export const holds = (outer: Cut, inner: Cut): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** Whether words about a status say more than its code and its HTTP phrase. */
export function saysMore(status: string, text: string): boolean {
  const rest = plain(text)
    .toLowerCase()
    .replace(status, "")
    .replace((STATUS_CODES[status] ?? "").toLowerCase(), "");
  return /\p{L}/u.test(rest);
}

export class EditablePage {
  readonly text: string;
  readonly pieces: Piece[] = [];
  readonly sections: Section[] = [];
  readonly #hash: string | undefined;

  /** A spec's description has no hash, so nothing cites it. */
  constructor({ text, hash }: Pick<Doc, "text"> & { hash?: string }) {
    [this.text, this.#hash] = [text, hash];
    for (const block of blocksOf({ text })) this.#add(block);
  }

  #lineStart(at: number): number {
    return at <= 0 ? 0 : this.text.lastIndexOf("\n", at - 1) + 1;
  }

  #lineEnd(at: number): number {
    return this.text.indexOf("\n", at) + 1 || this.text.length;
  }

  #add(block: Block): void {
    let [start, end] = [this.#lineStart(block.start), this.#lineEnd(block.end)];
    const indent = block.start - start;
    if (block.kind === "code") [start, end] = [this.#lineStart(start - 1), this.#lineEnd(end)];
    if (block.kind === "heading") this.#open(block.headings.at(-1) ?? "", block.level, start);
    const last = this.pieces.at(-1);
    const under = last?.kind === "entry" && indent > last.block.start - last.start;
    if (last && under && (block.kind === "paragraph" || block.kind === "item")) {
      Object.assign(last, { end, text: this.text.slice(last.start, end), blocks: [...last.blocks, block] });
      return;
    }
    const isEntry = block.kind === "item" || (block.kind === "paragraph" && DEFINITION.test(block.text));
    const kind = isEntry ? "entry" : (block.kind as Piece["kind"]);
    this.pieces.push({ kind, block, blocks: [block], start, end, text: this.text.slice(start, end) });
  }

  #open(title: string, level: number, start: number): void {
    let parent = this.sections.at(-1);
    for (; parent && parent.level >= level; parent = parent.parent) parent.end = start;
    this.sections.push({ title: title.replace(/\s*\{[:#][^{}]*\}$/, ""), level, parent, start, end: this.text.length });
  }

  sectionAt({ start }: Cut): Section | undefined {
    return this.sections.findLast((section) => section.start <= start);
  }

  own(citations: readonly Citation[]): Cut[] {
    return citations.filter(({ page }) => page === this.#hash).map(({ start, end }) => ({ start, end }));
  }

  /** The sections that describe an operation: by a request line, or by where the contract read one. */
  operations({ operations }: Account): Section[] {
    const read = operations.filter(({ incidental }) => !incidental).flatMap(({ forms }) => forms);
    const lines = this.pieces.filter(({ kind, block }) => kind !== "row" && REQUEST_LINE.test(block.text));
    const owners = [...lines, ...this.own(read.flatMap(({ citations }) => citations.slice(0, 1)))].flatMap((place) => {
      let section = this.sectionAt(place);
      while (section?.parent && PART.test(section.title)) section = section.parent;
      return section && (REQUEST_LINE.test(section.title) || !GENERAL.test(section.title)) ? section : [];
    });
    return [...new Set(owners)];
  }

  /** The sentences of paragraphs and entries, and the rows, that pass a test. An entry goes whole with its first line. */
  passages(goes: (span: TextSpan) => boolean): Cut[] {
    return this.pieces.flatMap((piece): Cut[] => {
      const { kind, block, start, end } = piece;
      if (kind === "heading" || kind === "code" || REQUEST_LINE.test(block.text)) return [];
      if (kind === "row") return goes(block) ? [{ start, end }] : [];
      const sentences = piece.blocks.flatMap(sentencesOf);
      const going = sentences.filter(goes);
      const term = block.text.split("\n", 1)[0] ?? "";
      const isNamed = DEFINITION.test(block.text) && goes({ ...block, end: block.start + term.length, text: term });
      if (isNamed || going.length === sentences.length) return [{ start, end }];
      return going.map((sentence) => {
        // What names an entry stays with the rest of it.
        const marker =
          kind === "entry" ? /^(?:(?:.*\n)?: +|(?:[-*+]|\d+[.)]) +(?:[`*]+[^`*]+[`*]+)?)/.exec(sentence.text) : null;
        return { start: sentence.start + (marker?.[0].length ?? 0), end: sentence.end };
      });
    });
  }

  /** A table that loses every row loses its header too. */
  #emptied(cuts: readonly Cut[]): Cut[] {
    const tables = new Map<number, { end: number; stays: boolean }>();
    for (const piece of this.pieces) {
      if (piece.block.kind !== "row") continue;
      const stays = tables.get(piece.block.table)?.stays || !cuts.some((cut) => !cut.text && holds(cut, piece));
      tables.set(piece.block.table, { end: piece.end, stays });
    }
    return [...tables].flatMap(([start, { end, stays }]) => (stays ? [] : { start, end }));
  }

  /** Of cuts that overlap, the first gives the text. */
  with(cuts: readonly Cut[]): string {
    let [result, from] = ["", 0];
    const all = [...cuts, ...this.#emptied(cuts)].sort((a, b) => a.start - b.start || b.end - a.end);
    for (const { start, end, text = "" } of all) {
      if (start >= from) result += this.text.slice(from, start) + text;
      from = Math.max(from, end);
    }
    return result + this.text.slice(from);
  }
}
