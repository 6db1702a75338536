// Where help and command lines name a long flag or a subcommand. Most are common words, so only their place tells.
import { escapeRegExp } from "../../util/text.js";

interface Found {
  name: string;
  start: number;
  end: number;
  tag: string;
}

const WORD = String.raw`[A-Za-z][\w-]*(?:[.:]\w[\w-]*)*`;
const WORDS = new RegExp(WORD, "g");
const FLAG = /(?<![\w-])(--?)(?:\[no-\]|no-)?([A-Za-z][\w-]*(?:\.\w+)*)/g;
/** The head of an entry in a list of commands, a line of nothing but names, or names in braces. */
const LISTED = new RegExp(
  String.raw`(?<=^[ \t]{1,12})${WORD}(?:(?:, ?|\|)${WORD})*(?=[*:,]?(?:  |\t| ?$| [[<(A-Z]| - ))|(?<=\{)${WORD}(?:[,|]${WORD})+(?=\})`,
  "gm",
);
const NEXT_WORD = new RegExp(String.raw`(?: \[[^[\]\n]{0,40}\])*(?: help)? (${WORD})`, "y");

/** The name under which a spelling is masked: `--no-color` goes with `--color`. Undefined for a short flag. */
export function flagMaskName(spelling: string): string | undefined {
  const [found] = spelling.matchAll(FLAG);
  return found?.[0] === spelling && spelling.length > 2 && found[2]?.[1] ? `${found[1]}${found[2]}` : undefined;
}

/** A flag is masked under its name with the dashes, and a subcommand's word under the program's name and that word. */
export const isCommandName = (name: string): boolean => /^-| /.test(name);

export class CommandNames {
  private readonly tags: ReadonlyMap<string, string>;
  private readonly program: string | undefined;

  constructor(tags: ReadonlyMap<string, string>) {
    this.tags = tags;
    this.program = [...tags.keys()].find((name) => name.includes(" "))?.replace(/ \S+$/, "");
  }

  private found(name: string, end: number, length: number): Found[] {
    const tag = this.tags.get(name);
    return tag === undefined ? [] : [{ name, start: end - length, end, tag }];
  }

  private *words(text: string, program: string): Generator<Found> {
    for (const { 0: list, index } of text.matchAll(LISTED)) {
      for (const { 0: word, index: at } of list.matchAll(WORDS))
        yield* this.found(`${program} ${word}`, index + at + word.length, word.length);
    }
    for (const { index } of text.matchAll(new RegExp(String.raw`(?<![\w-])${escapeRegExp(program)}(?= )`, "g"))) {
      for (let at = index + program.length; ; ) {
        NEXT_WORD.lastIndex = at;
        const [all = "", word = ""] = NEXT_WORD.exec(text) ?? [];
        at += all.length;
        const [found] = this.found(`${program} ${word}`, at, word.length);
        if (!found) break;
        yield found;
      }
    }
  }

  /** In the order of the text. */
  in(text: string): Found[] {
    const flags = [...text.matchAll(FLAG)].flatMap(({ 0: all, 1: dashes, 2: word, index }) =>
      this.found(`${dashes}${word}`, index + all.length, all.length),
    );
    const all = [...flags, ...(this.program === undefined ? [] : this.words(text, this.program))];
    return [...new Map(all.map((each) => [each.end, each])).values()].sort((a, b) => a.end - b.end);
  }
}
