import { isObject } from "../../../util/objects.js";
import { type Node, own, type Schema, type Schemas } from "../schema.js";
import { Shape } from "../shape.js";
import { breachesOf, choicesOf } from "../validator.js";

/** The values that a goal gives for a field and for what lies within it, each by its dotted name from there on. */
export type Wanted = [name: string, value: unknown][];

const DEEPEST = 12;
const MOST_ITEMS = 200;
const MOST_TRIES = 24;
const FORMATS: Record<string, string> = {
  date: "2025-03-14",
  "date-time": "2025-03-14T09:30:00Z",
  email: "ada@example.com",
  uri: "https://example.com",
  url: "https://example.com",
  uuid: "3fa85f64-5717-4562-b3fc-2c963f66afa6",
  binary: "@file.bin",
};

export const wantedIn = (wanted: Wanted, name: string): Wanted =>
  wanted.flatMap(([path, value]): Wanted => {
    if (path === name) return [["", value]];
    return path.startsWith(`${name}.`) ? [[path.slice(name.length + 1), value]] : [];
  });

/** The schemas with one alternative taken wherever they offer some. */
function* readings(schemas: Schema[], definitions: Schemas, taken: Node[] = []): Generator<Shape> {
  const shape = new Shape(schemas, definitions, false);
  const open = shape.nodes.find((node) => (node.anyOf || node.if) && !taken.includes(node));
  if (!open) yield shape;
  const options = open?.anyOf ?? (open ? [open.else ?? true, open.then ?? true] : []);
  for (const option of options) yield* readings([...schemas, option], definitions, [...taken, open as Node]);
}

function scalarOf(shape: Shape): unknown {
  const bounds = (keyword: keyof Node): number[] =>
    shape.nodes.flatMap((node) => (node[keyword] as number | undefined) ?? []);
  const lists = shape.nodes.map(choicesOf).filter((list) => list !== undefined);
  const choice = lists[0]?.find((each) => each !== null && lists.every((list) => list.includes(each)));
  const usual = shape.nodes.find((node) => node.default !== undefined && node.default !== "")?.default;
  if (usual !== undefined && breachesOf(usual, { allOf: shape.nodes }, shape.definitions)?.length === 0) return usual;
  if (lists.length > 0) return choice ?? lists[0]?.[0];
  if (!shape.has("string") && (shape.has("integer") || shape.has("number"))) {
    const low = Math.max(...bounds("minimum"), ...bounds("exclusiveMinimum"));
    const high = Math.min(...bounds("maximum"), ...bounds("exclusiveMaximum"));
    const fits = (n: number): boolean =>
      n >= low && n <= high && ![...bounds("exclusiveMinimum"), ...bounds("exclusiveMaximum")].includes(n);
    return (
      [1, Math.ceil(low), Math.floor(low) + 1, Math.floor(high), Math.ceil(high) - 1, (low + high) / 2]
        .filter(Number.isFinite)
        .find(fits) ?? 1
    );
  }
  if (!shape.has("string") && shape.has("boolean")) return true;
  if (shape.has("null") && !shape.hasScalar) return null;
  const text = shape.nodes.map(({ format = "" }) => own(FORMATS, format)).find(Boolean) ?? "example";
  return text
    .padEnd(Math.min(5000, Math.max(0, ...bounds("minLength"))), "x")
    .slice(0, Math.min(...bounds("maxLength")));
}

function build(shape: Shape, wanted: Wanted, depth: number): unknown {
  const { definitions } = shape;
  const whole = wanted.find(([name]) => name === "");
  if (whole && (typeof whole[1] !== "object" || whole[1] === null)) return whole[1];
  const parts = wanted.flatMap(
    ([name, value]): Wanted => (name === "" ? Object.entries(value as object) : [[name, value]]),
  );
  const isNumbered = parts.length > 0 && parts.every(([name]) => /^\d+(?:\.|$)/.test(name));
  const isList = whole
    ? Array.isArray(whole[1])
    : parts.length > 0
      ? isNumbered && !shape.has("object")
      : shape.has("array");
  if (isList) {
    const least = whole ? 0 : Math.max(depth < DEEPEST / 2 ? 1 : 0, ...shape.nodes.map(({ minItems = 0 }) => minItems));
    const most = Math.min(MOST_ITEMS, ...shape.nodes.map(({ maxItems = MOST_ITEMS }) => maxItems));
    const length = Math.max(
      Math.min(least, most),
      ...parts.map(([name]) => Math.min(MOST_ITEMS, Number.parseInt(name, 10) + 1)),
    );
    return Array.from({ length }, (_, at) =>
      sampleOf(shape.itemSchemas(at), definitions, wantedIn(parts, String(at)), depth + 1),
    );
  }
  const required = shape.nodes.flatMap((node) => node.required ?? []).filter((name) => !shape.field(name).isReadOnly);
  if (!whole && parts.length + required.length === 0 && !shape.has("object")) return scalarOf(shape);
  const rootOf = (path: string): string =>
    (isObject(whole?.[1]) && Object.hasOwn(whole[1], path)) || shape.names.includes(path)
      ? path
      : (shape.names.find((name) => path.startsWith(`${name}.`)) ?? (path.split(".")[0] as string));
  const names = new Set([...parts.map(([path]) => rootOf(path)), ...(depth < DEEPEST ? required : [])]);
  for (const name of names) {
    for (const node of shape.nodes)
      for (const other of [own(node.dependentRequired, name) ?? []].flat()) names.add(String(other));
  }
  const least = Math.max(0, ...shape.nodes.map(({ minProperties = 0 }) => minProperties));
  for (const name of [...shape.names, "example"]) if (names.size < least) names.add(name);
  const valuesOf = (name: string): Wanted =>
    wantedIn(
      parts.filter(([path]) => rootOf(path) === name),
      name,
    );
  return Object.fromEntries(
    [...names].map((name) => [name, sampleOf(shape.fieldSchemas(name), definitions, valuesOf(name), depth + 1)]),
  );
}

/** A value for some bare schemas that holds all that is wanted, and a sample of whatever else they require. */
export function sampleOf(schemas: Schema[], definitions: Schemas, wanted: Wanted, depth = 0): unknown {
  const hasOptions = new Shape(schemas, definitions, false).nodes.some((node) => node.anyOf || node.if);
  const samples: unknown[] = [];
  for (const shape of readings(schemas, definitions)) {
    const sample = build(shape, wanted, depth);
    const isValid = (): boolean => !breachesOf(sample, { allOf: schemas }, definitions)?.length;
    // Deeper down, trying each alternative of a schema that holds itself would never end.
    if (!hasOptions || depth > DEEPEST / 2 || (sample !== null && isValid())) return sample;
    if (samples.push(sample) >= MOST_TRIES) break;
  }
  return samples[0] ?? null;
}
