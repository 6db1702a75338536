import { type Question, questionsOf, type Task } from "../records/task.js";
import { type Call, STEPS, type Transcript, transcriptsOf } from "../records/trace.js";
import { grade } from "./grade.js";
import { fail, invalid, type Verdict } from "./verdict.js";

const PARTS = ["Lacking capability", "Present capability"];
const BETWEEN = " / ";
const NOTHING = "(nothing)";

/** What was extracted from each reply of a cell. Nothing is known where a value holds the separator itself. */
export function extractedFromEach(extracted: string | undefined, replies: number): (string | undefined)[] {
  if (replies === 1) return [extracted];
  const parts = extracted?.split(BETWEEN) ?? [];
  return parts.length === replies ? parts.map((part) => (part === NOTHING ? undefined : part)) : [];
}

type Turn = Pick<Call, "reply" | "stop" | "error" | "turn" | "step" | "outOfSteps">;

function gradeTranscript(question: Question, { turns, last }: Transcript<Turn>): Verdict {
  if (last.error !== undefined) return invalid(last.error);
  const verdict = last.outOfSteps
    ? fail(null, `The reader used its ${STEPS} steps and gave no answer.`)
    : grade({ ...question, strict: question.strict === true }, last.reply, last.stop);
  const lacking = verdict.outcome === "fail" && turns.find(({ step }) => step?.result === "unfetched")?.step;
  return lacking
    ? invalid(
        `The reader asked for a page that the fetch left out (${lacking.asked}). Its receipt names the fault or the limit, such as --max-pages.`,
      )
    : verdict;
}

/** Grades a cell by the last turn of each of its task's questions. A pair passes only if both answers do. */
export function gradeTask(task: Task, calls: readonly Turn[]): Verdict {
  const transcripts = transcriptsOf(calls);
  const verdicts = questionsOf(task).map((question, at) => {
    const transcript = transcripts[at];
    return transcript ? gradeTranscript(question, transcript) : invalid("The question was not asked.");
  });
  const unusable = verdicts.find(({ outcome }) => outcome === "invalid");
  if (unusable || verdicts.length === 1) return unusable ?? (verdicts[0] as Verdict);
  const isUnreadable = verdicts.some(({ unreadable }) => unreadable);
  return {
    outcome: verdicts.every(({ outcome }) => outcome === "pass") ? "pass" : "fail",
    extracted: verdicts.some(({ extracted }) => extracted !== null)
      ? verdicts.map(({ extracted }) => extracted ?? NOTHING).join(BETWEEN)
      : null,
    reason: verdicts.map(({ reason }, at) => `${PARTS[at]}: ${reason}`).join(" "),
    ...(isUnreadable && { unreadable: true }),
  };
}
