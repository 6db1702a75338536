import { accountOfProgram } from "../contract/cli/operations.js";
import { readProgram } from "../contract/cli/program.js";
import { readTools } from "../contract/mcp/read.js";
import { readLexically } from "../models/baseline/baseline.js";
import { UNKNOWN_USAGE } from "../models/model.js";
import { makeCall, makeCell } from "../quiz/cell.js";
import { type Budgets, Library } from "../quiz/library.js";
import { askedOf } from "../quiz/occasion.js";
import type { Cell, Condition } from "../records/cell.js";
import type { Doc } from "../records/corpus.js";
import { questionsOf, type Task } from "../records/task.js";
import { resultsFromCells } from "../score/results.js";
import { scoreApi } from "../score/score.js";
import { addressOf } from "../surfaces/cli/address.js";
import { toolPage, toolUrl } from "../surfaces/mcp/pages.js";
import type { Bank } from "../tasks/banks.js";
import { buildTaskSet } from "../tasks/build.js";
import { hashOf, sha256 } from "../util/hash.js";
import { hashOfTasks } from "./history.js";
import { PROBE_API, PROBE_HELP, PROBE_REPLIES, PROBE_RESPONSES, PROBE_TOOLS } from "./probe-case.js";
import { codeDigest } from "./probe-code.js";

export interface Probe {
  /** Equal wherever the fixed case gives equal results, and the code of keys and graders is the same. */
  digest: string;
  /** A digest for each stage, to show where two instruments part. */
  stages: Record<"extraction" | "tasks" | "prompts" | "grading" | "scoring" | "code", string>;
  tasks: number;
  answers: number;
}

/** One shows the whole corpus, and the other retrieves from it. */
const BUDGETS: Budgets[] = [
  { docsBudget: 100_000, passageBudget: 100_000 },
  { docsBudget: 900, passageBudget: 900 },
];
const DOCS_PARTS = { discovery: 55, completeness: 80 };

async function extract(): Promise<Doc[]> {
  const { readResponse } = await import("../surfaces/docs/page/read.js");
  return PROBE_RESPONSES.flatMap(({ url, type, body }) => {
    const read = readResponse({ bytes: Buffer.from(body), type, url });
    if (!read) return [];
    const { kind, title, text, spec } = read;
    return [
      { url, title, kind, role: "reference", hash: sha256(text), body: sha256(body), text, source: spec?.source },
    ];
  });
}

/** Every scripted reply to every task, and the baseline's. Closed-book, the scripted model knows the first task. */
function answer(tasks: Task[], library: Library): Cell[] {
  return tasks.flatMap((task, at) => {
    const cell = (name: string, condition: Condition, replicate: number, word?: (right: string) => string): Cell => {
      const calls = questionsOf(task).map((question) => {
        const asking = library.asking(question, condition, BUDGETS[replicate % BUDGETS.length] as Budgets);
        const reply = word ? word(question.reference) : readLexically(asking.prompt.docs, askedOf(question));
        const received = { reply, stop: "stop", servedModel: null, usage: UNKNOWN_USAGE, attempts: 1 };
        return makeCall(asking, received, { parameters: undefined });
      });
      const slot = { scan: "probe", api: PROBE_API, task, model: { name }, condition, replicate, round: 1 };
      return makeCell(slot, { calls });
    };
    return [
      cell("scripted", "closed", 1, (right) => `ANSWER: ${at === 0 ? right : "unknown"}`),
      ...PROBE_REPLIES.map((word, index) => cell("scripted", "open", index + 1, word)),
      ...BUDGETS.map((_, index) => cell("lexical", "open", index + 1)),
    ];
  });
}

/** The server's tasks come from the shipped banks, so that a workspace's bank for tools leaves the digest of docs alone. */
async function toolCase(): Promise<{ docs: Doc[]; tasks: Task[]; cells: Cell[] }> {
  const docs = PROBE_TOOLS.map((tool): Doc => {
    const [{ text }, source] = [toolPage(tool), JSON.stringify(tool)];
    const page = { url: toolUrl(tool.name), title: tool.name, hash: sha256(text), body: sha256(source) };
    return { ...page, kind: "mcp", role: "reference", text, source };
  });
  const { tasks } = await buildTaskSet(PROBE_API, docs, {
    surface: "mcp",
    account: readTools(PROBE_API, docs).account,
  });
  return { docs, tasks, cells: answer(tasks, new Library(docs)) };
}

/** Wording is left out, and numbers are rounded, since neither makes two instruments differ. */
function score(cells: Cell[]): unknown[] {
  const results = { ...resultsFromCells(PROBE_API, "probe", cells), ...DOCS_PARTS };
  const scored = scoreApi(results, { model: "scripted", tiers: new Map([["scripted", "small"]]) });
  const { status, grade, floor, fame, eligible, raw, comprehension, lift, invalidRuns } = scored;
  const numbers = [fame, eligible, raw, comprehension, lift, scored.score, invalidRuns];
  return [status, grade, floor, ...numbers.map((value) => value?.toPrecision(12) ?? null)];
}

/** The tasks of the fixed help, with their twins, and the answers to the originals. */
async function commandCase(): Promise<{ tasks: Task[]; cells: Cell[] }> {
  const docs = Object.entries(PROBE_HELP).map(([word, text]): Doc => {
    const [url, hash] = [addressOf(word ? [word] : []), sha256(text)];
    return { url, title: `sundial ${word}`.trim(), kind: "help", role: "reference", hash, body: hash, text };
  });
  const account = accountOfProgram(PROBE_API, readProgram({ receipts: [] }, docs));
  const { tasks, twins = [] } = await buildTaskSet(PROBE_API, docs, {
    account,
    surface: "cli",
  });
  return { tasks: [...tasks, ...twins], cells: answer(tasks, new Library(docs)) };
}

/** Runs the fixed case through extraction, tasks, prompts, grading and scoring. It opens no connection. */
export async function probeInstrument(banks?: Bank[]): Promise<Probe> {
  const [pages, tools, commands] = [await extract(), await toolCase(), await commandCase()];
  const { tasks: ofPages } = await buildTaskSet(PROBE_API, pages, banks && { banks });
  const scored = answer(ofPages, new Library(pages));
  const [docs, tasks, cells] = [
    [...pages, ...tools.docs],
    [...ofPages, ...tools.tasks, ...commands.tasks],
    [...scored, ...tools.cells, ...commands.cells],
  ];
  const calls = cells.flatMap(({ trace }) => trace?.calls ?? []);
  const stages = {
    extraction: hashOf(docs.map(({ kind, hash }) => [kind, hash])),
    tasks: hashOfTasks(tasks),
    prompts: hashOf(calls.map(({ system, question, docs: shown }) => [system, question, shown])),
    grading: hashOf(cells.map(({ outcome }) => outcome)),
    scoring: hashOf([scored, tools.cells, commands.cells].map(score)),
    code: codeDigest(),
  };
  return { digest: hashOf(stages), stages, tasks: tasks.length, answers: cells.length };
}
