import { wordsOf } from "../words.js";

/** A name of an operation, as its line in the docs gives it. */
export interface InputLine {
  name: string;
  line: string;
}

export type Literal = string | number | boolean;

const LITERAL = /"([^"]*)"|(?<![\w.-])(-?\d+(?:\.\d+)?|true|false)(?![\w-])/g;

/** Gives each value of a goal to the input whose name is best said by the words just before it. */
export function placeValues<I extends InputLine>(goal: string, inputs: readonly I[]): Map<I, Literal> {
  const placed = new Map<I, Literal>();
  const isName = (text: string): boolean => inputs.some(({ name }) => wordsOf(name).join() === wordsOf(text).join());
  let from = 0;
  for (const { 0: whole, 1: quoted, 2: bare, index } of goal.matchAll(LITERAL)) {
    if (quoted !== undefined && isName(quoted)) continue;
    const said = wordsOf(goal.slice(from, index).replace(/^.*\. /s, ""));
    from = index + whole.length;
    const fit = ({ name }: I): number => {
      const words = wordsOf(name);
      return words.filter((word) => said.includes(word)).length ** 2 / Math.max(1, words.length);
    };
    const [best] = inputs.filter((input) => !placed.has(input) && fit(input) > 0).sort((a, b) => fit(b) - fit(a));
    if (best) placed.set(best, quoted ?? (bare === "true" || (bare !== "false" && Number(bare))));
  }
  return placed;
}

/** For an input that is required, and that the goal leaves open. */
export function anyValue({ line }: InputLine): Literal {
  if (/\b(?:int|integer|number|float)\b/i.test(line)) return 1;
  return /\bboolean\b/i.test(line) || "VALUE";
}

/** What is to be done stands first, and the values follow. */
export const firstSentence = (goal: string): string => goal.split(/(?<=\.) /, 1)[0] as string;
