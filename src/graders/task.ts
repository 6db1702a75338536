import { questionsOf, type Task } from "../records/task.js";
import { type Call, transcriptsOf } from "../records/trace.js";
import { grade } from "./grade.js";
import { invalid, type Verdict } from "./verdict.js";

const PARTS = ["Lacking capability", "Present capability"];
const BETWEEN = " / ";
const NOTHING = "(nothing)";

/** What was extracted from each reply of a cell. Nothing is known where a value holds the separator itself. */
export function extractedFromEach(extracted: string | undefined, replies: number): (string | undefined)[] {
  if (replies === 1) return [extracted];
  const parts = extracted?.split(BETWEEN) ?? [];
  return parts.length === replies ? parts.map((part) => (part === NOTHING ? undefined : part)) : [];
}

/** Grades a cell by the last turn of each of its task's questions. A pair passes only if both answers do. */
export function gradeTask(task: Task, calls: readonly Pick<Call, "reply" | "stop" | "error" | "turn">[]): Verdict {
  const transcripts = transcriptsOf(calls);
  const verdicts = questionsOf(task).map((question, at) => {
    const call = transcripts[at]?.last;
    if (call?.error !== undefined) return invalid(call.error);
    return call
      ? grade({ ...question, strict: question.strict === true }, call.reply, call.stop)
      : invalid("The question was not asked.");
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
