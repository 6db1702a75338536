import { isFinished } from "../graders/reply.js";
import { fence } from "../models/fence.js";
import type { Model } from "../models/model.js";
import { SYSTEM } from "../quiz/prompt.js";
import { excerpt } from "../util/text.js";

/** Whether a model gave back what stood at each end of a prompt as long as its docs budget. */
export interface Reach {
  model: string;
  characters: number;
  /** As the server counted them. */
  inputTokens: number | null;
  start: boolean;
  end: boolean;
  passed: boolean;
  /** Set while an exchange lacks a reply. */
  pending?: true;
  /** Why it did not pass. */
  detail: string | null;
}

const ENDS = [
  { name: "harbour", code: "58213" },
  { name: "summit", code: "90467" },
] as const;

/** The filler takes about as many tokens for its length as real docs do. */
function fullSizeDocs(characters: number): string {
  const [first, last] = ENDS.map(({ name, code }) => `The ${name} code is ${code}.\n`) as [string, string];
  const lines: string[] = [];
  for (let length = 0; length < characters; length += lines.at(-1)?.length ?? 0) {
    lines.push(`GET /v1/shelves/${lines.length} returns that shelf, with its \`label\` and the items that it holds.\n`);
  }
  const filler = lines.join("").slice(0, characters - first.length - last.length - 1);
  return `${first}${filler}\n${last}`;
}

/** Makes two calls, one about each end. */
export async function probeModel(model: Model): Promise<Reach> {
  const docs = fence(fullSizeDocs(model.docsBudget));
  const found: boolean[] = [];
  const faults = new Set<string>();
  let waits = false;
  let inputTokens: number | null = null;
  for (const { name, code } of ENDS) {
    const text = `What is the ${name} code?`;
    const prompt = { system: SYSTEM.open, docs, question: `Question: ${text}\nReply with the number only.` };
    const occasion = { api: "doclift-probe", role: "open", question: { text, grader: "number" } } as const;
    const { reply, stop, error, usage, pending } = await model.ask(prompt, { occasion });
    inputTokens = usage.input;
    found.push(reply.includes(code));
    if (pending) waits = true;
    else if (error !== undefined) faults.add(error);
    else if (found.at(-1)) continue;
    else if (!isFinished(stop)) faults.add(`The reply ended with "${stop}". Raise maxOutputTokens.`);
    else {
      const end = found.length === 1 ? "start" : "end";
      faults.add(
        `Asked for the code at the ${end}, it said "${excerpt(reply, 60)}": the server cut the prompt, or the model cannot read that much. Lower its docsBudget.`,
      );
    }
  }
  const [start = false, end = false] = found;
  const detail = [...faults].join(" ") || null;
  const reach = { model: model.name, characters: model.docsBudget, inputTokens, start, end, detail };
  return waits ? { ...reach, passed: false, pending: true } : { ...reach, passed: detail === null };
}
