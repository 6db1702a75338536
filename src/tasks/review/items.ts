import { isCommand } from "../../contract/lines/fields.js";
import { isTool } from "../../contract/mcp/key.js";
import { keyOf } from "../../contract/validity/key.js";
import { rightAnswers } from "../../graders/specimens.js";
import { type Account, isConfirmed, type Operation, partId } from "../../records/contract.js";
import type { Form, Key } from "../../records/form.js";
import { questionsOf, type Task } from "../../records/task.js";
import { accepted, type Truth, truthSchema } from "../../records/truth.js";
import { type Bank, fill } from "../banks.js";
import { detailId, requestId } from "../ids.js";
import { describeLineKey } from "../lines/describe.js";
import { groundsOf } from "../requests/truth.js";
import { factTemplates, questionOf } from "../templates/fact.js";
import { describeCall, describeToolKey } from "../tools/describe.js";
import { seenIn } from "./account.js";
import type { KeyItem } from "./item.js";
import { showInputs, showServer, showValue, showWay } from "./notation.js";
import { requiredInputs } from "./required.js";
import { seenAs } from "./seen.js";
import { seenOf } from "./tasks.js";

/** Unsorted, since the usual one comes first. */
const eachOnce = (lines: string[]): string[] => [...new Set(lines)];

type Answer = Pick<KeyItem, "accepted" | "truth" | "request">;

function waysOf({ access }: Form, { ways }: Key): string[] {
  if (!access) return ["any, since the docs do not say"];
  const named = access.ways.flatMap((id) => ways.filter((way) => way.id === id).map(showWay));
  return access.optional || named.length === 0 ? [...named, "none"] : named;
}

function requestAnswer(key: Key): Answer {
  const { forms, values, definitions } = key;
  const required = forms.map((form) => requiredInputs(form, definitions));
  if (forms.some(isTool))
    return { accepted: describeToolKey(key), request: { required: required[0] ?? [], values, isCall: true } };
  if (forms.some(isCommand)) return { accepted: describeLineKey(key) };
  const lists = required.map(showInputs);
  const servers = eachOnce(forms.flatMap((form) => (form.servers ?? key.servers).map(showServer)));
  const isRest = forms.some(({ path }) => path.startsWith("/"));
  const rows: KeyItem["accepted"] = [
    ["Routes", eachOnce(forms.map(({ method, path }) => `${method} ${path}`))],
    ["Servers", !isRest ? [] : servers.length > 0 ? servers : ["any"]],
    ["Ways to authenticate", isRest ? eachOnce(forms.flatMap((form) => waysOf(form, key))) : []],
    [
      "Required inputs",
      eachOnce(lists).length === 1
        ? lists.slice(0, 1)
        : eachOnce(forms.map(({ method, path }, at) => `${lists[at]} (${method} ${path})`)),
    ],
    ["Values to send", values.map(showValue)],
  ];
  return { accepted: rows.filter(([, lines]) => lines.length > 0), request: { required: required[0] ?? [], values } };
}

function answerOf(truth: Truth): Answer {
  if (truth.grader === "command") return requestAnswer(truth.expected.key);
  if (truth.grader === "call") {
    const calls = accepted(truth.expected);
    return calls[0]?.key ? requestAnswer(calls[0].key) : { accepted: calls.flatMap(describeCall) };
  }
  const isRequest = truth.grader === "request" || truth.grader === "graphql";
  const key = isRequest ? accepted<{ key?: Key }>(truth.expected)[0]?.key : undefined;
  if (key) return requestAnswer(key);
  const isValue = !isRequest && truth.grader !== "support";
  const options: KeyItem["accepted"] =
    truth.grader === "choice" ? [["Options offered", [truth.options.join(", ")]]] : [];
  return {
    accepted: [["Answers", rightAnswers(truth)], ...options],
    ...(isValue && { truth: truthSchema.parse(truth) }),
  };
}

