import { commandOf, shownAs } from "../../contract/lines/fields.js";
import { cite } from "../../contract/pages/citation.js";
import type { Doc } from "../../records/corpus.js";
import type { Citation } from "../../records/task.js";
import { escapeRegExp } from "../../util/text.js";
import type { Command } from "./drafts.js";

/** From a line that opens with a flag, over those that are indented further or start with no flag, to a blank one. */
const ENTRY = /^[ \t]*(?<entry>-\S.*(?:\n(?![ \t]{0,8}-\S)[ \t]+\S.*)*)/gm;

const pagesOf = (docs: readonly Doc[], { form }: Command): Doc[] =>
  [...new Set(form.citations.map(({ url }) => url))].flatMap((url) => docs.find((doc) => doc.url === url) ?? []);

/** A flag's entry in the command's help. */
export function entryOf(docs: readonly Doc[], command: Command, name: string): Citation | undefined {
  const flag = command.form.syntax.flags.find((each) => each.name === name);
  const spelling = flag && new RegExp(String.raw`(?<![\w-])${escapeRegExp(shownAs(flag))}(?![\w-])`);
  for (const doc of spelling ? pagesOf(docs, command) : []) {
    for (const { 0: all, 1: entry = "", index } of doc.text.matchAll(ENTRY)) {
      const [head = ""] = entry.replace("[no-]", "").split(/\n|\s{2,}(?!-)/, 1);
      if (spelling?.test(head)) return cite(doc, { start: index + all.length - entry.length, end: index + all.length });
    }
  }
  return undefined;
}

/** The entries of the flags, the line that shows the command and where it is listed. Failing those, all that its form cites. */
export function passagesFor(docs: readonly Doc[], command: Command, names: readonly string[]): Citation[] {
  const { form, operation } = command;
  const flags = names.filter((name) => form.syntax.flags.some((flag) => flag.name === name));
  const [page] = pagesOf(docs, command);
  const line = page && new RegExp(`^.*${escapeRegExp(commandOf(form.syntax))}.*`, "m").exec(page.text);
  const usage = page && line ? cite(page, { start: line.index, end: line.index + line[0].length }) : undefined;
  const found = [...flags.map((name) => entryOf(docs, command, name)), usage];
  return [
    ...found.filter((each) => each !== undefined),
    ...(found.includes(undefined) ? form.citations : []),
    ...(form.syntax.words.length > 0 ? [operation.listing] : []),
  ];
}
