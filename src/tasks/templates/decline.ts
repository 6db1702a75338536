import { z } from "zod";
import type { Task } from "../../records/task.js";
import { sha256 } from "../../util/hash.js";
import { byTicket } from "../../util/ticket.js";
import { taskFault } from "../check.js";
import { draftsOf, partsOf, questionOf, worded } from "../tools/drafts.js";
import { silence, type Template } from "./template.js";

const schema = z.strictObject({ id: z.string(), question: z.string().includes("{goal}") });

/** Goals that no tool meets, each paired with one that a tool does, so that always declining fails. */
export const decline: Template<typeof schema> = {
  kind: "trap",
  schema,
  build(material, [entry]) {
    const { api, docs, account, counts } = material;
    const { id: template, question } = entry as z.output<typeof schema>;
    const [citation] = account.listings;
    // A pair is in the author's words too. Calls are drawn from the front, so pairs come from the back.
    const pairs = draftsOf(material)
      .filter(({ isAuthored }) => isAuthored)
      .sort((a, b) => a.flaws - b.flaws)
      .reverse();
    const tasks = byTicket(account.unmet ?? [], (goal) => goal)
      .flatMap((goal, at): Task[] => {
        const pair = pairs[at];
        if (!pair || !citation) return [];
        const task: Task = {
          id: `trap:${template}:${sha256(goal).slice(0, 8)}`,
          kind: "trap",
          template,
          source: "spec",
          confirmed: true,
          parts: partsOf(pair),
          ...worded(api, question, goal),
          grader: "call",
          expected: { tool: null },
          reference: "none",
          citation,
          pair: questionOf(material, question, pair),
        };
        return taskFault(docs, task) ? [] : [task];
      })
      .slice(0, counts.traps);
    const detail = `A goal that no tool meets is asked only where an author wrote it and a second reading of the whole list agrees, and ${tasks.length} of ${counts.traps} were found.`;
    return { tasks, gaps: tasks.length < counts.traps ? [silence("trap", detail)] : [] };
  },
};