function taskItem(account: Account, task: Task): KeyItem {
  const questions = questionsOf(task);
  const numbered = (texts: string[]): string[] => texts.map((text, at) => `(${at + 1}) ${text}`);
  return {
    key: task.id,
    kind: task.kind,
    confirmed: task.confirmed ?? task.source === "researcher",
    gaveNoTask: false,
    question: task.pair ? numbered(questions.map(({ question }) => question)).join("\n") : task.question,
    ...answerOf(task),
    ...(task.pair && { accepted: [["Answers", numbered(questions.map((each) => rightAnswers(each).join(" or ")))]] }),
    // Only an operation's first goal can be corrected.
    ...(task.grader === "call" && seenIn(account, task.id) === undefined && { request: undefined }),
    citations: questions.flatMap(({ citation, alsoCited = [] }) => [citation, ...alsoCited]),
    parts: task.parts ?? [],
    seen: seenOf(account, task),
  };
}

function accessItems({ api, servers, ways }: Account): KeyItem[] {
  return [
    ...servers.map((server) => ({
      part: server,
      key: partId.server(server),
      kind: "server" as const,
      question: `May requests to the ${api} API go to this server?`,
      accepted: [["Server", [showServer(server)]]] as KeyItem["accepted"],
      seen: seenAs.server(server),
    })),
    ...ways.map((way) => ({
      part: way,
      key: partId.way(way),
      kind: "way" as const,
      question: `May a request to the ${api} API authenticate in this way?`,
      accepted: [["Credentials", [showWay(way)]]] as KeyItem["accepted"],
      seen: seenAs.way(way),
    })),
  ].map(({ part, ...item }) => ({
    ...item,
    confirmed: isConfirmed(part),
    gaveNoTask: false,
    citations: part.citations,
    parts: [item.key],
  }));
}

type Unasked = Omit<KeyItem, "confirmed" | "gaveNoTask" | "seen">;

function unaskedOf(account: Account, operation: Operation): Unasked[] {
  const { forms, goal, details = [], doubt, deprecated } = operation;
  if (!forms[0] || doubt || deprecated) return [];
  const parts = [partId.operation(operation)];
  const { servers, ways } = groundsOf(account, operation);
  const request: Unasked = {
    key: requestId(operation),
    kind: "request",
    question: goal?.text ?? `${operation.summaries[0] ?? operation.id} (no goal was written)`,
    ...requestAnswer(keyOf(account, operation, goal?.values ?? [])),
    citations: [
      ...forms.flatMap(({ citations }) => citations),
      ...[...ways, ...servers].flatMap(({ citations }) => citations.slice(0, 1)),
    ],
    parts: [...parts, ...servers.map(partId.server), ...ways.map(partId.way)],
  };
  const unconfirmed = details.filter((detail) => !isConfirmed(detail));
  return [
    ...(!isConfirmed(forms[0]) || goal?.confirmed === false ? [request] : []),
    ...unconfirmed.map((detail): Unasked => {
      const question = fill(detail.question, { api: account.api });
      return {
        key: detailId(operation, detail),
        kind: "detail",
        question,
        ...answerOf(detail),
        citations: detail.citations,
        parts,
      };
    }),
  ];
}

function unaskedFacts({ api, facts }: Account, banks: Bank[]): Unasked[] {
  return factTemplates(banks).flatMap((template) => {
    const fact = facts.find((each) => each.template === template.id && !isConfirmed(each));
    const { data: truth } = truthSchema.safeParse({ ...template, expected: fact?.values });
    if (!fact || !truth) return [];
    const question = questionOf(api, template, truth);
    return {
      key: template.id,
      kind: "fact",
      question,
      ...answerOf(truth),
      citations: fact.citations,
      parts: [partId.fact(fact)],
    };
  });
}

/** Servers and ways, on which many tasks rest; then the tasks; then the parts that an author left unconfirmed. */
export function itemsOf(account: Account, tasks: Task[], banks: Bank[]): KeyItem[] {
  const asked = new Set(tasks.map(({ id }) => id));
  const unasked =
    account.author === null
      ? []
      : [...unaskedFacts(account, banks), ...account.operations.flatMap((each) => unaskedOf(account, each))];
  return [
    ...accessItems(account),
    ...tasks.map((task) => taskItem(account, task)),
    ...unasked
      .filter(({ key }) => !asked.has(key))
      .map((item) => ({ ...item, confirmed: false, gaveNoTask: true, seen: seenIn(account, item.key) as string })),
  ];
}
