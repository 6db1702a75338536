import { type Cells, code, details, md, note, quote, sideBySide } from "../notebook/cells.js";
import { questionsOf, type Task } from "../records/task.js";
import { count, excerpt } from "../util/text.js";
import { citedQuote, shortQuote } from "./labels.js";
import type { Failure, Profile } from "./profiles.js";

const MOST_SHOWN = 300;
const MOST_UNFOLDED = 12;
const LONGEST_TEXT = 1500;
const SUMMARY_LENGTH = 160;

function clipped(text: string): string {
  return text.length <= LONGEST_TEXT ? text : `${text.slice(0, LONGEST_TEXT).toWellFormed()}…`;
}

function answerCells(expected: string | null, answer: string | null): Cells[] {
  return [
    expected !== null && code(clipped(expected), { label: "Expected" }),
    answer !== null && code(clipped(answer) || "(empty)", { label: "Answered" }),
  ];
}

/** The summary holds the first question, unless it is too long for that. */
function questionCells(question: string | null, at: number): Cells {
  return question !== null && (at > 0 || question.length > SUMMARY_LENGTH) && md`${clipped(question)}`;
}

function reasonCells({ reason }: Failure): Cells {
  return reason !== null && note(md`**Why it failed.** ${clipped(reason)}`, "bad");
}

function citedEvidence(failure: Failure, task: Task): Cells {
  return questionsOf(task).map(({ question, reference, citation }, at) => [
    at > 0 && md`Its paired question must be right too:`,
    questionCells(question, at),
    sideBySide(answerCells(reference, failure.replies?.[at] ?? (at === 0 ? failure.answer : null)), [
      citedQuote(citation),
      !task.pair && reasonCells(failure),
      failure.citedShown?.[at] === "false" && note("The model was not shown this passage."),
      task.proposedBy !== undefined && note(`This ground truth was proposed by a model, ${task.proposedBy}.`),
    ]),
  ]);
}

function importedEvidence({ question, expected, answer, doc }: Failure): Cells {
  if ([question, expected, answer, doc].every((text) => text === null)) {
    return md`These results hold no question, answer or docs.`;
  }
  const shown = doc !== null && quote(shortQuote(doc), "From the docs that were shown");
  return [questionCells(question, 0), sideBySide(answerCells(expected, answer), shown)];
}

function listed(failures: Failure[], tasks: Task[], open: boolean): Cells {
  const cells = failures.slice(0, MOST_SHOWN).map((failure) => {
    const task = tasks.find(({ id }) => id === failure.task);
    const summary = [md`\`${failure.task}\``, " ", excerpt(task?.question ?? failure.question ?? "", SUMMARY_LENGTH)];
    const evidence = task ? citedEvidence(failure, task) : importedEvidence(failure);
    const reason = (!task || task.pair) && reasonCells(failure);
    return { ...details(summary, evidence, reason), open };
  });
  return [
    cells,
    failures.length > MOST_SHOWN &&
      md`These are the first ${MOST_SHOWN} of ${failures.length}. \`doclift sql\` finds the rest in the \`cells\` view.`,
  ];
}

export function failuresCells({ entry, run, missed, broken, taskSet }: Profile, model: string | null): Cells {
  if (run === undefined) return undefined;
  const tasks = taskSet?.tasks ?? [];
  return [
    md`## Failed tasks`,
    entry.status === "scored"
      ? md`Given the docs, ${model} failed ${missed.length} of the ${count(entry.eligible, "eligible task")} in its
        reference run (replicate ${run}).`
      : md`Given the docs, ${model} failed ${count(missed.length, "task")} that no model was seen to know (replicate
        ${run}). They count towards no score.`,
    listed(missed, tasks, tasks.length > 0 && missed.length <= MOST_UNFOLDED),
    broken.length > 0 && [
      md`### Known without the docs, failed with them

      Some model passed these closed-book, so they do not count towards the score.`,
      listed(broken, tasks, false),
    ],
  ];
}
