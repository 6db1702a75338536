import { plain } from "../../../../contract/pages/blocks.js";
import type { Account } from "../../../../records/contract.js";
import type { Doc } from "../../../../records/corpus.js";
import type { Citation } from "../../../../records/task.js";
import { type Cut, holds, overlaps, type Page } from "./page.js";

/** A subject of the docs as a whole, and how to find it. */
export interface Topic {
  /** Of a page or section that is about it. */
  title: RegExp;
  /** Of a sentence, row or entry that speaks of it. */
  words: RegExp;
  cited: readonly Citation[];
}

/** Its sections, but for those that describe operations, which must stay. */
export function sectionsOn(page: Page, { title }: Topic, account: Account): Cut[] {
  const operations = page.operations(account);
  return page.sections
    .filter((section) => title.test(section.title) && !operations.some((each) => holds(section, each)))
    .map(({ start, end }) => ({ start, end }));
}

export const isPageOn = (page: Page, doc: Doc, { title }: Topic, account: Account): boolean =>
  title.test(doc.title) && page.operations(account).length === 0;

/** Its sections, and all else but code that speaks of it or is cited for it. */
export function topicCuts(page: Page, topic: Topic, account: Account): Cut[] {
  const cited = page.own(topic.cited);
  return [
    ...sectionsOn(page, topic, account),
    ...page.passages((span) => topic.words.test(plain(span.text)) || cited.some((each) => overlaps(each, span))),
  ];
}
