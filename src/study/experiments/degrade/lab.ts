// Each variant is scanned in a workspace of its own. In the API's, its fetch would become the latest, and its
// author's readings and permits would reach the next published score.
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { readings } from "../../../records/contract-store.js";
import type { Corpus, Page } from "../../../records/corpus.js";
import { storeBody, storePage, writeCorpus } from "../../../records/corpus-store.js";
import { slug } from "../../../records/ids.js";
import { SETTINGS_FILE, type Workspace } from "../../../records/workspace.js";
import { listFolder } from "../../../util/files.js";
import { hashOf } from "../../../util/hash.js";
import type { Site } from "./editing/edit.js";

const VARIANT_FOLDER = /^[\w-]+\.[0-9a-f]{8}$/;

/** The folder of one scan's variants. It holds what they share: the author's readings, and the exchanges' routes. */
export const labOf = (workspace: Workspace, scan: string): Workspace => ({
  ...workspace,
  root: join(workspace.root, "experiments", "degrade", slug(scan)),
});

export const variantsIn = (lab: Workspace): Workspace[] =>
  listFolder(lab.root)
    .filter((name) => VARIANT_FOLDER.test(name))
    .map((name) => ({ ...lab, root: join(lab.root, name) }));

export function openVariant(home: Workspace, lab: Workspace, edit: string, setup: string): Workspace {
  const root = join(lab.root, `${edit}.${setup}`);
  mkdirSync(root, { recursive: true });
  copyFileSync(join(home.root, SETTINGS_FILE), join(root, SETTINGS_FILE));
  return { ...home, root };
}

/** Gives `to` the author's replies that it lacks. */
export async function copyReadings(from: Workspace, to: Workspace, api: string): Promise<void> {
  const held = new Set(readings.read(to, api).map(hashOf));
  const lacking = readings.read(from, api).filter((each) => !held.has(hashOf(each)));
  if (lacking.length > 0) await readings.add(to, api, lacking);
}

/** Stores edited docs as a fetch would have. Discovery stays as it was found. */
export function storeSite(workspace: Workspace, { corpus, docs }: Site): Corpus {
  const bodyOf = (text: string): string => storeBody(workspace, Buffer.from(text));
  const pages = docs.map(({ url, title, kind, role, text, source = text, parts }): Page => {
    const files = parts && Object.entries(parts).map(([address, part]) => ({ url: address, body: bodyOf(part) }));
    return { url, title, kind, role, hash: storePage(workspace, text), body: bodyOf(source), ...(files && { files }) };
  });
  // The bytes that were received are not among the variant's.
  const receipts = corpus.receipts.map((each) => ({ ...each, body: null }));
  const stored = { ...corpus, id: `${corpus.id}-${hashOf(pages).slice(0, 8)}`, pages, receipts };
  writeCorpus(workspace, stored);
  return stored;
}
