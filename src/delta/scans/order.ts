// What is left of the docs once their order is taken away.
import type { Doc } from "../../records/corpus.js";
import { parsePart } from "../../surfaces/docs/spec/document.js";
import { sha256 } from "../../util/hash.js";

type Portable = (text: string) => string;

export const flatten = (text: string): string => text.replace(/\s+/g, " ").trim();

/** YAML's aliases may repeat a node, or lead back to it. */
function digestOf(value: unknown, portable: Portable, known = new Map<object, string>()): string {
  if (typeof value !== "object" || value === null) return portable(JSON.stringify(value) ?? "");
  if (!known.has(value)) {
    known.set(value, "");
    const items = Object.entries(value).map(
      ([key, item]) => `${Array.isArray(value) ? "" : JSON.stringify(key)}:${digestOf(item, portable, known)}`,
    );
    known.set(value, sha256(items.sort().join("\n")));
  }
  return known.get(value) as string;
}

/** The lines of each page, sorted. A spec is taken by its source, since the order of its keys changes whole lines. */
export function unordered(docs: readonly Doc[], portable: Portable): string {
  return docs
    .flatMap(({ text, source, parts = {} }) => {
      const files = source === undefined ? [undefined] : [source, ...Object.values(parts)].map(parsePart);
      return files.every(Boolean) ? digestOf(files, portable) : portable(text).split("\n").map(flatten).filter(Boolean);
    })
    .sort()
    .join("\n");
}
