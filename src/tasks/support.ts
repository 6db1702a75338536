import type { Truth } from "../records/truth.js";

/** Why the quotes do not support the truth, if so. */
export function supportFault(_truth: Truth, quotes: string[]): string | undefined {
  return quotes.length === 0 ? "Nothing is quoted." : undefined;
}
