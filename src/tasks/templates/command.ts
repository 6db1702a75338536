import { z } from "zod";
import { commandOf } from "../../contract/lines/fields.js";
import { lineKeyOf } from "../../contract/lines/key.js";
import { writeLine } from "../../contract/lines/write.js";
import { isConfirmed, partId } from "../../records/contract.js";
import type { Task } from "../../records/task.js";
import { fill } from "../banks.js";
import { taskFault } from "../check.js";
import { passagesFor } from "../lines/cite.js";
import { type Draft, draftsOf } from "../lines/drafts.js";
import type { Material } from "../material.js";
import { citing, silence, type Template, TRIES, withFullStop } from "./template.js";

const schema = z.strictObject({
  id: z.string(),
  /** Who words the goal. */
  goals: z.enum(["author", "rules"]),
  question: z.string().includes("{goal}"),
});
type Entry = z.output<typeof schema>;

function taskOf({ api, docs, account }: Material, entry: Entry, draft: Draft): Task {
  const { id, operation, form, text, values, others } = draft;
  const key = lineKeyOf(account, operation, values, others);
  return {
    id,
    kind: "request",
    template: entry.id,
    source: form.source === "researcher" ? "researcher" : "prose",
    confirmed: isConfirmed(form),
    parts: [operation, ...others].map(partId.operation),
    question: fill(entry.question, { api, program: form.syntax.program, goal: withFullStop(text) }),
    topic: text,
    strict: true,
    grader: "command",
    expected: { command: commandOf(form.syntax), key },
    reference: writeLine(key),
    ...citing(passagesFor(docs, draft, key.values)),
  };
}

/** Command lines to write. */
export const command: Template<typeof schema> = {
  kind: "request",
  schema,
  build(material, entries) {
    const { account, docs, counts } = material;
    const tasks = new Map<string, Task>();
    const covered = new Set<string>();
    for (const draft of draftsOf(account).slice(0, TRIES * counts.requests)) {
      if (tasks.size === counts.requests) break;
      const entry = entries.find(({ goals }) => (goals === "author") === draft.isAuthored);
      if (!entry || tasks.has(draft.id) || covered.has(draft.text)) continue;
      const task = taskOf(material, entry, draft);
      if (taskFault(docs, task)) continue;
      covered.add(draft.text);
      tasks.set(task.id, task);
    }
    const condition =
      account.author === null
        ? "a command or a flag that was read surely, and that words can tell from the others"
        : "to be written by the author, and met in that way alone by a second reader";
    const shortfall = `The help gave ${tasks.size} of ${counts.requests} goals. Each needs ${condition}.`;
    return { tasks: [...tasks.values()], gaps: tasks.size < counts.requests ? [silence("command", shortfall)] : [] };
  },
};
