import { withoutLatex, withoutTypography } from "../markup.js";

/** Each takes off one layer, whose content is its last group. */
const WRAPPERS = [
  /^(`{3,}|~{3,})[\w+-]*[ \t]*\r?\n(.*?)\s*\1$/s,
  /^(`+)(?!`)(.+?)\1$/s,
  /^(\*{1,3}|_{1,3})(.+?)\1$/s,
  /^(["'])((?:(?!\1).)+)\1$/s,
  /^[“«]([^“«]+)[”»]$/s,
  /^(.*[^.])[.。]$/s,
];
const MOST_LAYERS = 8;

function peeled(text: string): string {
  const inner = WRAPPERS.map((wrapper) => wrapper.exec(text)?.at(-1)).find((each) => each !== undefined);
  return inner?.trim() ?? text;
}

/** Emphasis on some words only, as in "**429** Too Many Requests". */
const withoutEmphasis = (text: string): string => text.replace(/(\*\*|`)([^*`]+)\1/g, "$2");

function plainer(text: string): string {
  const steps = [peeled, withoutLatex, withoutTypography, withoutEmphasis];
  return steps.map((step) => step(text).trim()).find((next) => next !== text) ?? text;
}

/**
 * The answer with ever fewer layers of harmless wrapping, the barest first. The others matter where a value itself
 * looks wrapped, as `__type__` does.
 */
export function unwrapped(answer: string, isCode: boolean): string[] {
  const layers = [answer];
  for (let text = answer; layers.length <= MOST_LAYERS; layers.unshift(text)) {
    const next = isCode ? peeled(text) : plainer(text);
    if (next === text) break;
    text = next;
  }
  return layers;
}
