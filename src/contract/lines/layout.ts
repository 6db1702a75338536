// The parts of a page of help that needs and citations look at.
import type { Doc } from "../../records/corpus.js";
import type { Flag } from "../../records/form.js";
import type { Citation } from "../../records/task.js";
import { escapeRegExp } from "../../util/text.js";
import { cite } from "../pages/citation.js";
import { shownAs } from "./fields.js";

/** From a line that opens with a flag, over the indented lines below it, up to the next flag or a blank line. */
const ENTRY = /^[ \t]*-\S.*(?:\n(?![ \t]{0,8}-\S)[ \t]+\S.*)*/gm;
/** The paragraph that opens with "Usage". */
const USAGE = /^[ \t]*(?:usage|synopsis)\b.*(?:\n[ \t]*\S.*)*/gim;

export const spelled = (flag: Flag): RegExp =>
  new RegExp(String.raw`(?<![\w-])${escapeRegExp(shownAs(flag))}(?![\w-])`);

/** The lines that are neither a flag's entry nor a pattern of usage. */
export function otherLines(doc: Doc): Citation[] {
  const blank = (text: string): string => text.replace(/[^\n]/g, " ");
  // Some layouts go on from the usage into a description, with no blank line between.
  const patterns = (usage: string): string => usage.replace(/^(?:[ \t]*(?:usage|synopsis)\b|[ \t]|.*[[<]).*/gim, blank);
  const rest = doc.text.replace(USAGE, patterns).replace(ENTRY, blank);
  return [...rest.matchAll(/\S(?:.*\S)?/g)].map(({ 0: line, index }) =>
    cite(doc, { start: index, end: index + line.length }),
  );
}

/** The pages that some citations point to, in their order. */
export const pagesOf = (docs: readonly Doc[], citations: readonly Citation[]): Doc[] =>
  [...new Set(citations.map(({ url }) => url))].flatMap((url) => docs.find((doc) => doc.url === url) ?? []);
