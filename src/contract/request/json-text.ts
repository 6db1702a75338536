import { isSurePlaceholder, MARKED, SHOUTED } from "./placeholder.js";

/** The source of a pattern for a JSON string. An escaped quote opens none, or a long row of them would each be tried. */
export const STRING = String.raw`(?<!\\)"(?:[^"\\\n]|\\.)*"`;
const TOKEN = new RegExp(`${STRING}|(${MARKED}|\\b(?:${SHOUTED})\\b)|[[\\]{}]`, "g");
const BRACKET = new RegExp(`${STRING}|[[\\]{}]`, "g");
/** No request nests deeper, and those who walk a value do so by recursion. */
const DEEPEST = 64;

/** JSON in which a bare placeholder may stand for a value. Undefined if the text is anything else. */
export function parseJson(text: string): unknown {
  let depth = 0;
  let deepest = 0;
  const quoted = text.replace(TOKEN, (token, bare?: string) => {
    if (bare) return JSON.stringify(isSurePlaceholder(bare) ? bare : `<${bare}>`);
    if (token === "[" || token === "{") deepest = Math.max(deepest, ++depth);
    if (token === "]" || token === "}") depth--;
    return token;
  });
  try {
    return deepest > DEEPEST ? undefined : (JSON.parse(quoted) as unknown);
  } catch {
    return undefined;
  }
}

/** Where the bracket that opens at `start` has closed, or the text's end. */
export function endOfBrackets(text: string, start: number): number {
  let depth = 0;
  for (const { 0: token, index } of text.slice(start).matchAll(BRACKET)) {
    if (token === "[" || token === "{") depth++;
    else if (token.length === 1 && --depth === 0) return start + index + 1;
  }
  return text.length;
}
