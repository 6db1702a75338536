import { maskedPages } from "../../evidence/masked.js";
import { grade } from "../../graders/grade.js";
import { asReply } from "../../graders/specimens.js";
import { readRegrades } from "../../records/artifacts.js";
import { readCorpus, readDocs } from "../../records/corpus-store.js";
import type { Scan } from "../../records/scan.js";
import { type Citation, type Question, questionsOf, type Task, type TaskSet } from "../../records/task.js";
import { standingTaskSet } from "../../records/task-store.js";
import type { Workspace } from "../../records/workspace.js";
import { type Check, type Finding, faultsOf } from "./check.js";

type Pages = ReadonlyMap<string, { text: string }>;

/** Examines the keys that stand in every scan. A file that cannot be read is a finding too. */
function inTaskSets(
  workspace: Workspace,
  scans: Scan[],
  examine: (taskSet: TaskSet, scan: Scan) => string[],
): Finding[] {
  return scans.flatMap((scan) => {
    const faults = faultsOf(() => {
      const taskSet = standingTaskSet(workspace, scan);
      return taskSet ? examine(taskSet, scan) : [];
    });
    return faults.map((message) => ({ scan: scan.id, message }));
  });
}

function inQuestions(tasks: Task[], examine: (question: Question) => string[]): string[] {
  return tasks.flatMap((task) =>
    questionsOf(task)
      .flatMap(examine)
      .map((fault) => `${task.id}: ${fault}`),
  );
}

function misquoted(pages: Pages, { url, page, start, end, quote }: Citation): string[] {
  if (!pages.has(page)) return [`The cited page ${url} is not in the corpus.`];
  return pages.get(page)?.text.slice(start, end) === quote ? [] : [`The quote is not at ${start}–${end} of ${url}.`];
}

function citationFaults(workspace: Workspace, taskSet: TaskSet, { id, corpus: fetched = "" }: Scan): string[] {
  const corpus = readCorpus(workspace, taskSet.api, fetched);
  const plain = new Map(readDocs(workspace, corpus).map((doc) => [doc.hash, doc]));
  const citing = (tasks: Task[], pages: Pages): string[] =>
    inQuestions(tasks, ({ citation, alsoCited = [] }) =>
      [citation, ...alsoCited].flatMap((each) => misquoted(pages, each)),
    );
  const permits = readRegrades(workspace, id).flatMap((regrade) => regrade.permits ?? []);
  return [
    ...citing(taskSet.tasks, plain),
    ...citing(taskSet.twins ?? [], maskedPages(workspace, corpus, taskSet)),
    ...permits.flatMap(({ task, citation }) =>
      misquoted(plain, citation).map((fault) => `The permit for ${task}: ${fault}`),
    ),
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
