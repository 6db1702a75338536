// The changes that would keep readers from failing: one for each cause, however many tasks it cost.

import { partId } from "../../records/contract.js";
import { BASELINE } from "../../records/ids.js";
import type { Need } from "../../records/needs.js";
import { DESCRIPTIONS, type Surface, surfaceOf } from "../../records/surface.js";
import type { GeneralNeed } from "../../records/surfaces/docs.js";
import { type Citation, questionsOf, type Task } from "../../records/task.js";
import { groupBy } from "../../util/collections.js";
import { count, excerpt } from "../../util/text.js";
import type { CellEvidence } from "../load.js";
import { type Grounds, type Missed, missedBy } from "../missed.js";
import type { Change } from "./fix.js";
import { type Detour, detourOf, type LengthOf } from "./navigation.js";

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

type Cause = Pick<Change, "id" | "need" | "title" | "write" | "operations"> & Partial<Pick<Detour, "page" | "fault">>;

function causeOf(task: Task, { need }: Missed, { contract }: Grounds, surface: Surface): Cause {
  const advice = surface === "docs" && need && ADVICE[need];
  if (advice) return { id: `need:${need}`, need, title: advice[0], write: advice[1] };
  const id = `task:${task.twinOf ?? task.id}`;
  if (task.kind === "trap") {
    const write = DESCRIPTIONS[surface].clarity.trap;
    return { id: "capabilities", need: "clarity", title: "Say what the API can and cannot do", write };
  }
  const operation = contract?.operations.find((each) => partId.operation(each) === task.parts?.[0]);
  const write = DESCRIPTIONS[surface].clarity[task.kind === "request" || operation ? "operation" : "other"];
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

/** A contradiction is a failure's cause only where the passage that was missed is one of its two. */
function underConflict(cause: Cause, missed: readonly Citation[], needs: readonly Need[]): Cause {
  const disputed = needs
    .filter(({ need, state }) => need === cause.need && state === "contradicted")
    .flatMap(({ contradictions = [] }) => contradictions.flatMap(({ quotes }) => quotes));
  const isDisputed = ({ url, quote }: Citation): boolean =>
    disputed.some((each) => each.url === url && (each.quote.includes(quote) || quote.includes(each.quote)));
  return missed.some(isDisputed) ? { ...cause, id: `conflict:${cause.need}` } : cause;
}

interface Explained {
  cell: CellEvidence;
  /** The question that was failed, as it is asked of the published docs. */
  question: string;
  quotes: Citation[];
  cause: Cause;
}

/** The failures of one cause, by an example, with any reason to think that the fault is not the docs'. */
function whyOf(own: readonly Explained[]): string {
  const { cell, question } = own[0] as Explained;
  const unconfirmed = own.filter((each) => each.cell.asked?.confirmed === false).length;
  const keys = own.length === 1 ? "its key is" : `the key of ${unconfirmed} of them is`;
  return [
    `${cell.model === BASELINE ? "baseline, which is no language model," : "The reader"} failed ${count(own.length, "task")} on this.`,
    unconfirmed > 0 && `The fault may be doclift's, since ${keys} unconfirmed.`,
    `It was asked${cell.twinOf === undefined ? "" : ", on a copy of the docs with masked names"}: “${excerpt(question, LONGEST_TEXT)}”`,
    excerpt(cell.reason ?? "", LONGEST_TEXT),
  ]
    .filter(Boolean)
    .join(" ");
}

/** An unreadable reply is the model's fault and a passage that retrieval left out is ours, so neither calls for a fix. */
export function failureChanges(
  failures: readonly CellEvidence[],
  grounds: Grounds,
  needs: readonly Need[],
  lengthOf: LengthOf,
): Change[] {
  const surface = grounds.taskSet ? surfaceOf(grounds.taskSet) : "docs";
  const originals = new Map(grounds.taskSet?.tasks.map((task) => [task.id, task]));
  const explained = failures.flatMap((cell): Explained | [] => {
    if (!cell.asked || cell.unreadable) return [];
    const missed = missedBy(cell, grounds);
    const wrong = cell.exchanges.filter((_, at) => missed.citations[at]);
    const isUnseen = wrong.every(({ citedShown }) => citedShown === false);
    const [first] = wrong;
    if (isUnseen && !first?.path) return [];
    // A request that lacks only its server or credential shows that the reader found the operation.
    const isLost = isUnseen && !(cell.kind === "request" && missed.need);
    const [cited] = first?.citations ?? [];
    const detour = isLost && first?.path && cited ? detourOf(first.path, lengthOf(cited.page), surface) : undefined;
    if (isLost && !detour) return [];
    const original = originals.get(cell.twinOf ?? "");
    const quotes = missed.citations.flatMap((cited) => (cited ? unmasked(cited, cell, original) : []));
    const task = original ?? cell.asked;
    const { question } = questionsOf(task)[missed.citations.findIndex(Boolean)] ?? task;
    return {
      cell,
      question,
      quotes,
      cause: detour ?? underConflict(causeOf(task, missed, grounds, surface), quotes, needs),
    };
  });
  return [...groupBy(explained, ({ cause }) => cause.id).values()].map((own) => {
    const { fault, page, ...cause } = (own[0] as Explained).cause;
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
      page: page ?? quotes[0]?.url ?? null,
      why: fault ? `${fault} ${whyOf(own)}` : whyOf(own),
      tasks: own.map((each) => each.cell.task),
      quotes: quotes.slice(0, MOST_QUOTES),
    };
  });
}
