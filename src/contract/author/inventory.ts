import type { Account, CitedServer, Operation } from "../../records/contract.js";
import { groupBy } from "../../util/collections.js";
import { InputError } from "../../util/errors.js";
import { byTicket } from "../../util/ticket.js";
import { PathIndex, parseTarget, shapeOf } from "../paths.js";
import { prefixOf, urlsOf } from "./access.js";
import type { Section } from "./sections.js";
import type { Listed } from "./survey.js";

/** An operation with the sections of prose that describe it. */
export interface InventoryEntry {
  operation: Operation;
  sections: Section[];
}

/** Which operations the author reads. */
export interface Draw {
  /** How many are drawn by ticket. */
  operations: number;
  /** Further ones, each as `METHOD /path`, a path, or words of a title. */
  named: readonly string[];
}

function usualPrefix([server]: readonly CitedServer[]): string {
  if (!server) return "";
  const { url, variables = {} } = server;
  const usual = (name: string): string | undefined => variables[name]?.default ?? variables[name]?.values?.[0];
  return prefixOf(url.replace(/\{([^{}]*)\}/g, (slot, name: string) => usual(name) ?? slot));
}

function unreadOperation(id: string, same: Listed[]): Operation {
  const [{ method, path, citation }] = same as [Listed];
  const summaries = [...new Set(same.map(({ section }) => section.title))];
  const blank = { description: "", deprecated: false, incidental: false, forms: [], responses: [] };
  return { id, protocol: "rest", method, path, source: "prose", summaries, ...blank, listing: citation };
}

/** One entry for each operation, whether a spec, the outline or both list it. */
export function inventoryOf(
  specified: Operation[],
  listed: Listed[],
  servers: readonly CitedServer[],
): InventoryEntry[] {
  const prefixes = ["", ...new Set(servers.flatMap(urlsOf).map(prefixOf))];
  const known = new Map(
    specified.flatMap(({ id, method, path }) => [id, `${method} ${shapeOf(path)}`].map((key) => [key, id])),
  );
  const prefix = usualPrefix(servers);
  const idOf = ({ method, path }: Listed): string =>
    prefixes.map((each) => known.get(`${method} ${shapeOf(each + path)}`)).find(Boolean) ??
    `${method} ${shapeOf(prefix + path)}`;
  const groups = groupBy(listed, idOf);
  const sectionsOf = (id: string): Section[] => [...new Set(groups.get(id)?.map(({ section }) => section))];
  const ids = new Set(specified.map(({ id }) => id));
  return [
    ...specified.map((each): Operation => (groups.has(each.id) ? { ...each, source: "both" } : each)),
    ...[...groups].filter(([id]) => !ids.has(id)).map(([id, same]) => unreadOperation(id, same)),
  ].map((operation) => ({ operation, sections: sectionsOf(operation.id) }));
}

function namedBy(text: string, { api, operations }: Pick<Account, "api" | "operations">): Operation[] {
  const [, method, target = ""] = /^(?:([A-Za-z]+)\s+)?(\S*\/\S*)$/.exec(text.trim()) ?? [];
  const path = target && parseTarget(target)?.path;
  const index = PathIndex.of(operations);
  const methods = method ? [method.toUpperCase()] : [...new Set(operations.map((each) => each.method))];
  const routed = path ? methods.flatMap((each) => index.behindPrefix(each, path)?.value ?? []) : [];
  const words = text.trim().toLowerCase();
  const says = (each: Operation): boolean =>
    [`${each.method} ${each.path}`, ...each.summaries].some((said) => said.toLowerCase().includes(words));
  const found = routed.length > 0 ? routed : operations.filter(says);
  if (found.length > 0) return found;
  throw new InputError(`${api} has no operation "${text}". "doclift contract ${api} --all" lists them.`);
}

/** The ids of the operations to read. An operation's ticket depends on nothing else, so a rescan draws the same. */
export function drawn(
  api: string,
  entries: readonly InventoryEntry[],
  { operations: count, named }: Draw,
): Set<string> {
  const operations = entries.map(({ operation }) => operation).filter(({ protocol }) => protocol === "rest");
  const current = operations.filter(({ deprecated }) => !deprecated || count === Infinity);
  const chosen = [
    ...byTicket(current, ({ id }) => id).slice(0, count),
    ...named.flatMap((text) => namedBy(text, { api, operations })),
  ];
  return new Set(chosen.map(({ id }) => id));
}
