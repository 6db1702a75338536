import type { Doc } from "../../records/corpus.js";
import { type Citation, questionsOf, type Task } from "../../records/task.js";
import type { Passage } from "../../records/trace.js";
import { type Random, shuffleInPlace } from "../../stats/random.js";
import { groupBy, sumBy } from "../../util/collections.js";
import { joinSpans } from "../../util/span.js";
import { type Arm, type Material, withText } from "./material.js";

/** A passage grows to whole lines, but by no more than this at each end: a spec can be one long line. */
const MOST_GROWTH = 300;
/** A passage this long is deleted wherever it is repeated, as on a mirror of its page. */
const DISTINCTIVE_LENGTH = 20;

const lengthOf = (passages: readonly Passage[]): number => sumBy(passages, ({ start, end }) => end - start);

function wholeLines(text: string, { start, end }: Citation): [start: number, end: number] {
  const lineStart = start === 0 ? 0 : text.lastIndexOf("\n", start - 1) + 1;
  const lineBreak = text.indexOf("\n", end - 1);
  const lineEnd = lineBreak < 0 ? text.length : lineBreak + 1;
  return [start - lineStart > MOST_GROWTH ? start : lineStart, lineEnd - end > MOST_GROWTH ? end : lineEnd];
}

const merged = (passages: Passage[]): Passage[] => joinSpans(passages, ({ page }) => page);

function* copiesOf(quote: string, pages: ReadonlyMap<string, string>): Generator<Passage> {
  if (quote.length < DISTINCTIVE_LENGTH) return;
  for (const [page, text] of pages) {
    for (let start = text.indexOf(quote); start >= 0; start = text.indexOf(quote, start + quote.length)) {
      yield { page, start, end: start + quote.length };
    }
  }
}

function citedPassages(pages: ReadonlyMap<string, string>, tasks: readonly Task[]): Passage[] {
  const citations = tasks.flatMap(questionsOf).flatMap(({ citation, alsoCited = [] }) => [citation, ...alsoCited]);
  return merged(
    citations.flatMap((citation) => {
      const text = pages.get(citation.page);
      if (text === undefined) return [];
      const [start, end] = wholeLines(text, citation);
      return [{ page: citation.page, start, end }, ...copiesOf(text.slice(start, end).trim(), pages)];
    }),
  );
}

/** The lines, or parts of lines, that hold uncited text. */
function* uncitedLines(page: string, text: string, cited: readonly Passage[]): Generator<Passage> {
  let from = 0;
  for (const { start, end } of [...cited, { start: text.length, end: text.length }]) {
    for (const { 0: line, index } of text.slice(from, start).matchAll(/[^\n]+\n?/g)) {
      if (line.trim() !== "") yield { page, start: from + index, end: from + index + line.length };
    }
    from = end;
  }
}

/** Takes `length` characters from the end of the list, and leaves the rest in it. */
function take(lines: Passage[], length: number): Passage[] {
  const taken: Passage[] = [];
  for (let left = length; left > 0 && lines.length > 0; ) {
    const line = lines.pop() as Passage;
    const end = Math.min(line.end, line.start + left);
    if (end < line.end) lines.push({ ...line, start: end });
    taken.push({ ...line, end });
    left -= end - line.start;
  }
  return taken;
}

/** As much uncited text as is cited: from the same pages where they have enough, else from the others. */
function controlPassages(pages: ReadonlyMap<string, string>, cited: Passage[], random: Random): Passage[] {
  const citedOn = groupBy(cited, ({ page }) => page);
  const byPage = [...pages].map(([page, text]) => {
    const own = citedOn.get(page) ?? [];
    const lines = shuffleInPlace(random, [...uncitedLines(page, text, own)]);
    return { taken: take(lines, lengthOf(own)), lines };
  });
  const taken = byPage.flatMap((page) => page.taken);
  const spare = shuffleInPlace(
    random,
    byPage.flatMap(({ lines }) => lines),
  );
  return merged([...taken, ...take(spare, lengthOf(cited) - lengthOf(taken))]);
}

function without(docs: readonly Doc[], passages: Passage[]): Doc[] {
  const byPage = groupBy(passages, ({ page }) => page);
  return docs.map((doc) => {
    const cuts = byPage.get(doc.hash) ?? [];
    const kept = [0, ...cuts.map(({ end }) => end)].map((from, at) => doc.text.slice(from, cuts[at]?.start));
    return withText(doc, kept.join("").toWellFormed());
  });
}

/**
 * The treated docs lose every passage that the tasks cite, and the control docs as much other text. Where the docs
 * have too little other text, the tasks are split into groups, each with docs of its own.
 */
export function removePassages(docs: readonly Doc[], tasks: Task[], random: Random): Record<Arm, Material>[] {
  const pages = new Map(docs.map(({ hash, text }) => [hash, text]));
  const cited = citedPassages(pages, tasks);
  const other = controlPassages(pages, cited, random);
  if (lengthOf(other) < lengthOf(cited) && tasks.length > 1) {
    const half = tasks.length >> 1;
    return [tasks.slice(0, half), tasks.slice(half)].flatMap((group) => removePassages(docs, group, random));
  }
  const arm = (passages: Passage[]): Material => ({
    docs: without(docs, passages),
    tasks,
    changed: lengthOf(passages),
  });
  return [{ control: arm(other), treated: arm(cited) }];
}
