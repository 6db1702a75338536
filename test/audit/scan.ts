import { SIGNALS } from "../../src/records/corpus.js";
import { storeBody, storePage, writeCorpus } from "../../src/records/corpus-store.js";
import { makeStamp } from "../../src/records/scan.js";
import { writeTaskSet } from "../../src/records/task-store.js";
import { storeCells } from "../support/workspace.js";

const URL = "http://127.0.0.1/docs";
const stamp = makeStamp("docs");

function storeCorpus(workspace, api, pages, rest) {
  const body = storeBody(workspace, Buffer.from("# Index\n- [Pricing](/pricing)"));
  const signal = { state: "absent", url: null, evidence: "404", fix: null };
  const llmsTxt = { ...signal, state: "broken", url: `${URL}/llms.txt`, evidence: "It leads to no reference." };
  const receipt = {
    status: 200,
    redirects: [],
    type: "text/plain",
    bytes: 30,
    ms: 1,
    outcome: "page",
    detail: null,
    body,
  };
  writeCorpus(workspace, {
    format: 1,
    id: "c1",
    api,
    url: URL,
    fetchedAt: "2026-01-01T00:00:00Z",
    stamp,
    status: "ok",
    reason: null,
    pages: pages.map((hash) => ({ url: URL, title: "Limits", kind: "markdown", role: "reference", hash, body })),
    receipts: [URL, llmsTxt.url].map((url) => ({ ...receipt, url })),
    discovery: { score: 0, signals: { ...Object.fromEntries(SIGNALS.map((name) => [name, signal])), llmsTxt } },
    findings: [],
    ...rest,
  });
}

/** A scan with a task for each reply. The right answer to task N is 100 + N, and the first task's passage is not shown. */
export function storeScan(workspace, api, replies, { filler = "Filler.", ...scan } = {}) {
  const quotes = replies.map((_, at) => `Limit ${at} is ${100 + at}.`);
  const text = quotes.map((quote) => `${`${filler}\n`.repeat(40)}${quote}\n`).join("");
  const page = storePage(workspace, text);
  storeCorpus(workspace, api, [page]);
  const tasks = quotes.map((quote, at) => ({
    id: `t${at}`,
    kind: "fact",
    template: "limit",
    source: "prose",
    question: `What is limit ${at}?`,
    reference: `${100 + at}`,
    grader: "number",
    expected: 100 + at,
    citation: { url: URL, page, start: text.indexOf(quote), end: text.indexOf(quote) + quote.length, quote },
  }));
  const taskSet = "0123456789abcdef";
  writeTaskSet(workspace, {
    format: 1,
    id: taskSet,
    api,
    stamp,
    banks: [],
    tasks,
    operations: [],
    gaps: [],
    rejected: [],
  });
  const usage = { input: null, cached: null, output: null };
  const call = {
    system: "",
    docs: null,
    passages: [],
    citedShown: null,
    stop: null,
    servedModel: null,
    usage,
    attempts: 1,
  };
  const cells = tasks.flatMap(({ id, question, reference, citation: { start, end } }, at) => {
    const { answer, outcome } = replies[at];
    const shown = {
      passages: [at === 0 ? { page, start: 0, end: 20 } : { page, start: start - 20, end }],
      citedShown: at > 0,
    };
    const about = { api, task: id, kind: "fact", question, expected: reference };
    return [
      {
        ...about,
        condition: "closed",
        outcome: "fail",
        answer: "unknown",
        trace: { calls: [{ ...call, question, reply: "unknown" }] },
      },
      {
        ...about,
        outcome,
        answer,
        extracted: /\d+/.exec(answer)?.[0],
        reason: "Compared as numbers.",
        trace: { calls: [{ ...call, ...shown, question, reply: answer }] },
      },
    ];
  });
  storeCells(workspace, cells, {
    id: `${api}-1`,
    kind: "scan",
    api,
    corpus: "c1",
    taskSet,
    discovery: 0,
    stamp,
    ...scan,
  });
}

export function storeUnreachable(workspace, api) {
  const noDocs = { status: "docs-unreachable", reason: "Its llms.txt leads only to marketing." };
  storeCorpus(workspace, api, [], noDocs);
  storeCells(workspace, [], { id: `${api}-1`, kind: "scan", api, corpus: "c1", discovery: 0, noDocs });
}

export const failed = (answer) => ({ answer, outcome: "fail" });
export const passes = (from, to) =>
  Array.from({ length: to - from }, (_, at) => ({ answer: `${100 + from + at}`, outcome: "pass" }));
