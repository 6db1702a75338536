import MiniSearch from "minisearch";
import { wordsOf } from "../models/words.js";
import type { Passage } from "../records/trace.js";
import { type Chunk, chunksOf } from "./chunks.js";

const CHUNK_LENGTH = 1000;
/** What stands between two passages in a prompt. */
export const SEPARATOR_LENGTH = 7;

/** A request needs facts that docs state once, far from the operation. These searches take every third place. */
const BACKGROUND = ["authentication authorization header key token", "base URL"];
const BACKGROUND_CHUNKS = 2;

/** Joins passages that touch or have only white space between them, in the order of the pages. */
function merged(passages: Passage[], pages: ReadonlyMap<string, string>): Passage[] {
  const order = new Map([...pages.keys()].map((page, at) => [page, at]));
  const joined: Passage[] = [];
  passages.sort((a, b) => (order.get(a.page) ?? 0) - (order.get(b.page) ?? 0) || a.start - b.start);
  for (const { page, start, end } of passages) {
    const last = joined.at(-1);
    const gap = last?.page === page ? start - last.end : Infinity;
    if (last && gap <= SEPARATOR_LENGTH && pages.get(page)?.slice(last.end, start).trim() === "") {
      last.end = Math.max(last.end, end);
    } else joined.push({ page, start, end });
  }
  return joined;
}

/** Chooses passages by BM25. It is given the words of the question and never the citation. */
export class Retriever {
  readonly #pages: ReadonlyMap<string, string>;
  readonly #chunks: Chunk[];
  readonly #index: MiniSearch;

  /** `pages` maps a hash to its text. */
  constructor(pages: ReadonlyMap<string, string>) {
    this.#pages = pages;
    this.#chunks = [...pages].flatMap(([page, text]) => chunksOf(page, text, CHUNK_LENGTH));
    this.#index = new MiniSearch({ fields: ["text", "headings"], tokenize: wordsOf, processTerm: (term) => term });
    for (const [id, chunk] of this.#chunks.entries()) {
      const text = this.#text(chunk);
      const headings = [...chunk.context.map((passage) => this.#text(passage)), text.split("\n", 1)[0] as string];
      this.#index.add({ id, text, headings: headings.filter((line) => line.startsWith("#")).join(" ") });
    }
  }

  #text({ page, start, end }: Passage): string {
    return (this.#pages.get(page) as string).slice(start, end);
  }

  #search(query: string): number[] {
    return this.#index
      .search(query)
      .sort((a, b) => b.score - a.score || a.id - b.id)
      .map(({ id }) => id as number);
  }

  /** Best first. Chunks that match nothing follow in the order of the pages, so that the budget is always used. */
  #ranking(question: string, isRequest: boolean): Set<number> {
    const ranked = this.#search(question);
    const searches = isRequest ? BACKGROUND.map((query) => this.#search(query)) : [];
    const background = Array.from({ length: BACKGROUND_CHUNKS }, (_, at) => searches.flatMap((ids) => ids[at] ?? []));
    for (const [at, id] of background.flat().entries()) ranked.splice(1 + 3 * at, 0, id);
    return new Set([...ranked, ...this.#chunks.keys()]);
  }

  /** The best passages that fit `budget` characters, each under its headings. */
  retrieve(question: string, isRequest: boolean, budget: number): Passage[] {
    const chosen = new Map<string, Passage>();
    const texts = new Set<string>();
    const keyOf = ({ page, start, end }: Passage): string => `${page}:${start}:${end}`;
    let left = budget;
    for (const id of this.#ranking(question, isRequest)) {
      if (left < CHUNK_LENGTH / 4) break;
      const chunk = this.#chunks[id] as Chunk;
      const added = [...chunk.context, chunk].filter((passage) => !chosen.has(keyOf(passage)));
      const length = added.reduce((sum, { start, end }) => sum + end - start + SEPARATOR_LENGTH, 0);
      if (length > left) continue;
      // A page and its Markdown mirror say the same under the same headings.
      const text = [...chunk.context, chunk].map((passage) => this.#text(passage).trim()).join("\n");
      if (texts.has(text)) continue;
      texts.add(text);
      for (const passage of added) chosen.set(keyOf(passage), passage);
      left -= length;
    }
    return merged([...chosen.values()], this.#pages);
  }
}
