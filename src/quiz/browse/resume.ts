import type { ModelConfig, Reply } from "../../models/model.js";
import type { Question } from "../../records/task.js";
import type { Call } from "../../records/trace.js";
import { makeCall } from "../cell.js";
import type { Asking } from "../prompt.js";
import type { Browser } from "./browser.js";
import { promptKey, replyOf } from "./journal.js";
import { walk } from "./walk.js";

/** The reply that a prompt has already had, if any. */
export type Recall = (record: Asking["record"]) => Reply | undefined;

/** What a browsing cell needs beyond its first prompts. */
export interface Browsing {
  browser: Browser;
  recall: Recall;
}

export function recallOf(calls: readonly Call[]): Recall {
  const replies = new Map(calls.map((call) => [promptKey(call), call]));
  return (record) => {
    const call = calls.length > 0 ? replies.get(promptKey(record)) : undefined;
    return call && replyOf(call);
  };
}

/** A question's walk, taken as far as the known replies go. */
export function resume(
  { browser, recall }: Browsing,
  question: Question,
  model: Pick<ModelConfig, "parameters">,
): { turns: ReturnType<typeof walk>; at: IteratorResult<Asking, Call[]> } {
  const turns = walk(browser, question);
  let at = turns.next();
  while (!at.done) {
    const reply = recall(at.value.record);
    if (!reply) break;
    at = turns.next(makeCall(at.value, reply, model));
  }
  return { turns, at };
}
