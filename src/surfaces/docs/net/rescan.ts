import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Corpus, Receipt } from "../../../records/corpus.js";
import { bodyPath, readBody } from "../../../records/corpus-store.js";
import type { Workspace } from "../../../records/workspace.js";
import { sha256 } from "../../../util/hash.js";

const KEPT_HEADERS = ["etag", "last-modified", "content-type", "link", "x-llms-txt", "vary"];

/** What a receipt must keep for a later 304 to stand in for this response. Nothing where it has no validator. */
export function keptHeaders(headers: Record<string, string>, accept: string): Record<string, string> | undefined {
  if (!headers.etag && !headers["last-modified"]) return undefined;
  return { accept, ...Object.fromEntries(Object.entries(headers).filter(([name]) => KEPT_HEADERS.includes(name))) };
}

export interface Earlier {
  conditions: Record<string, string>;
  headers: Record<string, string>;
  bytes: Buffer;
}

/** The responses of an API's earlier fetches, which a server may declare unchanged. */
export class Rescan {
  readonly #workspace: Workspace;
  readonly #receipts = new Map<string, Receipt>();

  constructor(workspace: Workspace, corpora: Corpus[]) {
    this.#workspace = workspace;
    for (const receipt of corpora.flatMap(({ receipts }) => receipts)) {
      if (receipt.headers)
        this.#receipts.set(`${receipt.redirects.at(-1) ?? receipt.url} ${receipt.headers.accept}`, receipt);
    }
  }

  find(url: string, accept: string, maxBytes: number): Earlier | undefined {
    const { body, headers } = this.#receipts.get(`${url} ${accept}`) ?? {};
    if (!body || !headers || !existsSync(join(this.#workspace.root, bodyPath(body)))) return undefined;
    const bytes = readBody(this.#workspace, body);
    if (bytes.length === 0 || bytes.length > maxBytes || sha256(bytes) !== body) return undefined;
    const conditions: Record<string, string> = {};
    if (headers.etag) conditions["if-none-match"] = headers.etag;
    if (headers["last-modified"]) conditions["if-modified-since"] = headers["last-modified"];
    return { conditions, headers, bytes };
  }
}
