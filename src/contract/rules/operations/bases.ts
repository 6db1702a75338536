import type { Doc } from "../../../records/corpus.js";
import { groupBy } from "../../../util/collections.js";
import { blocksOf } from "../../pages/blocks.js";
import { parseTarget, segmentsOf, shapeOf } from "../../paths.js";
import { readable } from "../prose/lines.js";
import type { Address } from "./operation.js";

/** What the docs say of base URLs. */
export interface Bases {
  hosts: string[];
  /** Their paths, without a final slash. */
  prefixes: string[];
}

const MOST_PREFIXES = 3;
const BASE =
  /\bbase[ _-]?(?:url|uri|path|address)|\b(?:api|url) (?:root|prefix)|\broot (?:url|endpoint)|\b(?:relative to|prefixed (?:with|by))|基础 ?(?:url|地址|路径)|ベース ?URL/i;
const ADDRESS = /(?:https?:\/\/|(?<=^|\s)\/(?=\w))[^\s"'|,;)，。]{1,200}/;

/** Addresses that follow words such as "base URL", also where they are too vague for a fact. */
export function statedBases(docs: Doc[]): string[] {
  return docs.flatMap((doc) =>
    blocksOf(doc).flatMap((block, at, blocks) => {
      const from = block.kind === "code" ? -1 : block.text.search(BASE);
      if (from < 0) return [];
      const next = block.kind === "heading" || /[:：]\W{0,3}$/.test(block.text) ? (blocks[at + 1]?.text ?? "") : "";
      const text = readable(`${block.text.slice(from, from + 160)} ${next.slice(0, 160)}`);
      return ADDRESS.exec(text.split(/\. /, 1)[0] ?? "")?.[0].replace(/[.:]$/, "") ?? [];
    }),
  );
}

export function basesOf(urls: string[]): Bases {
  const targets = urls.flatMap((url) => parseTarget(url.includes("/") ? url : `${url}/`) ?? []);
  return {
    hosts: targets.flatMap(({ host }) => host ?? []),
    prefixes: [...new Set(targets.map(({ path }) => path.replace(/\/$/, "")))],
  };
}

const startsWith = (path: string, prefix: string): boolean =>
  prefix !== "" && `${shapeOf(path)}/`.startsWith(`${shapeOf(prefix)}/`);

/** A prefix and a path, less what they share: `/api/v1` and `/v1/orders` give `/api/v1/orders`. */
export function join(prefix: string, path: string): Address {
  const segments = segmentsOf(prefix);
  const cut = segments.findIndex((_, at) => startsWith(path, segments.slice(at).join("/")));
  const head = (cut < 0 ? segments : segments.slice(0, cut)).map((segment) => `/${segment}`).join("");
  return { path: head + path, prefix };
}

/** Where each path of the prose lies on its host. `shown` is what full URLs in its examples put before it. */
export function addressesOf(operations: { path: string; shown: string[] }[], bases: Bases): Address[][] {
  const [commonest] = [
    ...groupBy(
      operations.flatMap(({ shown }) => [...new Set(shown)]),
      (prefix) => prefix,
    ),
  ].sort(([, a], [, b]) => b.length - a.length);
  const stated = bases.prefixes.filter((prefix) => prefix !== "");
  const within = (path: string): string | undefined => stated.find((prefix) => startsWith(path, prefix));
  // Where the docs write paths from the host on, one such as `/oauth/token` lies outside the base URL.
  const areWhole = operations.filter(({ path }) => within(path)).length > operations.length / 2;
  const usual = commonest ? [commonest[0]] : areWhole || bases.prefixes.length === 0 ? [""] : bases.prefixes;
  return operations.map(({ path, shown }) => {
    const own = within(path);
    if (own) return [{ path, prefix: own }];
    return [...new Set(shown.length > 0 ? shown : usual)].slice(0, MOST_PREFIXES).map((prefix) => join(prefix, path));
  });
}
