import { dirname } from "node:path";
import { DESCRIPTIONS, surfaceSlug } from "../records/surface.js";
import { isOpenlyBelow } from "../surfaces/docs/folder/files.js";
import { localPath } from "../surfaces/docs/folder/path.js";
import type { SurfaceOptions } from "../surfaces/fetch.js";
import { transportOf } from "../surfaces/mcp/transport-kind.js";
import type { TableRow } from "../tables/row.js";
import { readRows } from "../tables/table.js";
import { isMissing, parseBoolean } from "../tables/values.js";
import { requireCounts } from "../util/arguments.js";
import { distinct } from "../util/collections.js";
import { InputError } from "../util/errors.js";
import type { Progress } from "../util/progress.js";
import { count } from "../util/text.js";

/** One surface of an API, to scan. */
export type Target = Pick<
  SurfaceOptions,
  "api" | "url" | "surface" | "rewriteOrigin" | "mcpNamespaces" | "headers" | "passEnv" | "allowCalls"
>;

/** Part `index` of `count`, counted from 1. */
export interface Shard {
  index: number;
  count: number;
}

export interface ListOptions {
  /** Accept rows that name a program, which a scan would start. Beside a row's `url`, any server needs this too. */
  allowPrograms?: boolean | undefined;
  /** The targets will not be fetched, so a row of its own may name a program. */
  collectOnly?: boolean | undefined;
  progress?: Progress | undefined;
}

const DOCS_LISTS = ["rewriteOrigin", "mcpNamespaces"];
const PROGRAMS = ["mcp", "cli"] as const;
type ProgramColumn = (typeof PROGRAMS)[number];
const COLUMNS = {
  required: ["api", "url"],
  optional: [...PROGRAMS, ...DOCS_LISTS],
  standIns: { url: PROGRAMS },
  aliases: { api: ["name", "api name"], url: ["docs", "docs url", "documentation", "entry url", "link"] },
};
const WITHIN_LIST =
  "A path in a list must start at the list's folder and lead to something in it that is not hidden. Scan any other by itself, with --api NAME.";

/** A list may be a stranger's, and what it names is sent to a model. Its own folder may be the user's downloads. */
function urlOf(row: TableRow, folder: string): string {
  const text = row.text("url");
  const path = localPath(text, folder);
  if (path && isOpenlyBelow(folder, path)) return path;
  // Left as it is, a fetch would seek it from the working folder.
  if (!path && !localPath(text)) return text;
  return row.refuse("url", WITHIN_LIST);
}

function programOf(row: TableRow, column: string, { allowPrograms, collectOnly }: ListOptions): string {
  const advice = "A scan would start this program. If you trust every one in the list, give --allow-programs.";
  return allowPrograms || collectOnly ? row.text(column) : row.refuse(column, advice);
}

function serverOf(row: TableRow, folder: string, options: ListOptions): string {
  const text = row.text("mcp");
  const path = localPath(text, folder);
  if (path && transportOf(path) === "file") return isOpenlyBelow(folder, path) ? path : row.refuse("mcp", WITHIN_LIST);
  const transport = transportOf(text);
  if (transport === "file") return row.refuse("mcp", WITHIN_LIST);
  return transport === "http" ? text : programOf(row, "mcp", options);
}

/** A "yes" or an "n/a" only says whether there is one. */
const programsIn = (row: TableRow): ProgramColumn[] =>
  PROGRAMS.filter((column) => !isMissing(row.text(column)) && parseBoolean(row.text(column)) === undefined);

/** A list of docs may have such columns for its own ends, so they count beside a `url` only when asked for. */
const isDocsOnly = (row: TableRow, { allowPrograms }: ListOptions): boolean => !allowPrograms && row.text("url") !== "";

function targetsIn(row: TableRow, folder: string, options: ListOptions): Target[] {
  const api = row.text("api") || row.refuse("api", "Give each row the API's name.");
  const lists = DOCS_LISTS.filter((name) => row.text(name) !== "").map((name) => [
    name,
    row.text(name).split(/[\s,;]+/),
  ]);
  const read: Record<"docs" | ProgramColumn, () => Target> = {
    docs: () => ({ api, url: urlOf(row, folder), ...Object.fromEntries(lists) }),
    mcp: () => ({ api, surface: "mcp", url: serverOf(row, folder, options) }),
    cli: () => ({ api, surface: "cli", url: programOf(row, "cli", options) }),
  };
  const programs = isDocsOnly(row, options) ? [] : programsIn(row);
  // A row that names nothing fails by itself, and the others are scanned.
  const hasDocs = row.text("url") !== "" || programs.length === 0;
  return [...(hasDocs ? [read.docs()] : []), ...programs.map((surface) => read[surface]())];
}

/** Reads a list of APIs from any kind of table: a target for each surface that a row names. A repeat counts once. */
export async function readTargets(path: string, options: ListOptions = {}): Promise<Target[]> {
  const targets = new Map<string, { target: Target; place: string }>();
  const rows = await readRows(path, COLUMNS);
  for (const row of rows) {
    for (const target of targetsIn(row, dirname(path), options)) {
      const { api, url, surface = "docs" } = target;
      const earlier = targets.get(surfaceSlug(api, surface));
      if (earlier && earlier.target.url !== url) {
        const what = surface === "docs" ? "URL" : DESCRIPTIONS[surface].names.one;
        throw row.error(`"${api}" already stands in ${earlier.place}, with another ${what}. Rename or delete one.`);
      }
      if (!earlier) targets.set(surfaceSlug(api, surface), { target, place: row.place });
    }
  }
  if (targets.size === 0) throw new InputError(`${path} lists no API. Give each a row with its api and url.`);
  const passedOver = rows.filter((row) => isDocsOnly(row, options) && programsIn(row).length > 0);
  if (passedOver.length > 0) {
    options.progress?.warn(
      `${path}: "mcp" or "cli" stands beside "url" in ${count(passedOver.length, "row")}, and is passed over. To scan those too, give --allow-programs.`,
    );
  }
  return [...targets.values()].map(({ target }) => target);
}

/** The APIs are dealt out in order of name, so the shards of one list are even, whatever the order of its rows. */
export function shardOf(targets: readonly Target[], { index, count }: Shard): Target[] {
  requireCounts({ "The shard's index": index, "The count of shards": count });
  if (index > count) throw new InputError(`There is no shard ${index} of ${count}.`);
  const apis = distinct(targets.map(({ api }) => api)).filter((_, at) => at % count === index - 1);
  return apis.flatMap((api) => targets.filter((target) => target.api === api));
}
