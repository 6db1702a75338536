import { z } from "zod";
import { alikeOf } from "../../contract/mcp/alike.js";
import type { Gap, Task } from "../../records/task.js";
import { count } from "../../util/text.js";
import { inTurns } from "../../util/ticket.js";
import { taskFault } from "../check.js";
import type { Material } from "../material.js";
import { draftsOf, partsOf, questionOf } from "../tools/drafts.js";
import { silence, type Template, TRIES } from "./template.js";

const schema = z.strictObject({
  id: z.string(),
  /** `twin` is for a tool that another could be taken for, and `call` for the rest. */
  asks: z.enum(["call", "twin"]),
  question: z.string().includes("{goal}"),
});
type Entry = z.output<typeof schema>;

function gapsOf({ account: { operations }, counts }: Material, tasks: Task[]): Gap[] {
  if (tasks.length >= counts.requests) return [];
  const asked = new Set(tasks.map(({ parts }) => parts?.[0])).size;
  const tools = count(operations.length, "tool");
  const detail =
    asked === operations.length
      ? `The server has only ${tools}.`
      : `Of the server's ${tools}, ${asked} can be asked for. The others are deprecated, have a schema that was not read whole, or have no goal that surely only they meet.`;
  return [silence("request", detail)];
}

/** Calls to write: choose the tool, and build its arguments. Tools that have a near twin take every other turn. */
export const call: Template<typeof schema> = {
  kind: "request",
  schema,
  build(material, entries) {
    const { account, docs, counts } = material;
    const alike = alikeOf(account.operations);
    const drafts = draftsOf(material).flatMap((draft) => {
      const asks = alike.get(draft.candidate.operation)?.length ? "twin" : "call";
      const kind = entries.findIndex((entry) => entry.asks === asks);
      return kind < 0 ? [] : { ...draft, kind };
    });
    const tasks: Task[] = [];
    for (const draft of inTurns(drafts).slice(0, TRIES * counts.requests)) {
      if (tasks.length === counts.requests) break;
      const { id: template, question } = entries[draft.kind] as Entry;
      const origin = { id: draft.id, kind: "request", template, source: "spec", confirmed: true } as const;
      const task = { ...origin, parts: partsOf(draft), ...questionOf(material, question, draft) };
      if (!taskFault(docs, task)) tasks.push(task);
    }
    return { tasks, gaps: gapsOf(material, tasks) };
  },
};
