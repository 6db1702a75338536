import { commandOf } from "../../contract/lines/fields.js";
import { pagesOf } from "../../contract/lines/layout.js";
import { cite } from "../../contract/pages/citation.js";
import type { Doc } from "../../records/corpus.js";
import type { Value } from "../../records/form.js";
import type { Citation } from "../../records/task.js";
import { escapeRegExp } from "../../util/text.js";
import type { Command } from "./drafts.js";

/** The entries of the flags, the line that shows the command, and where it is listed. Failing those, all that its form cites. */
export function passagesFor(docs: readonly Doc[], { form, operation }: Command, values: readonly Value[]): Citation[] {
  const flags = form.syntax.flags.filter((flag) => values.some(({ name }) => name === flag.name));
  const [page] = pagesOf(docs, form.citations);
  const line = page && new RegExp(`^.*${escapeRegExp(commandOf(form.syntax))}.*`, "m").exec(page.text);
  const usage = page && line ? cite(page, { start: line.index, end: line.index + line[0].length }) : undefined;
  const found = [...flags.map((flag) => form.fields?.[flag.name]), usage];
  return [
    ...found.filter((each) => each !== undefined),
    ...(found.includes(undefined) ? form.citations : []),
    ...(form.syntax.words.length > 0 ? [operation.listing] : []),
  ];
}
