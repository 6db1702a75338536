import { rightAnswers } from "../graders/specimens.js";
import type { BuiltTasks } from "../pipeline/tasks.js";
import { questionsOf, TASK_KINDS, type Task, type TaskSet } from "../records/task.js";
import type { Proposal } from "../tasks/propose.js";
import { count, excerpt, textTable } from "../util/text.js";
import { waitingText } from "./waiting.js";

const sourceOf = ({ source, proposedBy }: Task): string => (proposedBy ? `model (${proposedBy})` : source);

function taskRow(task: Task): string[] {
  const answers = rightAnswers(task).map((answer) => answer.split("\n", 1)[0]);
  return [excerpt(task.id, 44), task.kind, sourceOf(task), excerpt(answers.join(" or "), 60)];
}

function taskWithQuotes(task: Task): string {
  const questions = questionsOf(task).flatMap((asked) => [
    `  ${asked.question}`,
    `    Answer: ${excerpt(rightAnswers(asked).join(" or "), 300)}`,
    ...[asked.citation, ...(asked.alsoCited ?? [])]
      .slice(0, 4)
      .map(({ url, quote }) => `    "${excerpt(quote, 300)}" (${url})`),
  ]);
  return [`${task.id} (${task.kind}, ${sourceOf(task)})`, ...questions].join("\n");
}

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? [[`${title}:`, ...lines.map((line) => `  ${line}`)].join("\n")] : [];

function tasksText(
  { api, tasks, operations, gaps, rejected }: TaskSet,
  proposals: Proposal[],
  quotes = false,
): string[] {
  const kinds = TASK_KINDS.map((kind) => count(tasks.filter((task) => task.kind === kind).length, kind));
  const listing = quotes
    ? tasks.map(taskWithQuotes)
    : [textTable(["Task", "Kind", "Source", "Answer"], tasks.map(taskRow))];
  const gapLines = gaps.flatMap(({ template, cause, detail, citations }) => [
    `${template} (${cause}): ${detail}`,
    ...citations.slice(0, 4).map(({ url, quote }) => `  "${excerpt(quote, 100)}" (${url})`),
  ]);
  return [
    `${api}: ${count(tasks.length, "task")} (${kinds.join(", ")}) and ${count(operations.length, "operation")}`,
    ...(tasks.length > 0 ? listing : []),
    ...section("Gaps in the quiz, which do not count against the docs", gapLines),
    ...section(
      "The model's replies",
      proposals.map(({ template, outcome, detail }) => `${template} (${outcome}): ${detail}`),
    ),
    ...section(
      "Rejected",
      rejected.map(({ id, source, reason }) => `${id} (${source}): ${reason}`),
    ),
  ];
}

export function builtText({ taskSet, path, proposals, waiting, kept }: BuiltTasks, quotes = false): string {
  const notes = [
    ...(waiting.length > 0 ? [waitingText(waiting)] : []),
    ...kept.map((file) => `Later scans will use the ground truth in ${file}.`),
    `Stored in ${path}.${quotes ? "" : " --quotes shows each question with its citation."}`,
  ];
  return [...tasksText(taskSet, proposals, quotes), notes.join("\n")].join("\n\n");
}
