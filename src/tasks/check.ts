import { graderFault } from "../grade/specimens.js";
import type { Doc } from "../records/corpus.js";
import { type Question, questionsOf, type Task } from "../records/task.js";
import { citationFault } from "./citation.js";
import { supportFault } from "./support.js";

function questionFault(docs: Doc[], question: Question): string | undefined {
  const citations = [question.citation, ...(question.alsoCited ?? [])];
  const quotes = citations.map(({ quote }) => quote);
  return (
    citations.map((citation) => citationFault(docs, citation)).find(Boolean) ??
    supportFault(question, quotes) ??
    graderFault(question, question.reference)
  );
}

/** The one check that all ground truth passes, whoever proposed it. Returns the reason for a rejection. */
export function taskFault(docs: Doc[], task: Task): string | undefined {
  return questionsOf(task)
    .map((question) => questionFault(docs, question))
    .find(Boolean);
}
