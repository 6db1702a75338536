import { parseDocument } from "./document.js";
import { renderSpec } from "./render.js";
import { specOf } from "./rendering.js";
import type { Spec } from "./structure.js";

/**
 * Reads OpenAPI 2, 3.0 or 3.1, in JSON or YAML. Undefined where the text is something else.
 * Throws an `InputError` where it is a description that does not parse or is past `SPEC_LIMITS`.
 */
export function readSpec(source: string): Spec | undefined {
  const root = parseDocument(source);
  return root && specOf(renderSpec(root));
}
