import type { Prompt } from "./model.js";

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu));

/** The offline lexical reader: it answers with the line of the docs that shares most words with the question. */
export function readLexically({ docs, question }: Prompt): string {
  const asked = wordsOf(question);
  let best = { line: "unknown", shared: 0 };
  for (const line of docs?.split("\n").slice(1, -1) ?? []) {
    const shared = [...wordsOf(line)].filter((word) => asked.has(word)).length;
    if (shared > best.shared) best = { line, shared };
  }
  return best.line;
}
