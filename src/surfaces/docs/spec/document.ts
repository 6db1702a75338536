import { parse } from "yaml";
import { InputError, messageOf } from "../../../util/errors.js";
import { isObject, type JsonObject } from "../../../util/objects.js";
import { count, excerpt } from "../../../util/text.js";
import { PastSpecLimit, SPEC_LIMITS } from "./limits.js";

export type Node = JsonObject;

export const nodeOf = (value: unknown): Node => (isObject(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** A scalar as text; anything else is empty. */
export function textOf(value: unknown): string {
  return ["string", "number", "boolean"].includes(typeof value) ? String(value) : "";
}

const JSON_VERSION = /"(?:openapi"\s{0,9}:\s{0,9}"?3|swagger"\s{0,9}:\s{0,9}"?2)/;
const YAML_VERSION = /^["']?(?:openapi["']? ?: +["']?3|swagger["']? ?: +["']?2)/m;
/** Markdown may show a description in a code block, or name one in its front matter. */
const MARKDOWN = /^(?:```|~~~)|^---\r?\n(?:.*\r?\n){1,40}?---\r?\n\s*\S/m;

function checkDepth(root: unknown): void {
  const seen = new Set<unknown>();
  let level = [root];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > SPEC_LIMITS.depth) {
      throw new PastSpecLimit(`nests deeper than the limit of ${SPEC_LIMITS.depth} levels`);
    }
    level = level.flatMap((value) => {
      if (typeof value !== "object" || value === null || seen.has(value)) return [];
      seen.add(value);
      return Object.values(value).filter((child) => typeof child === "object");
    });
  }
}

function parseText(text: string, isJson: boolean): unknown {
  try {
    if (isJson) return JSON.parse(text);
    return parse(text, { maxAliasCount: SPEC_LIMITS.aliases, uniqueKeys: false, merge: true, logLevel: "error" });
  } catch (error) {
    const message = messageOf(error);
    if (/alias count/i.test(message)) {
      throw new PastSpecLimit(`is past the limit of ${count(SPEC_LIMITS.aliases, "YAML alias", "YAML aliases")}`);
    }
    if (/call stack/i.test(message)) {
      throw new PastSpecLimit(`nests deeper than the limit of ${SPEC_LIMITS.depth} levels`);
    }
    const cause = excerpt(message.split("\n", 1)[0] ?? "", 160).replace(/:$/, "");
    throw new InputError(`The OpenAPI description is not valid ${isJson ? "JSON" : "YAML"}: ${cause}.`);
  }
}

/** A file that a description refers to, or undefined where it cannot be read. */
export function parsePart(source: string): unknown {
  const text = source.trimStart();
  try {
    const root = parseText(text, text.startsWith("{"));
    checkDepth(root);
    return typeof root === "object" ? root : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The root of an OpenAPI description, or undefined where the text is something else. */
export function parseDocument(source: string): Node | undefined {
  const text = source.trimStart();
  const isJson = text.startsWith("{");
  if (isJson ? !JSON_VERSION.test(text) : text.startsWith("<") || !YAML_VERSION.test(text) || MARKDOWN.test(text)) {
    return undefined;
  }
  if (text.length > SPEC_LIMITS.characters) {
    throw new PastSpecLimit(`is past the limit of ${count(SPEC_LIMITS.characters, "character")}`);
  }
  const root = parseText(text, isJson);
  if (!isObject(root) || !(/^3/.test(textOf(root.openapi)) || /^2/.test(textOf(root.swagger)))) return undefined;
  checkDepth(root);
  return [root.paths, root.webhooks, root.components].some(isObject) ? root : undefined;
}
