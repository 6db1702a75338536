import type { CitedForm, Operation } from "../records/contract.js";
import type { Definitions, Server } from "../records/form.js";
import { addressesOf } from "../surfaces/docs/spec/servers.js";
import { groupBy } from "../util/collections.js";
import { type Demands, disputeOf, namesMore, proseDemands, specDemands } from "./disputes.js";
import { homeOf } from "./needs/finding.js";
import { basePathOf, PathIndex, shapeOf } from "./paths.js";
import type { ProseOperation } from "./rules/prose/read.js";

/** An operation of a spec, with the prose that describes it too. */
export interface Matched {
  operation: Operation;
  prose: ProseOperation[];
}

/** The paths of a spec's form from the host on. The first is under the first server at its defaults. */
export function wholePaths({ path, servers }: CitedForm, usual: Server[]): string[] {
  const prefixes = (servers ?? usual).flatMap(addressesOf).map(basePathOf);
  return [...new Set(prefixes.length > 0 ? prefixes : [""])].map((prefix) => prefix + path);
}

function conflict(detail: string, ...accounts: Operation[]): NonNullable<Operation["doubt"]> {
  const citations = accounts.map(homeOf);
  return { cause: "conflict", detail, citations };
}

/** What something contradicts is no longer confirmed. */
const doubted = (operation: Operation, doubt: NonNullable<Operation["doubt"]>): Operation => ({
  ...operation,
  forms: operation.forms.map((form) => ({ ...form, confirmedBy: null })),
  doubt: operation.doubt ?? doubt,
});

function joined(one: Operation, other: Operation, forms: CitedForm[]): Operation {
  return {
    ...one,
    source: other.source === "prose" ? "both" : one.source,
    summaries: [...new Set([...one.summaries, ...(other.incidental ? [] : other.summaries)])],
    description: one.description || other.description,
    deprecated: one.deprecated || other.deprecated,
    forms: [...one.forms, ...forms],
  };
}

function disputed(one: Operation, other: Operation, demands: Demands, definitions: Definitions): Operation["doubt"] {
  const names = one.forms.map((form) => disputeOf(specDemands(form, definitions), demands));
  if (names.length === 0 || names.includes(undefined)) return undefined;
  const between = other.source === "prose" ? "the prose and the spec" : "two specs";
  return conflict(`${one.method} ${one.path}: ${between} disagree on whether "${names[0]}" is required.`, one, other);
}

/** One entry for each operation, however many specs describe it. A request may fit the form of any. */
export function mergeSpecs(operations: Operation[], definitions: Definitions): Operation[] {
  return [...groupBy(operations, ({ id }) => id).values()].map((same) =>
    same.reduce((one, other) => {
      const [form] = other.forms;
      const doubt = form && disputed(one, other, specDemands(form, definitions), definitions);
      const both = joined(one, other, other.forms);
      return doubt ? doubted(both, doubt) : both;
    }),
  );
}

/** Tells which operations of the prose are those of a spec, and which are its own. */
export function matchProse(
  specified: Operation[],
  described: ProseOperation[],
): { matched: Matched[]; own: ProseOperation[] } {
  const matched = specified.map((operation) => ({
    operation,
    prose: [] as ProseOperation[],
    paths: operation.forms.flatMap((form) => wholePaths(form, [])),
  }));
  const index = new PathIndex<(typeof matched)[number]>();
  for (const each of matched) for (const path of each.paths) index.add(each.operation.method, path, each);
  for (const each of matched) index.add(each.operation.method, each.operation.path, each);
  const own = described.filter((prose) => {
    const { method, path, incidental } = prose.operation;
    const written = [prose.address.whole, path, prose.address.path];
    const found = written
      .flatMap((each) => index.fitting(method, each))
      .find(({ operation, paths }) => {
        const shapes = [operation.path, ...paths].map(shapeOf);
        // Without its own prefix, a path may be that of another version.
        const isAnywhere = operation.forms.some(({ servers }) => servers?.length === 0);
        return incidental || written.slice(0, isAnywhere ? 3 : 2).some((each) => shapes.includes(shapeOf(each)));
      });
    found?.prose.push(prose);
    return found === undefined;
  });
  const distinct = [...groupBy(own, ({ operation }) => operation.id).values()].flatMap(
    (same) => same.find(({ operation }) => operation.summaries.length > 0) ?? same.slice(0, 1),
  );
  return { matched, own: distinct };
}

const opened = (form: CitedForm): CitedForm =>
  form.access ? { ...form, access: { ...form.access, optional: true } } : form;

/** A spec's operation with what the prose adds. Where they disagree, a request may follow either. */
export function withProse({ operation, prose }: Matched, definitions: Definitions): Operation {
  return prose.reduce((spec: Operation, each) => {
    const other = each.operation;
    const doubt = disputed(operation, other, proseDemands(each), definitions);
    const both = joined(spec, other, doubt ? other.forms : []);
    const forms = (each.isOpen ? both.forms.map(opened) : both.forms).map((form) =>
      namesMore(each, form, definitions) ? { ...form, complete: { query: false, body: false } } : form,
    );
    // What the rules could not settle in the prose, the spec does. A slip in the prose stays one.
    const slip = other.doubt?.cause === "conflict" && !spec.doubt ? { doubt: other.doubt } : {};
    return doubt ? doubted({ ...both, forms }, doubt) : { ...both, forms, ...slip };
  }, operation);
}

/** Where the prose gives a path one method and the spec another that the prose does not know, neither can be trusted. */
export function doubtMethods(operations: Operation[]): Operation[] {
  return [...groupBy(operations, ({ id, method }) => id.slice(method.length)).values()].flatMap((group) => {
    const [spec, prose] = (["spec", "prose"] as const).map((source) => group.find((each) => each.source === source));
    if (!spec || !prose) return group;
    const doubt = conflict(`${spec.path}: the prose gives ${prose.method}, and the spec ${spec.method}.`, spec, prose);
    return group.map((each) => (each.source === "both" ? each : doubted(each, doubt)));
  });
}
