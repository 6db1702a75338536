import { plain } from "../../../../contract/pages/blocks.js";
import type { Account } from "../../../../records/contract.js";
import type { Doc } from "../../../../records/corpus.js";
import type { Citation } from "../../../../records/task.js";
import { listOf, type Node, nodeOf, textOf } from "../../../../surfaces/docs/spec/document.js";
import { overlaps } from "../../../../util/span.js";
import { editDescriptions, editDocs } from "./docs.js";
import type { Original } from "./edit.js";
import { type Cut, type EditablePage, holds } from "./page.js";

/** A subject of the docs as a whole, and how to find it. */
export interface Topic {
  /** Of a page or section that is about it. */
  title: RegExp;
  /** Of a sentence, row or entry that speaks of it. */
  words: RegExp;
  cited: readonly Citation[];
}

/** Its sections, but for those that describe operations, which must stay. */
export function sectionsOn(page: EditablePage, { title }: Topic, account: Account): Cut[] {
  const operations = page.operations(account);
  return page.sections
    .filter((section) => title.test(section.title) && !operations.some((each) => holds(section, each)))
    .map(({ start, end }) => ({ start, end }));
}

const isPageOn = (page: EditablePage, doc: Doc, { title }: Topic, account: Account): boolean =>
  title.test(doc.title) && page.operations(account).length === 0;

/** Its sections, and all else but code that speaks of it or is cited for it. */
export function topicCuts(page: EditablePage, topic: Topic, account: Account): Cut[] {
  const cited = page.own(topic.cited);
  return [
    ...sectionsOn(page, topic, account),
    ...page.passages((span) => topic.words.test(plain(span.text)) || cited.some((each) => overlaps(each, span))),
  ];
}

/** Makes the cuts in prose and in a spec's descriptions, and deletes the topic's own pages and its tags' descriptions. */
export function deleteTopic(
  { docs, account }: Pick<Original, "docs" | "account">,
  topic: Topic,
  cutsOf: (page: EditablePage) => Cut[],
  inSpec: (root: Node) => void,
): Doc[] {
  return editDocs(docs, {
    openapi(root) {
      inSpec(root);
      editDescriptions(root, cutsOf);
      for (const tag of listOf(root.tags).map(nodeOf)) if (topic.title.test(textOf(tag.name))) delete tag.description;
    },
    prose(page, doc) {
      const cuts = cutsOf(page);
      return docs.length > 1 && isPageOn(page, doc, topic, account) ? null : cuts;
    },
  });
}
