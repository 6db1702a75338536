import { readPage } from "../../records/corpus-store.js";
import type { Workspace } from "../../records/workspace.js";
import { remembered } from "../../util/collections.js";

export type PageReader = (hash: string) => string;

/** Reads stored pages, each once. */
export function pageReader(workspace: Workspace): PageReader {
  const pages = new Map<string, string>();
  return (hash) => remembered(pages, hash, () => readPage(workspace, hash));
}
