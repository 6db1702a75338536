import { makeStamp } from "../../src/records/scan.js";
import { sha256 } from "../../src/util/hash.js";

export function doc(text, url = "https://docs.acme.example/") {
  return { url, title: "Acme", kind: "markdown", role: "reference", hash: sha256(text), body: sha256(text), text };
}

export function cite(page, quote) {
  const start = page.text.indexOf(quote);
  return { url: page.url, page: page.hash, start, end: start + quote.length, quote };
}

/** Docs that give `size` limits, with a task for each. The limit numbered N is 1000 + N. */
export function limitsQuiz(size, fields = {}) {
  const lines = Array.from({ length: size }, (_, at) => `The limit ${at} is ${1000 + at}.`);
  const page = doc(`# Acme\n\n${lines.join("\n")}\n`);
  const tasks = lines.map((line, at) => ({
    id: `limit-${at}`,
    kind: "fact",
    template: "limit",
    source: "researcher",
    question: `What is the limit ${at} of the Acme API?`,
    reference: String(1000 + at),
    citation: cite(page, line),
    grader: "number",
    expected: 1000 + at,
  }));
  const scan = { format: 1, id: "acme", kind: "scan", createdAt: "2026-01-01T00:00:00Z", api: "Acme" };
  return { scan: { ...scan, stamp: makeStamp("test") }, docs: [page], tasks, replicates: 3, ...fields };
}

/** A model that knows nothing, and reads `limitsQuiz` without a slip. */
export const readLimits = ({ docs, question }) =>
  docs === null ? "unknown" : String(1000 + Number(/limit (\d+)/.exec(question)[1]));
