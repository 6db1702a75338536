import { type Node, nodeOf } from "../../../../surfaces/docs/spec/document.js";
import { isObject } from "../../../../util/objects.js";
import { withText } from "../../material.js";
import { readdress } from "./docs.js";
import type { Site } from "./edit.js";
import { DATA, editSpec, walk } from "./spec.js";

type Rewrite = (text: string) => string;

/** Keywords that hold the API's own words, and those whose keys are its names. */
const WORDED = new Set(
  "title summary description name operationId url host basePath tokenUrl authorizationUrl refreshUrl required propertyName tags".split(
    " ",
  ),
);
const NAMING = new Set(["properties", "paths", "headers", "variables", "encoding", "scopes"]);

const withKeys = (node: Node, rewrite: Rewrite, inner = (value: unknown): unknown => value): Node =>
  Object.fromEntries(Object.entries(node).map(([key, value]) => [rewrite(key), inner(value)]));

function rewriteData(value: unknown, rewrite: Rewrite): unknown {
  if (typeof value === "string") return rewrite(value);
  if (Array.isArray(value)) return value.map((item) => rewriteData(item, rewrite));
  return isObject(value) ? withKeys(value, rewrite, (inner) => rewriteData(inner, rewrite)) : value;
}

/** A pointer may lead through a path or a property. */
function rewritePointer(pointer: string, rewrite: Rewrite): string {
  return pointer
    .replace(/^[^#]+/, rewrite)
    .replace(/(?<=\/(?:properties|paths|headers)\/)(?<!components\/headers\/)[^/]+/g, (step) =>
      rewrite(step.replaceAll("~1", "/")).replaceAll("/", "~1"),
    );
}

/** OpenAPI's own keywords stay, even where the API has a field of the same name. */
function rewriteSpec(root: Node, rewrite: Rewrite): void {
  const done = new Set<unknown>();
  const rewriteExample = (example: Node): void => {
    if (done.has(example)) return;
    done.add(example);
    for (const key of Object.keys(example)) if (key !== "$ref") example[key] = rewriteData(example[key], rewrite);
  };
  walk(root, (node, trail) => {
    for (const [key, value] of Object.entries(node)) {
      if (key === "$ref" && typeof value === "string") node[key] = rewritePointer(value, rewrite);
      else if (key === "examples" && isObject(value)) Object.values(value).map(nodeOf).forEach(rewriteExample);
      else if (DATA.has(key)) node[key] = rewriteData(value, rewrite);
      else if (NAMING.has(key) && isObject(value) && trail.at(-1) !== "components")
        node[key] = withKeys(value, rewrite);
      else if (key === "security" && Array.isArray(value)) {
        node[key] = value.map((each) => withKeys(nodeOf(each), String, (scopes) => rewriteData(scopes, rewrite)));
      } else if (WORDED.has(key) && [value].flat().every((each) => typeof each === "string")) {
        node[key] = rewriteData(value, rewrite);
      }
    }
  });
}

/** Rewrites the words of every page, spec and address alike. */
export function rewriteSite(site: Site, rewrite: Rewrite): Site {
  const { corpus, docs } = readdress(site, rewrite);
  return {
    corpus,
    docs: docs.map((doc) =>
      doc.kind === "openapi" ? editSpec(doc, (root) => rewriteSpec(root, rewrite)) : withText(doc, rewrite(doc.text)),
    ),
  };
}
