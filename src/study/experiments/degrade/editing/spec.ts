// A spec is edited as a document and then rendered again, as a fetch would render it.
import { stringify } from "yaml";
import type { Doc } from "../../../../records/corpus.js";
import { type Node, nodeOf, parseDocument, parsePart } from "../../../../surfaces/docs/spec/document.js";
import { inlineSpecs } from "../../../../surfaces/docs/spec/inline.js";
import { readSpec } from "../../../../surfaces/docs/spec/spec.js";
import { InputError } from "../../../../util/errors.js";
import { isObject } from "../../../../util/objects.js";
import { withText } from "../../material.js";

/** Keywords whose keys the author chose. A property may be called `description`. */
const MAPS = new Set(
  `properties patternProperties dependentSchemas definitions $defs schemas paths webhooks pathItems headers responses
  parameters requestBodies securitySchemes securityDefinitions content variables callbacks links encoding`.split(/\s+/),
);
export const DATA = new Set(["example", "examples", "x-example", "default", "enum", "const"]);
const METHODS = new Set(["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"]);

/** `trail` holds the keywords that lead to the node, without the names between them. */
export type Visitor = (node: Node, trail: readonly string[]) => void;

/** Visits each object of keywords once, outermost first. Example data is not entered. */
export function walk(root: unknown, visit: Visitor): void {
  const seen = new Set<unknown>();
  const enter = (value: unknown, trail: string[]): void => {
    if (typeof value !== "object" || value === null || seen.has(value)) return;
    seen.add(value);
    if (!isObject(value)) {
      for (const item of value as unknown[]) enter(item, trail);
      return;
    }
    visit(value, trail);
    for (const [key, child] of Object.entries(value)) {
      if (DATA.has(key) || typeof child !== "object") continue;
      enter(MAPS.has(key) && isObject(child) ? Object.values(child) : child, [...trail, key]);
    }
  };
  enter(root, []);
}

export const isOperation = (trail: readonly string[]): boolean => METHODS.has(trail.at(-1) ?? "");

/** Deletes some of each operation's responses, and returns them. */
export function deleteResponses(root: Node, which: "success" | "error"): [status: string, response: Node][] {
  const deleted: [string, Node][] = [];
  walk(root, (node, trail) => {
    if (!isOperation(trail)) return;
    const all = Object.entries(nodeOf(node.responses));
    // `default` is the error where a success stands beside it.
    const hasSuccess = all.some(([status]) => /^[123]/.test(status));
    const goes = (status: string): boolean =>
      (/^[45]/.test(status) || (status === "default" && hasSuccess)) === (which === "error");
    for (const [status, response] of all) if (goes(status)) deleted.push([status, nodeOf(response)]);
    if (all.length > 0) node.responses = Object.fromEntries(all.filter(([status]) => !goes(status)));
  });
  return deleted;
}

/** Reorders an object's keys in place. */
export function orderKeys(node: Node, keys: readonly string[]): void {
  for (const key of keys) {
    const value = node[key];
    delete node[key];
    Object.defineProperty(node, key, { value, enumerable: true, writable: true, configurable: true });
  }
}

function write(root: unknown, asYaml: boolean): string {
  try {
    if (!asYaml) return JSON.stringify(root);
  } catch {
    // YAML's aliases can form a cycle, which JSON cannot hold.
  }
  return stringify(root, { lineWidth: 0 });
}

function rootOf(doc: Doc): Node {
  const source = doc.source ?? "";
  const inline = (): string | undefined => {
    const found = inlineSpecs(source, doc);
    return (found.find(({ spec }) => spec.text === doc.text) ?? found[0])?.source;
  };
  const root = parseDocument(source) ?? parseDocument(inline() ?? "");
  if (root) return root;
  throw new InputError(`The source of the OpenAPI description ${doc.url} is missing or damaged. Fetch the docs again.`);
}

/** The page that a description's files give. */
export function rendered(doc: Doc): Doc {
  const spec = readSpec(doc.source ?? "", doc);
  if (!spec) throw new InputError(`The edit left ${doc.url} no OpenAPI description.`);
  return { ...withText(doc, spec.text), title: spec.title };
}

/** Has `change` alter the description and each file that it refers to, in place. */
export function editSpec(doc: Doc, change: (root: Node) => void, asYaml = false): Doc {
  const changed = (root: unknown): string => {
    if (isObject(root)) change(root);
    return write(root, asYaml);
  };
  const source = changed(rootOf(doc));
  const parts = Object.entries(doc.parts ?? {}).map(([url, text]) => [url, changed(parsePart(text) ?? null)]);
  return rendered({ ...doc, source, ...(doc.parts && { parts: Object.fromEntries(parts) }) });
}
