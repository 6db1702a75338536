import { grade } from "../../graders/grade.js";
import { asReply } from "../../graders/specimens.js";
import { readCorpus, readDocs } from "../../records/corpus-store.js";
import type { Scan } from "../../records/scan.js";
import { type Question, questionsOf } from "../../records/task.js";
import { readTaskSet } from "../../records/task-store.js";
import type { Workspace } from "../../records/workspace.js";
import { type Check, type Finding, faultsOf } from "./check.js";

type Examine = (question: Question) => (string | undefined)[];

/** Examines every question of every scan. A file that cannot be read is a finding too. */
function inQuestions(workspace: Workspace, scans: Scan[], examiner: (scan: Scan) => Examine): Finding[] {
  return scans.flatMap((scan) => {
    const { api, taskSet } = scan;
    if (api === undefined || taskSet === undefined) return [];
    const faults = faultsOf(() => {
      const examine = examiner(scan);
      return readTaskSet(workspace, api, taskSet).tasks.flatMap((task) =>
        questionsOf(task)
          .flatMap(examine)
          .flatMap((fault) => (fault ? [`${task.id}: ${fault}`] : [])),
      );
    });
    return faults.map((message) => ({ scan: scan.id, message }));
  });
}

export const citations: Check = {
  name: "citations",
  description: "Every citation's quote stands at its span in a page of the scan's corpus",
  severity: "error",
  inWorkspace: ({ workspace }, scans) =>
    // An experiment alters the docs on purpose; the scan that it varies is checked.
    inQuestions(
      workspace,
      scans.filter(({ kind }) => kind !== "experiment"),
      ({ api = "", corpus = "" }) => {
        const pages = new Map(
          readDocs(workspace, readCorpus(workspace, api, corpus)).map((doc) => [doc.hash, doc.text]),
        );
        return ({ citation, alsoCited = [] }) =>
          [citation, ...alsoCited].map(({ url, page, start, end, quote }) => {
            if (!pages.has(page)) return `The cited page ${url} is not in the corpus.`;
            return pages.get(page)?.slice(start, end) === quote
              ? undefined
              : `The quote is not at ${start}–${end} of ${url}.`;
          });
      },
    ),
};

export const references: Check = {
  name: "references",
  description: "Every reference answer passes its grader",
  severity: "error",
  inWorkspace: ({ workspace }, scans) =>
    inQuestions(workspace, scans, () => (question) => {
      const { outcome, reason } = grade(question, asReply(question, question.reference));
      return [outcome === "pass" ? undefined : `Its reference answer does not pass. ${reason}`];
    }),
};
