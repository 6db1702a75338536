import { z } from "zod";
import { keyOf, type Operation } from "../../contract/rules/operations/operation.js";
import { ACTIONS } from "../../contract/words.js";
import { rightAnswers } from "../../graders/specimens.js";
import type { Task } from "../../records/task.js";
import { count } from "../../util/text.js";
import { inTurns } from "../../util/ticket.js";
import { fill, templatesOf } from "../banks.js";
import { taskFault } from "../check.js";
import type { Findings, Gap, Material } from "../findings.js";
import type { Candidate } from "./candidates.js";
import { type Credentials, credentialsOf } from "./credentials.js";
import { furtherCitations, truthOf } from "./truth.js";

export const REQUESTS_PER_API = 5;
const MOST_CONFLICTS_LISTED = 10;

const templateSchema = z.strictObject({
  id: z.string(),
  /** What a REST operation does, or the type of a GraphQL one. */
  asks: z.enum([...ACTIONS, "query", "mutation"]),
  question: z.string().includes("{goal}"),
});
type Template = z.output<typeof templateSchema>;

function taskOf(
  api: string,
  template: Template,
  candidate: Candidate,
  credentials: Credentials,
  all: Operation[],
): Task {
  const { operation, goal, versions } = candidate;
  const truth = truthOf(operation, versions, credentials, all);
  const alsoCited = furtherCitations(operation, versions, credentials);
  return {
    id: `request:${keyOf(operation).replace(" ", ":")}`,
    kind: "request",
    template: template.id,
    source: operation.source === "prose" ? "prose" : "spec",
    question: fill(template.question, { api, goal: goal.text }),
    ...truth,
    reference: rightAnswers(truth)[0] ?? "",
    citation: operation.citation,
    ...(alsoCited.length > 0 && { alsoCited }),
  };
}

function gapsOf(operations: Operation[], found: number): Gap[] {
  const conflicts = operations.flatMap(({ doubt }) => (doubt?.cause === "conflict" ? [doubt] : []));
  const listed = [...new Set(conflicts)]
    .slice(0, MOST_CONFLICTS_LISTED)
    .map((doubt) => ({ template: "request", ...doubt }));
  if (found >= REQUESTS_PER_API) return listed;
  const detail =
    operations.length === 0
      ? "The docs name no operation with its method and path."
      : found === operations.length
        ? `The docs name only ${count(found, "operation")}.`
        : `Of ${count(operations.length, "operation")}, ${found} can be asked for. The others have no goal of their own, are deprecated, or are described in doubtful ways.`;
  return [{ template: "request", cause: "silent", detail, citations: [] }, ...listed];
}

/** Up to five request tasks. The templates take turns, so that the five differ in kind. */
export function requestTasks(
  { api, docs, banks }: Material,
  facts: Task[],
  operations: Operation[],
  candidates: Candidate[],
): Findings {
  const templates = templatesOf(banks, "request", templateSchema);
  if (templates.length === 0) return { tasks: [], gaps: [] };
  const credentials = credentialsOf(docs, facts);
  const asked = candidates.flatMap((candidate) => {
    const { operation, goal, flaws } = candidate;
    const kind = templates.findIndex(
      ({ asks }) => asks === (operation.protocol === "rest" ? goal.action : operation.method),
    );
    return kind < 0 ? [] : { candidate, kind, flaws };
  });
  const tasks: Task[] = [];
  const covered = new Set<Operation>();
  for (const { candidate, kind } of inTurns(asked).slice(0, 20 * REQUESTS_PER_API)) {
    if (tasks.length === REQUESTS_PER_API) break;
    const task = taskOf(api, templates[kind] as Template, candidate, credentials, operations);
    if (covered.has(candidate.operation) || taskFault(docs, task)) continue;
    for (const version of candidate.versions) covered.add(version);
    tasks.push(task);
  }
  return { tasks, gaps: gapsOf(operations, tasks.length) };
}
