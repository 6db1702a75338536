import MiniSearch from "minisearch";
import { wordsOf } from "../../../models/words.js";
import type { Passage } from "../../../records/trace.js";
import type { Truth } from "../../../records/truth.js";
import { SEPARATOR_LENGTH } from "../../prompt.js";
import { type Chunk, chunksOf } from "./chunks.js";
import { queryOf } from "./query.js";

const CHUNK_LENGTH = 1000;

/** A request needs facts that docs state once, far from the operation. */
const BACKGROUND = ["authentication header key", "base URL"];
/** An operation's parameters follow the words that find it, so the best matches bring the chunks after them. */
const FOLLOWED = { matches: 3, chunks: 3 };
const OPERATION = /\b(?:GET|POST|PUT|PATCH|DELETE)\b[ `*|]+\S*\//g;
const LEAST_IN_A_LIST = 5;

/** What a question asks for, which says what else a reader would look up. */
export type GraderName = Truth["grader"];

/** Takes from each list in turn. */
function interleaved(...lists: number[][]): number[] {
  const longest = Math.max(...lists.map(({ length }) => length));
  return Array.from({ length: longest }, (_, at) => lists.flatMap((list) => list[at] ?? [])).flat();
}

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

/** Chooses passages by BM25. It is given the question and never the citation. */
export class Retriever {
  readonly #pages: ReadonlyMap<string, string>;
  readonly #budget: number;
  readonly #chunkLength: number;
  readonly #chunks: Chunk[];
  readonly #index: MiniSearch;

  /** `pages` maps a hash to its text, and `budget` is in characters. */
  constructor(pages: ReadonlyMap<string, string>, budget: number) {
    this.#pages = pages;
    this.#budget = budget;
    this.#chunkLength = Math.min(CHUNK_LENGTH, Math.floor(budget / 2));
    this.#chunks = [...pages].flatMap(([page, text]) => chunksOf(page, text, this.#chunkLength));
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

  #search(question: string): number[] {
    const query = queryOf(question);
    const found = this.#index.search([...query.keys()].join(" "), {
      tokenize: (text) => text.split(" "),
      boostTerm: (term) => query.get(term) ?? 1,
    });
    // MiniSearch multiplies by the number of words matched, which favours long chunks over the right short one.
    const scored = found.map(({ id, score, queryTerms }) => ({ id: id as number, score: score / queryTerms.length }));
    return scored.sort((a, b) => b.score - a.score || a.id - b.id).map(({ id }) => id);
  }

  #followed(ranked: number[]): number[] {
    return ranked.flatMap((id, at) => {
      const run = Array.from({ length: at < FOLLOWED.matches ? FOLLOWED.chunks + 1 : 1 }, (_, step) => id + step);
      return run.filter((next) => this.#chunks[next]?.page === this.#chunks[id]?.page);
    });
  }

  /** Only a list of operations can show that the API lacks one. */
  #operationLists(): number[] {
    const isList = (chunk: Chunk): boolean => (this.#text(chunk).match(OPERATION)?.length ?? 0) >= LEAST_IN_A_LIST;
    return this.#chunks.flatMap((chunk, id) => (isList(chunk) ? [id] : []));
  }

  /** Best first. Chunks that match nothing follow in the order of the pages, so that the budget is always used. */
  #ranking(question: string, grader: GraderName): Set<number> {
    let ranked = this.#search(question);
    if (grader === "support") ranked = interleaved(ranked, this.#operationLists());
    if (grader === "request") {
      const background = interleaved(...BACKGROUND.map((query) => this.#search(query).slice(0, 2)));
      ranked = interleaved(this.#followed(ranked), background);
    }
    return new Set([...ranked, ...this.#chunks.keys()]);
  }

  /** The best passages that fit the budget, each under its headings. */
  retrieve(question: string, grader: GraderName): Passage[] {
    const chosen = new Map<string, Passage>();
    const texts = new Set<string>();
    const keyOf = ({ page, start, end }: Passage): string => `${page}:${start}:${end}`;
    let left = this.#budget;
    for (const id of this.#ranking(question, grader)) {
      if (left < this.#chunkLength / 4) break;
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
