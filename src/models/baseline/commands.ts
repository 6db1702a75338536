import { quote } from "shlex";
import { wordsOf } from "../words.js";
import { measure, type Text } from "./units.js";

/** A flag's entry: its spellings, and all up to the next entry. */
const ENTRY = /^[ \t]*-{1,2}[A-Za-z\d[].*(?:\n(?:[ \t]*\n)?(?![ \t]*-{1,2}[A-Za-z\d[])[ \t]+\S.*)*/gm;
/** What a goal quotes, and the value that it sets. */
const WISH = /(argument|option|command)[^"]*"([^"]+)"(?: set to "([^"]*)")?/g;
const PAGE_BREAK = "\n\n---\n\n";
const LEAST_SHARE = 0.5;

function best<T>(text: Text, wanted: string, items: T[], textOf: (item: T) => string): T | undefined {
  const shareOf = measure(text, wanted);
  const scored = items.map((item) => ({ item, share: shareOf(new Set(wordsOf(textOf(item)))) }));
  return scored
    .filter(({ share }) => share > LEAST_SHARE)
    .sort((a, b) => b.share - a.share || textOf(a.item).length - textOf(b.item).length)[0]?.item;
}

function flagIn(entry: string): string {
  const [head = ""] = entry.trim().split(/\s{2,}|\n/, 1);
  return (/--(?:\[no-\])?[\w-]+/.exec(head) ?? /-[\w-]+/.exec(head))?.[0].replace("[no-]", "") ?? "";
}

/** Takes the page most like the goal, the command from its usage line, and the flag whose entry is most like each wish. */
export function writeCommand(text: Text, goal: string, question: string): string | undefined {
  const program = /program is "([\w.+-]+)"/.exec(question)?.[1];
  const wishes = [...goal.matchAll(WISH)];
  const said = wishes.length > 0 ? wishes.map(([, , quoted]) => quoted).join(" ") : goal;
  const page = best(text, said, text.docs.split(PAGE_BREAK), (each) => each);
  if (program === undefined || page === undefined) return undefined;
  const usage = page.slice(Math.max(0, page.search(/usage/i)));
  const after = usage.slice(usage.indexOf(`${program} `) + program.length);
  const command = usage.includes(`${program} `) ? (/^(?: [a-z][\w-]*)*/.exec(after)?.[0] ?? "") : "";
  const entries = page.match(ENTRY) ?? [];
  const words = wishes.flatMap(([, kind, quoted = "", value]) => {
    const entry = kind === "option" ? best(text, quoted, entries, (each) => each) : undefined;
    if (entry === undefined) return value === undefined ? [] : quote(value);
    const flag = flagIn(entry);
    return value === undefined ? flag : `${flag}${flag.startsWith("--") ? "=" : " "}${quote(value)}`;
  });
  return [program + command, ...words].join(" ");
}

/** A flag's default, or the allowed value that the question lacks, from the entry of the flag that it names. */
export function findFlagDetail(text: Text, question: string): string | undefined {
  const [, summary, option] = /command that [^"]*"([^"]+)".* its "([\w ]+)" option/.exec(question) ?? [];
  if (summary === undefined || option === undefined) return undefined;
  const entryIn = (page = ""): string | undefined =>
    page.match(ENTRY)?.find((each) => wordsOf(flagIn(each)).join() === wordsOf(option).join());
  const entry = entryIn(best(text, summary, text.docs.split(PAGE_BREAK).filter(entryIn), (each) => each)) ?? "";
  const [, others] = /Besides (.*), which/.exec(question) ?? [];
  if (others === undefined) return /[[(]default\W+(\w[\w-]*)/i.exec(entry)?.[1];
  const given = [...others.matchAll(/"([^"]+)"/g)].map(([, value]) => value);
  const lists = [...entry.matchAll(/[\w-]+(?:"?[|,]\s*"?[\w-]+)+/g)].map(([list]) => list.split(/[^\w-]+/));
  return lists
    .find((list) => given.every((value) => list.includes(value as string)))
    ?.find((each) => !given.includes(each));
}
