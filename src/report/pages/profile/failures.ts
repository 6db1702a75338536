import { describeAccepted } from "../../../evidence/accepted.js";
import { describeMasks } from "../../../evidence/counted.js";
import type { CellEvidence } from "../../../evidence/load.js";
import { type Grounds, missedBy } from "../../../evidence/missed.js";
import { describeAnswerPlace, describeSteps, type Path } from "../../../evidence/path.js";
import { type Cells, code, details, md, note, quote, sideBySide } from "../../../notebook/cells.js";
import { count, ending, excerpt } from "../../../util/text.js";
import { citedQuote, shortQuote } from "../labels.js";
import { rulingMarks } from "./audits.js";
import type { ApiProfile } from "./profiles.js";

const MOST_SHOWN = 300;
const MOST_UNFOLDED = 12;
const LONGEST_TEXT = 1500;
const SUMMARY_LENGTH = 160;

function clipped(text: string): string {
  return text.length <= LONGEST_TEXT ? text : `${text.slice(0, LONGEST_TEXT).toWellFormed()}…`;
}

function answerCells(reference: string | undefined, answer: string | undefined, accepted: string[] = []): Cells[] {
  return [
    reference !== undefined && code(clipped(reference), { label: "Expected" }),
    accepted.length > 0 && code(clipped(accepted.join("\n")), { label: "Accepted" }),
    answer !== undefined && code(ending(answer, LONGEST_TEXT) || "(empty)", { label: "Answered" }),
  ];
}

/** The summary holds the first question, unless it is too long for that. */
function questionCells(question: string | undefined, at: number): Cells {
  return question !== undefined && (at > 0 || question.length > SUMMARY_LENGTH) && md`${clipped(question)}`;
}

function reasonCells({ reason }: CellEvidence): Cells {
  return reason !== undefined && note(md`**Why it failed.** ${clipped(reason)}`, "bad");
}

function twinCells({ twinOf, masks }: CellEvidence): Cells {
  const names = masks.length > 0 ? `Here ${clipped(describeMasks(masks))}.` : "";
  return (
    twinOf !== undefined &&
    note(md`**Masked twin** of \`${twinOf}\`, which a model knew without the docs. ${names}`, "neutral")
  );
}

function pathCells(path: Path): Cells {
  const steps = describeSteps(path).map((step, at) => `${at + 1}. ${step}`);
  return [code(steps.join("\n"), { label: "The reader's path" }), md`${describeAnswerPlace(path)}`];
}

function citedEvidence(failure: CellEvidence, grounds: Grounds): Cells {
  const { asked, exchanges } = failure;
  const missed = missedBy(failure, grounds).citations;
  return exchanges.map(({ question, reference, truth, reply, citedShown, path }, at) => [
    at > 0 && md`Its paired question must be right too:`,
    questionCells(question, at),
    sideBySide(answerCells(reference, reply, describeAccepted(truth)), [
      missed[at] ? citedQuote(missed[at]) : note("This answer was right.", "good"),
      exchanges.length === 1 && reasonCells(failure),
      citedShown === false && !path && note("The model was not shown this passage."),
      asked?.proposedBy !== undefined && note(`This ground truth was proposed by a model, ${asked.proposedBy}.`),
      asked?.confirmed === false && note("This key is unconfirmed."),
    ]),
    path && pathCells(path),
  ]);
}

function importedEvidence({ question, expected, answer, doc }: CellEvidence): Cells {
  if ([question, expected, answer, doc].every((text) => text === undefined)) {
    return md`These results hold no question, answer or docs.`;
  }
  const shown = doc !== undefined && quote(shortQuote(doc), "From the docs that were shown");
  return [questionCells(question, 0), sideBySide(answerCells(expected, answer), shown)];
}

function listed(failures: CellEvidence[], profile: ApiProfile, open: boolean): Cells {
  const cells = failures.slice(0, MOST_SHOWN).map((failure) => {
    const { task, asked, exchanges } = failure;
    const summary = [
      md`\`${task}\``,
      " ",
      excerpt(asked?.question ?? failure.question ?? "", SUMMARY_LENGTH),
      rulingMarks(profile.rulings.get(failure.id)),
    ];
    const evidence = asked ? citedEvidence(failure, profile) : importedEvidence(failure);
    return { ...details(summary, twinCells(failure), evidence, exchanges.length !== 1 && reasonCells(failure)), open };
  });
  return [
    cells,
    failures.length > MOST_SHOWN &&
      md`These are the first ${MOST_SHOWN} of ${failures.length}. \`doclift sql\` finds the rest in the \`cells\` view.`,
  ];
}

export function failuresCells(profile: ApiProfile, model: string | null): Cells {
  const { entry, run, missed, broken, taskSet } = profile;
  if (run === undefined) return undefined;
  const unreadable = missed.filter((failure) => failure.unreadable);
  const wrong = missed.filter((failure) => !failure.unreadable);
  return [
    md`## Failed tasks`,
    entry.status === "scored"
      ? md`Given the docs, ${model} failed ${missed.length} of the ${count(entry.eligible, "eligible task")} in its
        reference run (replicate ${run}).`
      : md`Given the docs, ${model} failed ${count(missed.length, "task")} that no model was seen to know (replicate
        ${run}). They count towards no score.`,
    listed(wrong, profile, taskSet !== undefined && wrong.length <= MOST_UNFOLDED),
    unreadable.length > 0 && [
      md`### No readable answer

      Of those, ${count(unreadable.length, "reply", "replies")} held no answer that could be read. Such a failure may say
      more of the model than of the docs.`,
      listed(unreadable, profile, false),
    ],
    broken.length > 0 && [
      md`### Known without the docs, failed with them

      Some model passed these closed-book, so they do not count towards the score.`,
      listed(broken, profile, false),
    ],
  ];
}
