// What an author takes over from specs and rules.
import type { Account, CitedWay, Operation } from "../../records/contract.js";
import { PathIndex } from "../paths.js";
import { addWays } from "./agree.js";
import type { General } from "./general.js";
import type { Section } from "./sections.js";

export const bySpec = <T extends { source: string }>(parts: readonly T[]): T[] =>
  parts.filter(({ source }) => source === "spec");

/** The sections less those that only render a spec's operation, which is listed already. */
export function unparsed({ operations }: Account, sections: readonly Section[]): Section[] {
  const cited = operations.flatMap(({ forms }) => bySpec(forms)).flatMap(({ citations }) => citations.slice(0, 1));
  const parsed = new Set(cited.map(({ page, start }) => `${page} ${start}`));
  return sections.filter(({ doc, start }) => !parsed.has(`${doc.hash} ${start}`));
}

/** A general reading, behind the specs' own servers and ways. */
export function withSpecs(base: Account, reading: General): General {
  const declared = bySpec(base.servers);
  const servers = [...declared, ...reading.servers.filter(({ url }) => !declared.some((own) => own.url === url))];
  return { ...reading, servers, ways: addWays(bySpec(base.ways), reading.ways) };
}

/** The specs' operations. A way that only the prose gives is one more for those that take any. */
export function specifiedIn(base: Account, ways: readonly CitedWay[]): Operation[] {
  const declared = bySpec(base.ways).map(({ id }) => id);
  const further = ways.map(({ id }) => id).filter((id) => !declared.includes(id));
  const withWays = (form: Operation["forms"][number]): Operation["forms"][number] => {
    const own = form.access?.ways.filter((id) => declared.includes(id)) ?? [];
    if (!form.access || form.access.ways.length === 0) return form;
    return { ...form, access: { ...form.access, ways: [...own, ...further] } };
  };
  return base.operations.flatMap((operation) => {
    if (operation.protocol === "graphql") return operation;
    return operation.source === "prose" ? [] : { ...operation, forms: bySpec(operation.forms).map(withWays) };
  });
}

/** What the rules saw and the author did not list. A request to such a route is neither right nor wrong. */
export function unlisted(base: Account, operations: readonly Operation[]): Account["mentioned"] {
  const index = PathIndex.of(operations);
  const routes = [...base.operations, ...base.mentioned].map(({ method, path }) => ({ method, path }));
  return routes.filter(({ method, path }) => !index.behindPrefix(method, path));
}
