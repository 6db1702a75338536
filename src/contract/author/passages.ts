import type { Account } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import { sumBy } from "../../util/collections.js";
import { cut, Excerpt, SHOWN, sizeOf } from "./excerpt.js";
import type { Entry } from "./inventory.js";
import { Related } from "./related.js";
import { type Section, type Stretch, sectionAt, sectionsOf, whole } from "./sections.js";
import { bySpec } from "./specs.js";

const LONGEST_SEQUEL = 6000;
const LONGEST_PREAMBLE = 12_000;

/** Chooses what each of an author's prompts shows. The rules have no say, so a change to them costs no new call. */
export class Passages {
  readonly sections: Section[];
  readonly #docs: readonly Doc[];
  readonly #budget: number;
  readonly #related: Related;

  /** `budget` is the most characters of docs in one prompt. */
  constructor(docs: readonly Doc[], budget: number) {
    this.sections = sectionsOf(docs);
    this.#related = new Related(this.sections);
    [this.#docs, this.#budget] = [docs, budget];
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
  of({ operation, sections }: Entry, described: ReadonlySet<Section>): Excerpt {
    const specified = operation.forms
      .flatMap(({ citations }) => citations.slice(0, 1))
      .flatMap(({ page, start, end }): Stretch[] => {
        const doc = this.#docs.find(({ hash }) => hash === page);
        return doc ? [{ doc, start, end }] : [];
      });
    const own = [...sections.map(whole), ...specified].map((each) => cut(each, this.most("section")));
    const sequels = sections.flatMap((section) => this.#sequel(section, described));
    const related = sections.flatMap((section) => this.#related.to(section));
    // A spec gives the fields itself.
    const preambles = specified.length > 0 ? [] : sections.flatMap((section) => this.#preamble(section, described));
    return new Excerpt([...own, ...sequels, ...related, ...preambles], this.most("operation"));
  }
}
