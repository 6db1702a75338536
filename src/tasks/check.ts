import { blocksOf } from "../contract/pages/blocks.js";
import { citationFault } from "../contract/pages/citation.js";
import { relevanceFault } from "../contract/rules/facts/relevance.js";
import { supportFault } from "../graders/registry.js";
import { graderFault } from "../graders/specimens.js";
import type { Doc } from "../records/corpus.js";
import { type Citation, type Question, questionsOf, type Task } from "../records/task.js";

function headingsAbove(docs: Doc[], { url, start }: Citation): string[] {
  const doc = docs.find((each) => each.url === url);
  return (doc && blocksOf(doc).findLast((block) => block.start <= start)?.headings) ?? [];
}

function questionFault(docs: Doc[], task: Task, question: Question): string | undefined {
  const citations = [question.citation, ...(question.alsoCited ?? [])];
  const quotes = citations.map(({ quote }) => quote);
  return (
    citations.map((citation) => citationFault(docs, citation)).find(Boolean) ??
    supportFault(question, quotes) ??
    (task.kind === "fact"
      ? relevanceFault(task.template, question, quotes, headingsAbove(docs, task.citation))
      : undefined) ??
    graderFault(question, question.reference)
  );
}

/** The one check that all ground truth passes, whoever proposed it. Returns the reason for a rejection. */
export function taskFault(docs: Doc[], task: Task): string | undefined {
  return questionsOf(task)
    .map((question) => questionFault(docs, task, question))
    .find(Boolean);
}
