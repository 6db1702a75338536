import type { Doc } from "../../records/corpus.js";
import type { Route } from "../../records/form.js";
import { sumBy } from "../../util/collections.js";
import { escapeRegExp } from "../../util/text.js";
import { type Block, blocksOf } from "../pages/blocks.js";
import { cut, sizeOf } from "./excerpt.js";
import type { Stretch } from "./sections.js";

const METHOD = /\b(?:GET|POST|PUT|PATCH|DELETE)\b/g;
const LONGEST_HIT = 1200;
const LONGEST_HEADER = 400;
/** A longer block gains nothing by its length. */
const USUAL_LENGTH = 300;

interface Entry {
  doc: Doc;
  block: Block;
  /** The heading above it. */
  heading: Block | undefined;
  words: string;
}

/** Finds paragraphs, rows and code by words, on every page and under any heading. It needs no spaces between words. */
export class Search {
  readonly #entries: Entry[] = [];

  constructor(docs: readonly Doc[]) {
    const seen = new Set<string>();
    for (const doc of docs.filter(({ kind }) => kind !== "graphql")) {
      let heading: Block | undefined;
      for (const block of blocksOf(doc)) {
        if (block.kind === "heading") heading = block;
        else if (!seen.has(block.text)) {
          seen.add(block.text);
          const words = `${heading?.text ?? ""} ${block.text.slice(0, LONGEST_HIT)}`.replaceAll("\\", "").toLowerCase();
          this.#entries.push({ doc, block, heading, words });
        }
      }
    }
  }

  /** A block with what is needed to read it: its heading, and a row's header. */
  #shown({ doc, block, heading }: Entry): Stretch[] {
    const header = block.kind === "row" ? [{ doc, start: block.table, end: doc.text.indexOf("\n", block.table) }] : [];
    const above = [...(heading ? [{ doc, start: heading.start, end: heading.end }] : []), ...header];
    return [
      ...above.map((each) => cut(each, LONGEST_HEADER)),
      cut({ doc, start: block.start, end: block.end }, LONGEST_HIT),
    ];
  }

  #best(scores: Map<Entry, number>, budget: number, isShown: (stretch: Stretch) => boolean): Stretch[] {
    const found: Stretch[] = [];
    let left = budget;
    for (const [entry] of [...scores].sort(([, a], [, b]) => b - a)) {
      if (isShown({ doc: entry.doc, ...entry.block })) continue;
      const shown = this.#shown(entry);
      left -= sumBy(shown, sizeOf);
      if (left < 0) break;
      found.push(...shown);
    }
    return found;
  }

  /** The blocks that hold most of the terms, rare ones counting most, in about `budget` characters. */
  find(terms: readonly string[], budget: number, isShown: (stretch: Stretch) => boolean): Stretch[] {
    const scores = new Map<Entry, number>();
    for (const term of new Set(terms.map((each) => each.trim().toLowerCase()).filter(Boolean))) {
      const holding = this.#entries.filter(({ words }) => words.includes(term));
      const rarity = Math.log(1 + this.#entries.length / holding.length);
      for (const entry of holding)
        scores.set(entry, (scores.get(entry) ?? 0) + rarity / Math.sqrt(1 + entry.words.length / USUAL_LENGTH));
    }
    return this.#best(scores, budget, isShown);
  }

  /** The blocks that name a route, with nothing after it but a query. Those with a query or a body come first. */
  naming(
    { method, path }: Pick<Route, "method" | "path">,
    budget: number,
    isShown: (stretch: Stretch) => boolean,
  ): Stretch[] {
    const literals = path.toLowerCase().split(/\{[^{}]*\}/);
    const longest = literals.toSorted((a, b) => b.length - a.length)[0] ?? "";
    if (longest.length < 4) return [];
    const escaped = literals.map(escapeRegExp);
    const route = new RegExp(`${escaped.join("[^/\\s]{1,80}")}(?![\\w/-])(\\?)?`);
    const scores = new Map<Entry, number>();
    for (const entry of this.#entries) {
      const found = entry.words.includes(longest) && route.exec(entry.words.slice(entry.heading?.text.length ?? 0));
      const methods: string[] = (found && entry.block.text.match(METHOD)) || [];
      if (found && (methods.length === 0 || methods.includes(method)))
        scores.set(entry, found[1] ? 3 : entry.block.kind === "code" ? 2 : 1);
    }
    return this.#best(scores, budget, isShown);
  }
}
