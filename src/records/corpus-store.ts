import { existsSync } from "node:fs";
import { join } from "node:path";
import { decode } from "../util/decode.js";
import { listFolder, readBytes, writeFileAtomic } from "../util/files.js";
import { compareText, sha256 } from "../util/hash.js";
import { type Corpus, corpusSchema, type Doc, type Page } from "./corpus.js";
import { slug } from "./ids.js";
import { readRecord, writeRecord } from "./record-file.js";
import { type Surface, surfaceOf } from "./surface.js";
import type { Workspace } from "./workspace.js";

/** Where a page's text lies, relative to the workspace. */
export const pagePath = (hash: string): string => `corpus/pages/${hash}.md`;
export const bodyPath = (hash: string): string => `corpus/bodies/${hash}`;

function storeOnce(workspace: Workspace, data: string | Uint8Array, pathOf: (hash: string) => string): string {
  const hash = sha256(data);
  const path = join(workspace.root, pathOf(hash));
  if (!existsSync(path)) writeFileAtomic(path, data);
  return hash;
}

export function storePage(workspace: Workspace, text: string): string {
  return storeOnce(workspace, text, pagePath);
}

export function storeBody(workspace: Workspace, bytes: Uint8Array): string {
  return storeOnce(workspace, bytes, bodyPath);
}

export function readPage(workspace: Workspace, hash: string): string {
  return readBytes(join(workspace.root, pagePath(hash))).toString("utf8");
}

export function readBody(workspace: Workspace, hash: string): Buffer {
  return readBytes(join(workspace.root, bodyPath(hash)));
}

/** A spec's files as text. Nothing where one is lost: pages can be shown without them, and a contract says what it lacks. */
function sourceOf(workspace: Workspace, { receipts }: Corpus, page: Page): Pick<Doc, "source" | "parts"> {
  const { body, files = [] } = page;
  if (![page, ...files].every((file) => existsSync(join(workspace.root, bodyPath(file.body))))) return {};
  const textOf = (hash: string): string =>
    decode(readBody(workspace, hash), receipts.find((receipt) => receipt.body === hash)?.type ?? null);
  const parts = Object.fromEntries(files.map((file) => [file.url, textOf(file.body)]));
  return { source: textOf(body), ...(files.length > 0 && { parts }) };
}

export function readDocs(workspace: Workspace, corpus: Corpus): Doc[] {
  return corpus.pages.map((page) => ({
    ...page,
    text: readPage(workspace, page.hash),
    ...((page.kind === "openapi" || page.kind === "mcp") && sourceOf(workspace, corpus, page)),
  }));
}

function apiFolder(workspace: Workspace, api: string): string {
  return join(workspace.root, "corpus", "apis", slug(api));
}

export function writeCorpus(workspace: Workspace, corpus: Corpus): void {
  writeRecord(join(apiFolder(workspace, corpus.api), `${slug(corpus.id)}.json`), corpusSchema, corpus);
}

export function readCorpus(workspace: Workspace, api: string, id: string): Corpus {
  return readRecord(join(apiFolder(workspace, api), `${slug(id)}.json`), corpusSchema);
}

/** Every fetch of an API on one surface, oldest first. */
export function listCorpora(workspace: Workspace, api: string, surface: Surface = "docs"): Corpus[] {
  return corporaOnAnySurface(workspace, api).filter((corpus) => surfaceOf(corpus) === surface);
}

export function corporaOnAnySurface(workspace: Workspace, api: string): Corpus[] {
  const folder = apiFolder(workspace, api);
  return listFolder(folder)
    .filter((name) => name.endsWith(".json"))
    .map((name) => readRecord(join(folder, name), corpusSchema))
    .sort((a, b) => Date.parse(a.fetchedAt) - Date.parse(b.fetchedAt) || compareText(a.id, b.id));
}
