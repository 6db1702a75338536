import { sha256 } from "../util/hash.js";

/**
 * Wraps text, unchanged, in tags that it cannot close. Where it holds anything like the plain tag, the tags are named
 * after its own hash. They are plain otherwise, because small models copy an odd tag as their answer.
 */
export function fence(text: string): string {
  const tag = /<\W{0,8}documentation/i.test(text) ? `documentation-${sha256(text).slice(0, 16)}` : "documentation";
  return `<${tag}>\n${text}\n</${tag}>`;
}
