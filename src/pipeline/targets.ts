import { dirname } from "node:path";
import { localPath } from "../surfaces/docs/folder/path.js";
import type { FetchOptions } from "../surfaces/docs/options.js";
import { readRows } from "../tables/table.js";
import { InputError } from "../util/errors.js";
import { compareText } from "../util/hash.js";

/** An API to scan. */
export type Target = Pick<FetchOptions, "api" | "url" | "rewriteOrigin" | "mcpNamespaces">;

/** Part `index` of `count`, counted from 1. */
export interface Shard {
  index: number;
  count: number;
}

const COLUMNS = {
  required: ["api", "url"],
  optional: ["rewriteOrigin", "mcpNamespaces"],
  aliases: { api: ["name", "api name"], url: ["docs", "docs url", "documentation", "entry url", "link"] },
};

/** Reads a list of APIs from any kind of table. A row that is given twice counts once. Paths start at its folder. */
export async function readTargets(path: string): Promise<Target[]> {
  const targets = new Map<string, { target: Target; place: string }>();
  for (const row of await readRows(path, COLUMNS)) {
    const api = row.text("api") || row.refuse("api", "Give each row the API's name.");
    const lists = COLUMNS.optional.filter((name) => row.text(name) !== "");
    const target = {
      api,
      url: localPath(row.text("url"), dirname(path)) ?? row.text("url"),
      ...Object.fromEntries(lists.map((name) => [name, row.text(name).split(/[\s,;]+/)])),
    };
    const earlier = targets.get(api);
    if (earlier && earlier.target.url !== target.url) {
      throw row.error(`"${api}" already stands in ${earlier.place}, with another URL. Rename or delete one.`);
    }
    if (!earlier) targets.set(api, { target, place: row.place });
  }
  if (targets.size === 0) throw new InputError(`${path} lists no API. Give each a row with its api and url.`);
  return [...targets.values()].map(({ target }) => target);
}

/** The APIs are dealt out in order of name, so the shards of one list are even, whatever the order of its rows. */
export function shardOf(targets: readonly Target[], { index, count }: Shard): Target[] {
  return targets.toSorted((a, b) => compareText(a.api, b.api)).filter((_, at) => at % count === index - 1);
}
