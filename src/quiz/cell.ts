import { gradeTask } from "../graders/task.js";
import type { ModelConfig, Reply } from "../models/model.js";
import type { Cell, Condition } from "../records/cell.js";
import { FORMAT } from "../records/format.js";
import { questionsOf, type Task } from "../records/task.js";
import { type Call, type Trace, transcriptsOf } from "../records/trace.js";
import type { Asking } from "./prompt.js";

/** A cell that has yet to get a valid answer. */
export interface Slot<M extends ModelConfig = ModelConfig> {
  scan: string;
  api: string;
  task: Task;
  model: M;
  condition: Condition;
  replicate: number;
  /** 1, or more where the cell was invalid before. */
  round: number;
}

export function makeCall({ record }: Asking, reply: Reply, { parameters }: Pick<ModelConfig, "parameters">): Call {
  return { ...record, ...reply, ...(parameters && { parameters }) };
}

/** A pair's two texts are numbered. */
function together(texts: string[]): string {
  return texts.length === 1 ? (texts[0] as string) : texts.map((text, at) => `(${at + 1}) ${text}`).join("\n");
}

/** Grades a trace. The cell repeats the task's words, so that sheets and SQL need no join. */
export function makeCell(slot: Omit<Slot, "model"> & { model: Pick<ModelConfig, "name"> }, trace: Trace): Cell {
  const { scan, api, task, model, condition, replicate, round } = slot;
  const { outcome, extracted, reason, unreadable } = gradeTask(task, trace.calls);
  const questions = questionsOf(task);
  return {
    format: FORMAT,
    scan,
    api,
    task: task.id,
    model: model.name,
    condition,
    replicate,
    outcome,
    ...(round > 1 && { round }),
    kind: task.kind,
    template: task.template,
    ...(task.twinOf !== undefined && { twinOf: task.twinOf }),
    question: together(questions.map(({ question }) => question)),
    expected: together(questions.map(({ reference }) => reference)),
    answer: together(transcriptsOf(trace.calls).map(({ last }) => last.reply)),
    ...(outcome === "invalid" && { error: reason }),
    ...(extracted !== null && { extracted }),
    reason,
    ...(unreadable && { unreadable }),
    trace,
  };
}
