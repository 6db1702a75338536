import { MaskedPages } from "../evidence/masked.js";
import { grade } from "../graders/grade.js";
import { asReply } from "../graders/specimens.js";
import { readRegrades } from "../records/artifacts.js";
import { readCorpus, readDocs } from "../records/corpus-store.js";
import type { Scan } from "../records/scan.js";
import { type Citation, type Question, questionsOf, type Task, type TaskSet } from "../records/task.js";
import { standingTaskSet } from "../records/task-store.js";
import type { Workspace } from "../records/workspace.js";
import { type Check, type CheckFinding, inScans } from "./check.js";

/** Examines the keys that stand in every scan. */
function inTaskSets(
  workspace: Workspace,
  scans: Scan[],
  examine: (taskSet: TaskSet, scan: Scan) => string[],
): CheckFinding[] {
  return inScans(scans, (scan) => {
    const taskSet = standingTaskSet(workspace, scan);
    return taskSet ? examine(taskSet, scan) : [];
  });
}

function inQuestions(tasks: Task[], examine: (question: Question) => string[]): string[] {
  return tasks.flatMap((task) =>
    questionsOf(task)
      .flatMap(examine)
      .map((fault) => `${task.id}: ${fault}`),
  );
}

/** `text` is that of the cited page, where it belongs to the corpus. */
function misquoted(text: string | undefined, { url, start, end, quote }: Citation): string[] {
  if (text === undefined) return [`The cited page ${url} is not in the corpus.`];
  return text.slice(start, end) === quote ? [] : [`The quote is not at ${start}–${end} of ${url}.`];
}

function citationFaults(workspace: Workspace, taskSet: TaskSet, { id, corpus: fetched = "" }: Scan): string[] {
  const corpus = readCorpus(workspace, taskSet.api, fetched);
  const plain = new Map(readDocs(workspace, corpus).map(({ hash, text }) => [hash, text]));
  const masked = new MaskedPages(workspace, corpus, taskSet);
  const inPlain = (citation: Citation): string[] => misquoted(plain.get(citation.page), citation);
  const inMasked = (citation: Citation): string[] => {
    const text = masked.text(citation.page);
    if (text !== undefined) return misquoted(masked.source(citation.page) && text, citation);
    const quote = masked.untagged(citation.quote);
    return [...plain.values()].some((page) => page.includes(quote))
      ? []
      : ["Without its tags, the quote is on no page."];
  };
  const citing = (tasks: Task[], examine: (citation: Citation) => string[]): string[] =>
    inQuestions(tasks, ({ citation, alsoCited = [] }) => [citation, ...alsoCited].flatMap(examine));
  const permits = readRegrades(workspace, id).flatMap((regrade) => regrade.permits ?? []);
  return [
    ...citing(taskSet.tasks, inPlain),
    ...citing(taskSet.twins ?? [], inMasked),
    ...permits.flatMap(({ task, citation }) => inPlain(citation).map((fault) => `The permit for ${task}: ${fault}`)),
  ];
}

export const citations: Check = {
  name: "citations",
  description: "Every citation's quote stands at its span in a page of the scan's corpus",
  severity: "error",
  inWorkspace: ({ workspace }, scans) =>
    // An experiment alters the docs on purpose; the scan that it varies is checked.
    inTaskSets(
      workspace,
      scans.filter(({ kind }) => kind !== "experiment"),
      (taskSet, scan) => citationFaults(workspace, taskSet, scan),
    ),
};

export const references: Check = {
  name: "references",
  description: "Every reference answer passes its grader",
  severity: "error",
  inWorkspace: ({ workspace }, scans) =>
    inTaskSets(workspace, scans, ({ tasks, twins = [] }) =>
      inQuestions([...tasks, ...twins], (question) => {
        const { outcome, reason } = grade(question, asReply(question, question.reference));
        return outcome === "pass" ? [] : [`Its reference answer does not pass. ${reason}`];
      }),
    ),
};
