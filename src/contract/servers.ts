import type { Account, CitedForm, CitedServer, Operation } from "../records/contract.js";
import type { Server } from "../records/form.js";
import { groupBy } from "../util/collections.js";
import { wholePaths } from "./merge.js";
import type { SpecAccount } from "./openapi/read.js";
import { idOf, isVersion, segmentsOf } from "./paths.js";
import { ANY_BASE } from "./rules/prose/bases.js";
import type { ProseOperation } from "./rules/prose/read.js";
import { bareServer } from "./validity/slice.js";

const listOf = (servers: Server[] = []): string => JSON.stringify(servers.map(bareServer));

const commonest = (lists: CitedServer[][]): CitedServer[] =>
  [...groupBy(lists, listOf).values()].sort((a, b) => b.length - a.length)[0]?.[0] ?? [];

const withForms = (operation: Operation, change: (form: CitedForm) => CitedForm): Operation => ({
  ...operation,
  forms: operation.forms.map(change),
});

/** A spec's operations, each form with its own servers, so that several specs can be joined. */
export const withOwnServers = ({ operations, servers }: SpecAccount): Operation[] =>
  operations.map((operation) =>
    withForms(operation, (form) => ({ ...form, servers: form.servers ?? servers.map(bareServer) })),
  );

/** Where an API's servers come from. */
interface Sources {
  specs: SpecAccount[];
  /** Those that only the prose gives. */
  further: CitedServer[];
  hasProse: boolean;
}

const isRooted = ({ path }: Operation): boolean =>
  segmentsOf(path)
    .slice(0, 1)
    .some((first) => first === "api" || isVersion(first));

/** Specs that name no server lie at the root, unless their paths look partial and prose may say what goes before them. */
function liesAtRoot({ specs, hasProse }: Sources): boolean {
  const operations = specs.flatMap((spec) => (spec.servers.length > 0 ? [] : spec.operations));
  return !hasProse || operations.filter(isRooted).length > operations.length / 2;
}

function widened({ servers, listing }: SpecAccount, further: CitedServer[], isAtRoot: boolean): CitedServer[] {
  if (servers.length > 0) return [...servers, ...further];
  if (!isAtRoot && further.length === 0) return [];
  return [...further, { url: isAtRoot ? "/" : ANY_BASE, source: "spec", confirmedBy: "spec", citations: [listing] }];
}

/** The API's servers are those of most operations, a spec's before the prose's. Only the other forms keep their own. */
export function settleServers(
  sources: Sources,
  specified: Operation[],
  described: ProseOperation[],
): Pick<Account, "servers" | "operations"> {
  const { specs, further } = sources;
  const isAtRoot = liesAtRoot(sources);
  const wider = new Map(specs.map((spec) => [listOf(spec.servers), widened(spec, further, isAtRoot)]));
  const declared = specs.flatMap((spec) =>
    Array<CitedServer[]>(spec.operations.length).fill(widened(spec, further, isAtRoot)),
  );
  const servers = commonest(declared.length > 0 ? declared : described.map(({ address }) => address.servers));
  const usual = listOf(servers);
  const placed = ({ servers: own, ...form }: CitedForm): CitedForm => {
    const all = (form.source === "spec" && wider.get(listOf(own))?.map(bareServer)) || own;
    return listOf(all) === usual ? form : { ...form, servers: all };
  };
  const operations = specified.map((operation) => {
    const { forms } = withForms(operation, placed);
    const [first] = forms;
    const isMoved = first && operation.forms[0]?.servers?.length === 0 && further.length > 0;
    return { ...operation, forms, ...(isMoved && { id: idOf(first.method, wholePaths(first, servers)[0] as string) }) };
  });
  return { servers, operations: [...operations, ...described.map(({ operation }) => withForms(operation, placed))] };
}
