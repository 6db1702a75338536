import { didYouMean, InputError, listSome } from "../util/errors.js";

/** A word in a notebook that names nothing. The page points to the line that holds it. */
export class Misspelling extends InputError {
  readonly word: string;

  /** `what` is the sort of word, such as "field". */
  constructor(what: string, word: string, choices: readonly string[]) {
    const hint = didYouMean(word, choices) || ` Give one of: ${listSome(choices, 20)}.`;
    super(`There is no ${what} "${word}".${hint}`);
    this.word = word;
  }
}

export function checkWord(what: string, word: unknown, choices: readonly string[]): void {
  if (typeof word === "string" && !choices.includes(word)) throw new Misspelling(what, word, choices);
}
