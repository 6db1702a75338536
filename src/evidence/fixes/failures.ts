// The changes that would keep readers from failing: one for each cause, however many tasks it cost.
import { partId } from "../../records/contract.js";
import type { GeneralNeed } from "../../records/needs.js";
import type { Citation, Task } from "../../records/task.js";
import { groupBy } from "../../util/collections.js";
import { count, excerpt } from "../../util/text.js";
import type { CellEvidence } from "../load.js";
import { type Grounds, type Missed, missedBy } from "../missed.js";
import type { Change } from "./fix.js";

const LONGEST_TEXT = 200;
const MOST_QUOTES = 3;

const ADVICE: Partial<Record<GeneralNeed, [title: string, write: string]>> = {
  auth: [
    "Make the credential hard to miss",
    'Give it a heading of its own, "Authentication", near the top, and show it in every example request.',
  ],
  "base-url": ["Make the base URL hard to miss", "State it near the top, and write it out in every example request."],
  example: ["Show whole requests", "Write each example with its full URL and its credential."],
  pagination: [
    "Make pagination hard to miss",
    "Under a heading of its own, give the style, and a table of its parameters with their defaults and maximums.",
  ],
  "rate-limits": [
    "Make the rate limit hard to miss",
    "Under a heading of its own, give the number of requests, the period, and the status of a refused request.",
  ],
  "error-format": ["Make the error format hard to miss", "Under a heading of its own, show one error body."],
};

type Cause = Pick<Change, "id" | "need" | "title" | "write" | "operations">;

function causeOf(task: Task, { need }: Missed, { contract }: Grounds): Cause {
  const advice = need && ADVICE[need];
  if (advice) return { id: `need:${need}`, need, title: advice[0], write: advice[1] };
  const id = `task:${task.twinOf ?? task.id}`;
  if (task.kind === "trap") {
    const write = "Keep one list of every operation, say that it is complete, and name what the API does not offer.";
    return { id: "capabilities", need: "clarity", title: "Say what the API can and cannot do", write };
  }
  const operation = contract?.operations.find((each) => partId.operation(each) === task.parts?.[0]);
  const write =
    task.kind === "request" || operation
      ? "Under a heading that says what it does, show one whole request, and a table of its inputs and outcomes."
      : "State the answer in a sentence of its own, under a heading that names its subject.";
  if (!operation) {
    const subject = task.kind === "request" ? excerpt(task.reference.split("\n")[0] ?? "", 60) : task.template;
    return { id, need: "clarity", title: `Clarify ${subject}`, write };
  }
  const name = `${operation.method} ${operation.path}`;
  return { id: partId.operation(operation), need: "clarity", title: `Clarify ${name}`, write, operations: [name] };
}

/** The docs' owner knows nothing of masked names, so a twin's passage is quoted as it was published. */
function unmasked(cited: Citation, { exchanges: [first] }: CellEvidence, original: Task | undefined): Citation {
  const published = original ? [original.citation, ...(original.alsoCited ?? [])] : [];
  return published[first?.citations.indexOf(cited) ?? -1] ?? cited;
}

/** An unreadable reply is the model's fault and a passage that was not shown is ours, so neither calls for a fix. */
export function failureChanges(failures: readonly CellEvidence[], grounds: Grounds): Change[] {
  const originals = new Map(grounds.taskSet?.tasks.map((task) => [task.id, task]));
  const explained = failures.flatMap((cell) => {
    if (!cell.asked || cell.unreadable) return [];
    const missed = missedBy(cell, grounds);
    if (missed.citations.every((cited, at) => !cited || cell.exchanges[at]?.citedShown === false)) return [];
    const original = originals.get(cell.twinOf ?? "");
    const quotes = missed.citations.flatMap((cited) => (cited ? unmasked(cited, cell, original) : []));
    return { cell, quotes, cause: causeOf(original ?? cell.asked, missed, grounds) };
  });
  return [...groupBy(explained, ({ cause }) => cause.id).values()].map((own) => {
    const { cause, cell } = own[0] as (typeof own)[number];
    const quotes = [
      ...groupBy(
        own.flatMap((each) => each.quotes),
        ({ quote }) => quote,
      ).values(),
    ]
      .sort((a, b) => b.length - a.length)
      .flatMap((same) => same.slice(0, 1).map(({ url, quote }) => ({ url, quote })));
    return {
      ...cause,
      page: quotes[0]?.url ?? null,
      why: `The reader failed ${count(own.length, "task")} on this${own.length > 1 ? ", such as" : ":"} ${cell.task}. ${excerpt(cell.reason ?? "", LONGEST_TEXT)}`.trim(),
      tasks: own.map((each) => each.cell.task),
      quotes: quotes.slice(0, MOST_QUOTES),
    };
  });
}
