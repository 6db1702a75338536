import { sha256 } from "../records/hash.js";

/** Wraps text, unchanged, in tags named after its own hash, which it therefore cannot contain. */
export function fence(text: string): string {
  const tag = `docs-${sha256(text).slice(0, 16)}`;
  return `<${tag}>\n${text}\n</${tag}>`;
}
