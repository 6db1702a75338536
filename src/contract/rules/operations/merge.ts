import { groupBy } from "../../../util/collections.js";
import { PathIndex, shapeOf } from "../../paths.js";
import { keyOf, type Operation, pathOf } from "./operation.js";

const bare = (name: string): string => name.replace(/\[\]$/, "").toLowerCase();

/** A parameter that one account requires and the other calls optional, puts elsewhere or, being a spec, does not know. */
function dispute(one: Operation, other: Operation): string | undefined {
  return one.required.find(({ name, in: place }) => {
    if (place === "header") return false;
    const same = other.required.find((each) => bare(each.name) === bare(name));
    if (same) return same.in !== place;
    if (place === "query" && other.shown && !other.shown.includes(bare(name))) return true;
    return other.source !== "prose" || other.optional.some((each) => bare(each) === bare(name));
  })?.name;
}

function disagreement(detail: string, ...accounts: Operation[]): Operation["doubt"] {
  return { cause: "conflict", detail, citations: accounts.map(({ citation }) => citation) };
}

function combine(spec: Operation, other: Operation): Operation {
  const name = dispute(spec, other) ?? dispute(other, spec);
  const between = other.source === "prose" ? "the prose and the spec" : "two specs";
  const conflict =
    name &&
    disagreement(`${spec.method} ${pathOf(spec)}: ${between} disagree on whether "${name}" is required.`, spec, other);
  const isLonger = other.written.length > spec.written.length && shapeOf(other.written) === shapeOf(pathOf(spec));
  return {
    ...spec,
    source: other.source === "prose" ? "both" : spec.source,
    written: isLonger ? pathOf(spec) : spec.written,
    goals: spec.isUndescribed ? [...other.goals, ...spec.goals] : [...spec.goals, ...other.goals],
    isUndescribed: spec.isUndescribed && other.goals.length === 0,
    about: `${spec.about}\n${other.about}`,
    access: other.access === "open" ? "open" : spec.access,
    shown: spec.shown ?? other.shown,
    deprecated: spec.deprecated || other.deprecated,
    doubt: spec.doubt ?? (conflict || other.doubt),
  };
}

/** Where the prose gives a path one method and the spec another that the prose does not know, neither can be trusted. */
function doubtMethods(operations: Operation[]): Operation[] {
  return [...groupBy(operations, (operation) => shapeOf(pathOf(operation))).values()].flatMap((group) => {
    const [spec, prose] = (["spec", "prose"] as const).map((source) => group.find((each) => each.source === source));
    if (!spec || !prose) return group;
    const doubt = disagreement(
      `${pathOf(spec)}: the prose gives ${prose.method}, and the spec ${spec.method}.`,
      spec,
      prose,
    );
    return group.map((each) => (each.source === "both" ? each : { ...each, doubt }));
  });
}

/** One entry for each operation, however many specs and pages describe it. */
export function mergeOperations(fromSpecs: Operation[], fromProse: Operation[]): Operation[] {
  const merged = [...groupBy(fromSpecs, keyOf).values()].map((same) => same.reduce(combine));
  const index = new PathIndex<number>();
  for (const [at, { method, addresses }] of merged.entries())
    for (const { path } of addresses) index.add(method, path, at);
  for (const [at, { method, written }] of merged.entries()) index.add(method, written, at);
  const rest = fromProse.filter((prose) => {
    const paths = [pathOf(prose), prose.written];
    const at = paths
      .flatMap((path) => index.fitting(prose.method, path))
      .find((each) => {
        const spec = merged[each] as Operation;
        const shapes = [spec.written, ...spec.addresses.map(({ path }) => path)].map(shapeOf);
        return prose.incidental || paths.some((path) => shapes.includes(shapeOf(path)));
      });
    if (at !== undefined)
      merged[at] = combine(merged[at] as Operation, prose.incidental ? { ...prose, goals: [] } : prose);
    return at === undefined;
  });
  const distinct = [...groupBy(rest, keyOf).values()].map(
    (same) => same.find(({ goals }) => goals.length > 0) ?? (same[0] as Operation),
  );
  return doubtMethods([...merged, ...distinct]);
}
