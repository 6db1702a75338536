import { dirname } from "node:path";
import { isOpenlyBelow } from "../surfaces/docs/folder/files.js";
import { localPath } from "../surfaces/docs/folder/path.js";
import type { FetchOptions } from "../surfaces/docs/options.js";
import type { TableRow } from "../tables/row.js";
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

/** A list may be a stranger's, and what it names is sent to a model. Its own folder may be the user's downloads. */
function urlOf(row: TableRow, folder: string): string {
  const text = row.text("url");
  const path = localPath(text, folder);
  if (path && isOpenlyBelow(folder, path)) return path;
  // Left as it is, a fetch would seek it from the working folder.
  if (!path && !localPath(text)) return text;
  return row.refuse(
    "url",
    "A path in a list must start at the list's folder and lead to something in it that is not hidden. Scan any other by itself, with --api NAME.",
  );
}

/** Reads a list of APIs from any kind of table. A row that is given twice counts once. */
export async function readTargets(path: string): Promise<Target[]> {
  const targets = new Map<string, { target: Target; place: string }>();
  for (const row of await readRows(path, COLUMNS)) {
    const api = row.text("api") || row.refuse("api", "Give each row the API's name.");
    const lists = COLUMNS.optional.filter((name) => row.text(name) !== "");
    const target = {
      api,
      url: urlOf(row, dirname(path)),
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
