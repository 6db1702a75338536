// The pages of parsed operations, as prompts show them.
import type { Account, Operation } from "../../../records/contract.js";
import type { Doc } from "../../../records/corpus.js";
import { sumBy } from "../../../util/collections.js";
import { excerpt } from "../../../util/text.js";
import { homeOf } from "../../needs/finding.js";
import { contentWords, stem } from "../../words.js";
import { Excerpt, SHOWN, sizeOf } from "../excerpt.js";
import type { Stretch } from "../sections.js";
import { type Searched, searchPages } from "./search.js";

const LONGEST_SUMMARY = 160;
/** The share of a prompt's room that the operations asked about may fill. The rest is for those like them. */
const OWN_SHARE = 0.5;

const stretchOf = (doc: Doc): Stretch => ({ doc, start: 0, end: doc.text.length });
const stemsOf = ({ path, summaries }: Operation): string[] => contentWords(`${path} ${summaries[0] ?? ""}`).map(stem);

export class Shelf {
  /** Every page fits one prompt, so that all prompts share their docs. */
  readonly isWhole: boolean;
  readonly #operations: Operation[];
  readonly #pages: Map<string, Stretch>;
  readonly #budget: number;

  constructor({ operations }: Account, docs: readonly Doc[], budget: number) {
    this.#operations = operations;
    this.#pages = new Map(docs.map((doc) => [doc.url, stretchOf(doc)]));
    this.#budget = Math.min(SHOWN.needs, budget);
    this.isWhole = sumBy(this.#pages.values(), sizeOf) <= this.#budget;
  }

  /** The pages that an operation cites, its own first. */
  pagesOf(operation: Operation): Stretch[] {
    const cited = [homeOf(operation), ...operation.forms.flatMap(({ citations }) => citations)];
    return [...new Set(cited.map(({ url }) => url))].flatMap((url) => this.#pages.get(url) ?? []);
  }

  /** Groups of at most `most`, in each of which all the pages can be shown. */
  batches<T>(items: readonly T[], operationOf: (item: T) => Operation | undefined, most: number): T[][] {
    const batches: T[][] = [];
    let left = 0;
    for (const item of items) {
      const operation = operationOf(item);
      const size = this.isWhole || !operation ? 0 : sumBy(this.pagesOf(operation), sizeOf);
      const last = batches.at(-1);
      if (last && last.length < most && size <= left) last.push(item);
      else {
        batches.push([item]);
        left = this.#budget * OWN_SHARE;
      }
      left -= size;
    }
    return batches;
  }

  /** The pages of some operations, then of those most like them, as far as there is room. Their order tells nothing. */
  around(own: readonly Operation[]): Excerpt {
    const all = [...this.#pages.values()];
    if (this.isWhole) return new Excerpt(all, this.#budget);
    const said = own.map((operation) => new Set(stemsOf(operation)));
    const likeness = (other: Operation): number => {
      const words = stemsOf(other);
      return Math.max(0, ...said.map((set) => words.filter((word) => set.has(word)).length / (words.length + 1)));
    };
    const others = this.#operations.map((other) => ({ other, like: likeness(other) })).sort((a, b) => b.like - a.like);
    const wanted = [
      ...own.flatMap((operation) => this.pagesOf(operation)),
      ...all.filter(({ doc }) => doc.role === "index"),
      ...others.flatMap(({ other }) => this.pagesOf(other)),
      ...all,
    ];
    const taken = new Excerpt(wanted, this.#budget).stretches;
    return new Excerpt(
      all.flatMap(({ doc }) => taken.filter((stretch) => stretch.doc === doc)),
      this.#budget,
    );
  }

  /** Every page, or else what a search of them all finds. With no words to search by, the pages that fit. */
  search(words: Record<string, RegExp> | undefined): Searched {
    const docs = [...this.#pages.values()].map(({ doc }) => doc);
    return this.isWhole || !words
      ? { shown: this.around([]), isExhausted: () => this.isWhole }
      : searchPages(docs, words, this.#budget);
  }

  /** For a question whose passages lack some pages: every operation in a line. */
  catalogue(noun: string): string {
    if (this.isWhole) return "";
    const lines = this.#operations.map(({ path, summaries }) => [path, excerpt(summaries[0] ?? "", LONGEST_SUMMARY)]);
    return `\n\nThe passages show only some ${noun}s. Here is every one, as data:\n${JSON.stringify(lines)}`;
  }
}
