import type { Account, Operation } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { Citation } from "../../records/task.js";
import { sumBy } from "../../util/collections.js";
import { segmentsOf } from "../paths.js";
import { stem } from "../words.js";
import { cut, Excerpt, SHOWN, sizeOf } from "./excerpt.js";
import type { InventoryEntry } from "./inventory.js";
import { Related } from "./related.js";
import { Search } from "./search.js";
import { type Section, type Stretch, sectionAt, sectionsOf, whole } from "./sections.js";
import { bySpec } from "./specs.js";

const LONGEST_SEQUEL = 6000;
const LONGEST_PREAMBLE = 12_000;
const LONGEST_MENTIONS = 3000;
const LONGEST_ROUTES = 3000;
/** Of the passages on the general needs, what the search may fill. */
const SEARCHED_SHARE = 0.4;
const AROUND_A_QUOTE = 3000;

/** Chooses what each of an author's prompts shows. The rules have no say, so a change to them costs no new call. */
export class Passages {
  readonly sections: Section[];
  readonly docs: readonly Doc[];
  readonly #budget: number;
  readonly #related: Related;
  readonly #search: Search;

  /** `budget` is the most characters of docs in one prompt. */
  constructor(docs: readonly Doc[], budget: number) {
    this.sections = sectionsOf(docs);
    this.#related = new Related(this.sections);
    this.#search = new Search(docs);
    [this.docs, this.#budget] = [docs, budget];
  }

  most(kind: keyof typeof SHOWN): number {
    return Math.min(SHOWN[kind], this.#budget);
  }

  /** Short docs are shown whole. Of others, the sections that the author chose, and what a spec says of access. */
  general({ servers, ways }: Account, chosen: readonly Section[]): Excerpt {
    const [{ sections }, budget] = [this, this.most("general")];
    if (sumBy(sections, sizeOf) <= budget) return new Excerpt(sections, budget);
    const cited = bySpec([...servers, ...ways]).flatMap(({ citations }) => citations.slice(0, 1));
    const declaring = cited.flatMap((citation) => sectionAt(sections, citation) ?? []);
    const most = Math.min(SHOWN.section, Math.ceil(budget / 2));
    return new Excerpt(
      [...chosen.map(whole), ...declaring, ...sections.slice(0, 1)].map((each) => cut(each, most)),
      budget,
    );
  }

  /** The general sections, what a search finds for each list of terms, and the routes that those sections resemble. */
  needs(general: Excerpt, terms: readonly string[][], operations: readonly Operation[]): Excerpt {
    const budget = this.most("needs");
    const isShown = (stretch: Stretch): boolean => general.has(stretch);
    const found = terms.flatMap((each) => this.#search.find(each, (SEARCHED_SHARE * budget) / terms.length, isShown));
    const words = general.shown;
    const routes = operations
      .filter(({ path }) => words.includes(`/${stem(segmentsOf(path)[0] ?? "")}`))
      .toSorted((a, b) => a.path.length - b.path.length)
      .flatMap(({ listing }) => this.#at(listing));
    const listed = new Excerpt(routes, Math.min(LONGEST_ROUTES, budget / 20)).stretches;
    const room = budget - sumBy([...found, ...listed], sizeOf);
    return new Excerpt([...new Excerpt(general.stretches, room).stretches, ...found, ...listed], budget);
  }

  /** Each quote with what stands around it, and the heading above it. */
  around(quotes: readonly Citation[]): Excerpt {
    const reach = Math.min(AROUND_A_QUOTE, this.#budget / 8);
    const stretches = quotes.flatMap((quote) =>
      this.#at(quote).flatMap(({ doc, start, end }): Stretch[] => {
        const from = doc.text.lastIndexOf("\n", Math.max(0, start - reach)) + 1;
        const section = sectionAt(this.sections, quote);
        const near = {
          doc,
          start: start - from > 2 * reach ? start : from,
          end: Math.min(doc.text.length, end + reach),
        };
        return section ? [near, cut(section, reach / 4)] : [near];
      }),
    );
    return new Excerpt(stretches, this.#budget);
  }

  #at({ page, start, end }: Citation): Stretch[] {
    const doc = this.docs.find(({ hash }) => hash === page);
    return doc ? [{ doc, start, end }] : [];
  }

  /** What follows a section on its page, up to the next operation. Heading levels often fail to say what belongs to it. */
  #sequel(section: Section, described: ReadonlySet<Section>): Stretch[] {
    const { doc, close } = section;
    const next = this.sections.find((each) => each.doc === doc && each.start >= close && described.has(each));
    const end = next?.start ?? doc.text.length;
    return end > close ? [cut({ doc, start: close, end }, LONGEST_SEQUEL)] : [];
  }

  /** What stands between a section's parent and the first operation under it, such as the table of a resource's fields. */
  #preamble({ parent }: Section, described: ReadonlySet<Section>): Stretch[] {
    if (!parent) return [];
    const { doc, start, end } = parent;
    const first = this.sections.find((each) => each.doc === doc && each.start >= start && described.has(each));
    return first && first.start > end ? [cut({ doc, start: end, end: first.start }, LONGEST_PREAMBLE)] : [];
  }

  /** An operation's sections of prose, its part of a spec, and what they refer to. `described` holds every operation's. */
  of({ operation, sections }: InventoryEntry, described: ReadonlySet<Section>): Excerpt {
    const specified = operation.forms
      .flatMap(({ citations }) => citations.slice(0, 1))
      .flatMap((citation) => this.#at(citation));
    // A spec's own list of routes may be named as a section, and would crowd its description out.
    const prose = sections.filter(({ doc }) => specified.length === 0 || doc.kind !== "openapi");
    const own = [...prose.map(whole), ...specified].map((each) => cut(each, this.most("section")));
    const sequels = prose.flatMap((section) => this.#sequel(section, described));
    const related = sections.flatMap((section) => this.#related.to(section));
    // A spec gives the fields itself.
    const preambles = specified.length > 0 ? [] : sections.flatMap((section) => this.#preamble(section, described));
    const near = new Excerpt([...own, ...sequels], this.most("operation"));
    // Another page may show it otherwise, but what only lists it says nothing.
    const isIdle = (stretch: Stretch): boolean =>
      near.has(stretch) || (stretch.doc.kind === "openapi" && stretch.doc.text.startsWith("- `", stretch.start));
    const mentions = this.#search.naming(operation, LONGEST_MENTIONS, isIdle);
    return new Excerpt([...own, ...sequels, ...mentions, ...related, ...preambles], this.most("operation"));
  }
}
