import { z } from "zod";
import { actionOfMethod } from "../../contract/goal.js";
import { writeRequest } from "../../contract/validity/write.js";
import { ACTIONS } from "../../contract/words.js";
import { type Account, isConfirmed, partId } from "../../records/contract.js";
import type { Value } from "../../records/form.js";
import type { Gap, Task } from "../../records/task.js";
import { count } from "../../util/text.js";
import { inTurns } from "../../util/ticket.js";
import { fill } from "../banks.js";
import { taskFault } from "../check.js";
import { requestId } from "../ids.js";
import type { Material } from "../material.js";
import type { Candidate } from "../requests/candidates.js";
import { groundsOf, truthOf } from "../requests/truth.js";
import { fillingOf, flawsOf, keyValueOf } from "../requests/values.js";
import { goalText } from "../requests/wording.js";
import { citing, mayAsk, silence, sourceOf, type Template, TRIES, UNAUTHORED, withFullStop } from "./template.js";

const MOST_CONFLICTS_LISTED = 10;

const schema = z.strictObject({
  id: z.string(),
  /** What a REST operation does, or the type of a GraphQL one. */
  asks: z.enum([...ACTIONS, "query", "mutation"]),
  question: z.string().includes("{goal}"),
});
type Entry = z.output<typeof schema>;

/** A goal in whole sentences, with the values that it gives. */
interface Draft {
  candidate: Candidate;
  text: string;
  values: Value[];
  reference?: string;
  flaws: number;
}

/** Further forms, servers and ways only let more answers pass, so the first of each decides. */
function isKeyConfirmed(account: Account, { operation, form }: Candidate): boolean {
  const { servers, ways } = groundsOf(account, { ...operation, forms: [form] });
  return [form, ...servers.slice(0, 1), ...ways.slice(0, 1)].every(isConfirmed);
}

function draftOf(account: Account, candidate: Candidate): Draft | undefined {
  const { operation, form, goal, flaws } = candidate;
  if (!mayAsk(account, isKeyConfirmed(account, candidate))) return undefined;
  if (operation.goal?.confirmed) return { ...operation.goal, candidate, flaws };
  // Where an author ran, it writes the goals for prose.
  if (!goal || (account.author !== null && form.source !== "spec" && form.source !== "researcher")) return undefined;
  const filling = fillingOf(operation.id, goal.action, form, account.definitions);
  if (!filling) return undefined;
  const { given, isPartial } = filling;
  const method = operation.protocol === "rest" ? operation.method.toLowerCase() : "";
  if (given.some(({ input }) => input.words.includes(method))) return undefined;

  return {
    candidate,
    text: goalText(goal, given),
    values: given.map(keyValueOf),
    flaws: UNAUTHORED + flaws + flawsOf(goal, given, isPartial),
  };
}

function taskOf({ api, docs, account }: Material, entry: Entry, { candidate, text, values, reference }: Draft): Task {
  const { operation, form, versions } = candidate;
  const { truth, key } = truthOf(account, candidate, values);
  const forms = [operation, ...versions].flatMap((each) => each.forms);
  const { servers, ways } = groundsOf(account, { ...operation, forms });
  const grounds = [...ways, ...servers].flatMap(({ citations }) => citations.slice(0, 1));
  const cited = citing([...forms.flatMap(({ citations }) => citations), ...grounds]);
  return {
    id: requestId(operation),
    kind: "request",
    template: entry.id,
    source: sourceOf(docs, cited.citation, form.source),
    confirmed: isKeyConfirmed(account, candidate),
    parts: [...[operation, ...versions].map(partId.operation), ...servers.map(partId.server), ...ways.map(partId.way)],
    // A goal brings its own full stop, where a bank may have written one.
    question: fill(entry.question.replace("{goal}.", "{goal}"), { api, goal: withFullStop(text) }),
    topic: text,
    strict: true,
    ...truth,
    reference: reference ?? writeRequest(key),
    ...cited,
  };
}

function gapsOf({ account: { operations }, counts }: Material, found: number): Gap[] {
  const conflicts = new Map(
    operations.flatMap(({ doubt }) => (doubt?.cause === "conflict" ? [[doubt.detail, doubt]] : [])),
  );
  const listed = [...conflicts.values()]
    .slice(0, MOST_CONFLICTS_LISTED)
    .map((doubt) => ({ template: "request", ...doubt }));
  if (found >= counts.requests) return listed;
  const detail =
    operations.length === 0
      ? "The docs name no operation with its method and path."
      : found === operations.length
        ? `doclift found only ${count(found, "operation")}.`
        : `Of ${count(operations.length, "operation")}, ${found} can be asked for. The others have no goal of their own, are deprecated, were not read or confirmed, or are described in doubtful ways.`;
  return [silence("request", detail), ...listed];
}

/** Requests to write. The entries take turns, so that the tasks differ in kind. */
export const request: Template<typeof schema> = {
  kind: "request",
  schema,
  build(material, entries) {
    const { account, docs, candidates, counts } = material;
    const drafts = candidates.flatMap((candidate) => {
      const { operation, goal } = candidate;
      const asks =
        operation.protocol === "rest" ? (goal?.action ?? actionOfMethod(operation.method)) : operation.method;
      const kind = entries.findIndex((entry) => entry.asks === asks);
      const draft = kind < 0 ? undefined : draftOf(account, candidate);
      return draft ? [{ ...draft, kind }] : [];
    });
    const tasks: Task[] = [];
    const covered = new Set<string>();
    for (const draft of inTurns(drafts).slice(0, TRIES * counts.requests)) {
      if (tasks.length === counts.requests) break;
      if (covered.has(draft.candidate.operation.id)) continue;
      const task = taskOf(material, entries[draft.kind] as Entry, draft);
      if (taskFault(docs, task)) continue;
      for (const { id } of draft.candidate.versions) covered.add(id);
      tasks.push(task);
    }
    return { tasks, gaps: gapsOf(material, tasks.length) };
  },
};
