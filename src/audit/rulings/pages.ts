import { readPage } from "../../records/corpus-store.js";
import type { Workspace } from "../../records/workspace.js";

export type PageReader = (hash: string) => string;

/** Reads stored pages, each once. */
export function pageReader(workspace: Workspace): PageReader {
  const pages = new Map<string, string>();
  return (hash) => {
    const text = pages.get(hash) ?? readPage(workspace, hash);
    pages.set(hash, text);
    return text;
  };
}
