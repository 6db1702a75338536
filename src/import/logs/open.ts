import { peek } from "../../tables/bytes.js";
import { type Content, openContent } from "../../tables/table.js";
import { zipMembers } from "../../tables/zip.js";
import { InputError } from "../../util/errors.js";
import { type Log, listAt } from "./entry.js";
import { inspectLog, isInspect } from "./inspect.js";
import { inspectArchive, isInspectArchive } from "./inspect-archive.js";
import { isPromptfoo, promptfooLog } from "./promptfoo.js";

/** A file of results: another tool's log, recognised by its content, or else a table. */
export async function openResults(
  path: string,
  warn: (message: string) => void,
): Promise<Content | { kind: "log"; log: Log }> {
  const content = await openContent(path);
  if (content.kind === "delimited") {
    if (!/^[^\n]*,Status,Score,Named Scores,/.test(content.text.head)) return content;
    throw new InputError(
      `${path} is promptfoo's CSV export, which does not say which answers were cut short. Export the run as JSON or JSONL.`,
    );
  }
  if (content.kind === "zip") {
    const members = zipMembers(path, content.bytes);
    if (!isInspectArchive(members)) return content;
    const { header, samples } = inspectArchive(path, members);
    return { kind: "log", log: inspectLog(path, header, samples, warn) };
  }
  const { head, all } = await peek(content.items, 1, (batches) => batches.flat());
  const first = head[0]?.value;
  if (isPromptfoo(first)) return { kind: "log", log: promptfooLog(path, all) };
  if (isInspect(first)) return { kind: "log", log: inspectLog(path, first, listAt(first, "samples"), warn) };
  return { kind: "json", items: all };
}
