import { InputError } from "../../../util/errors.js";
import type { Surroundings } from "./files.js";
import { readSpec } from "./spec.js";
import type { Spec } from "./structure.js";

const INLINE_SETTING = /\b(?:spec|swaggerDoc)["']?\s*[:=]\s*(?=\{)/g;
const MOST_SETTINGS = 20;

/** The object literal that opens at `start`. */
function literalAt(code: string, start: number): string {
  let depth = 0;
  let quote = "";
  for (let at = start; at < code.length; at++) {
    const letter = code[at];
    if (quote && letter === "\\") at++;
    else if (quote) quote = letter === quote ? "" : quote;
    else if (letter === '"' || letter === "'") quote = letter;
    else if (letter === "{") depth++;
    else if (letter === "}" && --depth === 0) return code.slice(start, at + 1);
  }
  return "";
}

/** As `readSpec`, for text that only may be a description, so that a fault in it is no error. */
export function trySpec(source: string, surroundings?: Surroundings): Spec | undefined {
  try {
    return readSpec(source, surroundings);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The descriptions that a viewer's settings hold, each with its source. No script is run. */
export function inlineSpecs(code: string, surroundings: Surroundings): { source: string; spec: Spec }[] {
  return [...code.matchAll(INLINE_SETTING)].slice(0, MOST_SETTINGS).flatMap(({ 0: setting, index }) => {
    const source = literalAt(code, index + setting.length);
    const spec = trySpec(source, surroundings);
    return spec ? { source, spec } : [];
  });
}
