import type { Doc } from "../../records/corpus.js";
import type { Citation } from "../../records/task.js";
import type { Span } from "../../util/span.js";
import { blocksOf } from "../pages/blocks.js";

/** A stretch of one page. */
export interface Stretch extends Span {
  doc: Doc;
}

/** A heading with its own text, up to the next heading of any level. */
export interface Section extends Stretch {
  /** Counts from 1 over all the docs. The author names sections by it. */
  number: number;
  title: string;
  /** How many headings stand above it on its page. */
  depth: number;
  parent: Section | undefined;
  /** Where its last subsection ends. */
  close: number;
}

/** Longer text under one heading is cut into parts, so that no prompt must take it whole. */
const LONGEST_SECTION = 16_000;

interface Mark {
  start: number;
  title: string;
  level: number;
}

function marksOf(doc: Doc): Mark[] {
  const marks: Mark[] = [];
  for (const block of blocksOf(doc)) {
    const last = marks.at(-1);
    if (block.kind === "heading")
      marks.push({ start: block.start, title: block.headings.at(-1) ?? "", level: block.level });
    else if (!last) marks.push({ start: 0, title: doc.title, level: 0 });
    else if (block.start - last.start > LONGEST_SECTION)
      marks.push({ start: block.start, title: "(continued)", level: 7 });
  }
  return marks;
}

/** The sections of the pages that may describe the API in words, in order. */
export function sectionsOf(docs: readonly Doc[]): Section[] {
  const sections: Section[] = [];
  for (const doc of docs.filter(({ role, kind }) => (role === "reference" || role === "guide") && kind !== "graphql")) {
    const marks = marksOf(doc);
    let open: { section: Section; level: number }[] = [];
    for (const [at, { start, title, level }] of marks.entries()) {
      const end = marks[at + 1]?.start ?? doc.text.length;
      open = open.filter((outer) => outer.level < level);
      const place = { number: sections.length + 1, depth: open.length, parent: open.at(-1)?.section };
      const section = { doc, start, end, close: end, title, ...place };
      for (const outer of open) outer.section.close = end;
      open.push({ section, level });
      sections.push(section);
    }
  }
  return sections;
}

export const sectionAt = (sections: readonly Section[], { page, start }: Citation): Section | undefined =>
  sections.find(({ doc, end }) => doc.hash === page && start < end);

export const textOf = ({ doc, start, end }: Stretch): string => doc.text.slice(start, end);

/** A section with its subsections. */
export const whole = ({ doc, start, close }: Section): Stretch => ({ doc, start, end: close });

/** A page's address without its origin, whose port may change from run to run. */
export const pathOf = ({ url }: Pick<Doc, "url">): string => url.replace(/^\w+:\/\/[^/]*/, "") || "/";
