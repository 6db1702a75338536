import { groupBy } from "../../util/collections.js";
import { cut } from "./excerpt.js";
import { pathOf, type Section, type Stretch, textOf, whole } from "./sections.js";

const LONGEST_RELATED = 6000;
const LONGEST_INTRODUCTION = 2500;
const SHORTEST_TITLE = 8;
const LINK = /\]\(([^()\s#]{0,300})#([^()\s]{1,200})\)/g;

const slugOf = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");
const stemOf = (path: string): string => path.replace(/(?:\.\w+|\/)$/, "").replace(/^.*\//, "");

/** Finds the sections that an operation's own passages lean on, such as the structure of a nested object. */
export class Related {
  readonly #bySlug: Map<string, Section[]>;
  readonly #byPage: Map<Section["doc"], Section[]>;

  constructor(sections: readonly Section[]) {
    this.#bySlug = groupBy(sections, ({ title }) => slugOf(title));
    this.#byPage = groupBy(sections, ({ doc }) => doc);
  }

  /** An anchor may put its parents' titles before the section's own. */
  #target(from: Stretch, page: string, anchor: string): Section | undefined {
    const words = slugOf(anchor).split("-");
    const isOnPage = ({ doc }: Section): boolean =>
      page === "" ? doc === from.doc : stemOf(pathOf(doc)) === stemOf(page);
    return words.flatMap((_, at) => this.#bySlug.get(words.slice(at).join("-")) ?? []).find(isOnPage);
  }

  /** Links in tables come first, since there they give the type of a field. */
  #linked(from: Stretch): Stretch[] {
    const lines = textOf(from).split("\n");
    const links = [true, false].flatMap((inTable) =>
      lines.filter((line) => line.startsWith("|") === inTable).flatMap((line) => [...line.matchAll(LINK)]),
    );
    const targets = links.flatMap(([, page = "", anchor = ""]) => this.#target(from, page, anchor) ?? []);
    return [...new Set(targets)].map((section) => cut(whole(section), LONGEST_RELATED));
  }

  /** Pages that were HTML keep no links, but a title that a page has once is as good as one. */
  #named(from: Stretch): Stretch[] {
    const text = `-${slugOf(textOf(from))}-`;
    const own = groupBy(this.#byPage.get(from.doc) ?? [], ({ title }) => slugOf(title));
    return [...own]
      .filter(([slug, same]) => same.length === 1 && slug.length >= SHORTEST_TITLE && text.includes(`-${slug}-`))
      .flatMap(([, same]) => same.map((section) => cut(section, LONGEST_RELATED)));
  }

  /** The most telling first. */
  to(section: Section): Stretch[] {
    const own = whole(section);
    const above = [this.#byPage.get(section.doc)?.[0], section.parent].flatMap((each) => each ?? []);
    const linked = this.#linked(own);
    return [
      ...above.map((each) => cut(each, LONGEST_INTRODUCTION)),
      ...linked,
      ...this.#named(own),
      ...linked.flatMap((each) => this.#linked(each)),
    ];
  }
}
