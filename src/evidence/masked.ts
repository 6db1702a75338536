import type { Corpus, Page } from "../records/corpus.js";
import { readDocs } from "../records/corpus-store.js";
import type { TaskSet } from "../records/task.js";
import type { Workspace } from "../records/workspace.js";
import { maskDocs } from "../tasks/masks/apply.js";

/** The pages that a set's twins are asked on, by their hashes, each with the fetched page that it was made from. */
export function maskedPages(
  workspace: Workspace,
  corpus: Corpus,
  taskSet: TaskSet | undefined,
): Map<string, { text: string; from: Page }> {
  if (!taskSet?.twins?.length) return new Map();
  const masked = maskDocs(readDocs(workspace, corpus), taskSet.masks ?? []);
  return new Map(masked.map(({ hash, text }, at) => [hash, { text, from: corpus.pages[at] as Page }]));
}
