import { z } from "zod";
import { rightAnswers } from "../../graders/specimens.js";
import { type Detail, isConfirmed, partId } from "../../records/contract.js";
import type { Citation, Task } from "../../records/task.js";
import { type Truth, truthSchema } from "../../records/truth.js";
import { groupBy } from "../../util/collections.js";
import { canonicalJson } from "../../util/hash.js";
import { byTicket, inTurns } from "../../util/ticket.js";
import { fill } from "../banks.js";
import { taskFault } from "../check.js";
import { lineGiving } from "../details/lines.js";
import { inputPoints, type Namesakes, statusPoints } from "../details/points.js";
import { detailId } from "../ids.js";
import { inputsOf } from "../inputs/inputs.js";
import type { Material } from "../material.js";
import type { Candidate } from "../requests/candidates.js";
import { operationPhrase } from "../requests/wording.js";
import { citing, mayAsk, silence, sourceOf, type Template, UNAUTHORED } from "./template.js";

const MOST_PER_OPERATION = 3;
/** Operations are read in the order of their tickets, this many for each task wanted, so that time stays bounded. */
const READ = 20;

const NOUNS = { rest: "operation", graphql: "operation", mcp: "tool", cli: "command" };

const schema = z.strictObject({
  id: z.string(),
  asks: z.enum(["name", "value", "default", "bound", "status"]),
  question: z.string().includes("{operation}"),
});
type Entry = z.output<typeof schema>;

interface Draft extends Pick<Detail, "subject" | "question" | "source"> {
  candidate: Candidate;
  entry: Entry;
  topic?: string;
  truth: Truth;
  confirmed: boolean;
  /** Empty where the docs have no line that gives it. */
  cite(): Citation[];
  flaws: number;
}

function authored({ api, account }: Material, candidate: Candidate, entries: Entry[]): Draft[] {
  return (candidate.operation.details ?? []).flatMap((detail) => {
    const { subject, source, citations } = detail;
    const [entry, confirmed] = [entries.find(({ asks }) => asks === detail.asks), isConfirmed(detail)];
    if (!entry || !mayAsk(account, confirmed)) return [];
    const [question, truth] = [fill(detail.question, { api }), truthSchema.parse(detail)];
    return { candidate, entry, subject, question, source, truth, confirmed, cite: () => citations, flaws: 0 };
  });
}

/** Of tools only: a server's list is read as one text, where a name means the same throughout. */
function namesakesIn({ account: { operations, definitions } }: Material): Namesakes {
  const forms = operations.flatMap(({ protocol, forms }) => (protocol === "mcp" ? forms : []));
  return groupBy(
    forms.flatMap((form) => inputsOf(form, definitions)),
    ({ name }) => name,
  );
}

function specified({ api, account }: Material, candidate: Candidate, entries: Entry[], namesakes: Namesakes): Draft[] {
  const { operation, form, goal, versions } = candidate;
  const confirmed = isConfirmed(form);
  // Versions may differ in any detail.
  if (!goal || form.source !== "spec" || versions.length > 0 || !mayAsk(account, confirmed)) return [];
  const inputs = inputsOf(form, account.definitions);
  const points = [
    ...inputPoints(inputs, goal.text, operation.protocol !== "rest", namesakes),
    ...statusPoints(operation),
  ];
  const passages = [...form.citations, ...operation.responses.flatMap(({ citation }) => citation ?? [])];
  return points.flatMap(({ asks, subject, slots, truth, line: [name, ...texts], flaws }) => {
    const entry = entries.find((each) => each.asks === asks);
    if (!entry) return [];
    return {
      candidate,
      entry,
      subject,
      question: fill(entry.question, {
        ...slots,
        api,
        operation: operationPhrase(goal, NOUNS[operation.protocol]),
      }),
      topic: [goal.text, ...Object.values(slots)].join(". "),
      source: form.source,
      truth,
      confirmed,
      cite: () => [form.fields?.[subject] ?? lineGiving(passages, name, texts) ?? []].flat(),
      flaws: UNAUTHORED + flaws + candidate.flaws,
    };
  });
}

const taskIdOf = ({ candidate, entry, subject }: Draft): string =>
  detailId(candidate.operation, { asks: entry.asks, subject });

function taskOf({ docs }: Material, draft: Draft): Task | undefined {
  const { candidate, entry, question, truth, source, confirmed } = draft;
  const passages = draft.cite();
  if (!passages[0]) return undefined;
  return {
    id: taskIdOf(draft),
    kind: "detail",
    template: entry.id,
    source: sourceOf(docs, passages[0], source),
    confirmed,
    parts: [partId.operation(candidate.operation)],
    question,
    ...(draft.topic && { topic: draft.topic }),
    strict: true,
    ...truth,
    reference: rightAnswers(truth)[0] as string,
    ...citing(passages),
  };
}

/** A parameter that many operations share is one thing to know. */
const lessonOf = ({ entry, subject, truth }: Draft): string =>
  canonicalJson([entry.asks, subject.split(".").at(-1), truth.expected]);

/** A program's flags share a few defaults, such as `off`, and one guess must not pass several questions. */
const isEcho = ({ candidate, truth }: Draft, earlier: Draft[]): boolean =>
  candidate.operation.protocol === "cli" &&
  earlier.some((other) => String(other.truth.expected).toLowerCase() === String(truth.expected).toLowerCase());

/** Short questions on single operations, spread over the operations and the entries. */
export const detail: Template<typeof schema> = {
  kind: "detail",
  schema,
  build(material, entries) {
    const { docs, candidates, counts } = material;
    const namesakes = namesakesIn(material);
    const drafts = [
      ...candidates.flatMap((candidate) => authored(material, candidate, entries)),
      ...candidates
        .slice(0, READ * counts.details)
        .flatMap((candidate) => specified(material, candidate, entries, namesakes)),
    ];
    const lessons = new Map(
      byTicket(drafts, taskIdOf)
        .reverse()
        .map((draft) => [lessonOf(draft), draft]),
    );
    const order = inTurns(
      byTicket([...lessons.values()], lessonOf).map((draft) => ({ ...draft, kind: entries.indexOf(draft.entry) })),
    );
    const tasks = new Map<string, Task>();
    const asked = new Map<Candidate, Draft[]>();
    // Each round lets every operation have one more.
    for (let most = 1; most <= MOST_PER_OPERATION; most++) {
      for (const draft of order) {
        const earlier = asked.get(draft.candidate) ?? [];
        const isRepeat = earlier.some(({ subject }) => subject === draft.subject);
        if (tasks.size === counts.details || earlier.length >= most || isRepeat) continue;
        if (isEcho(draft, [...asked.values()].flat())) continue;
        const task = taskOf(material, draft);
        if (!task || taskFault(docs, task)) continue;
        asked.set(draft.candidate, [...earlier, draft]);
        tasks.set(task.id, task);
      }
    }
    const shortfall = `Details come from a spec or an author, and ${tasks.size} of ${counts.details} with one sure answer were found.`;
    return { tasks: [...tasks.values()], gaps: tasks.size < counts.details ? [silence("detail", shortfall)] : [] };
  },
};
